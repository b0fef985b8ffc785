//! The promises to the first release, commit f900f45. This file passes against that commit too. Only add to it.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;
use std::str::FromStr;
use std::time::Duration;

use nearcount::judge::{
    CheckReport, Checker, Counterexample, Difference, Failure, Generator, Mismatch, Run, SelfTest,
    SelfTestReport, Stress, Verdict, validate,
};
use nearcount::{
    Error, ErrorKind, Format, Grid, Kernel, Marked, Neighbours, Position, Solver, Summary,
};

macro_rules! implement {
    ($($type:ty),+ => $bounds:tt) => {{
        implement!(@declare holds $bounds);
        $(holds::<$type>();)+
    }};
    (@declare $name:ident ($($bounds:tt)+)) => { fn $name<T: $($bounds)+ + Debug + Send + Sync + Unpin + 'static>() {} };
}

/// Compiling is the test, here and in the next two.
#[expect(dead_code)]
fn types_keep_their_traits() {
    implement!(ErrorKind, Position, Format, Marked, Neighbours => (Copy + Eq + Hash + UnwindSafe + RefUnwindSafe));
    implement!(Kernel, Summary => (Copy + Eq + UnwindSafe + RefUnwindSafe));
    implement!(Grid, Verdict, CheckReport, Difference, Run, Failure, Counterexample => (Clone + Eq + UnwindSafe + RefUnwindSafe));
    implement!(Generator, SelfTest, SelfTestReport, Mismatch, Stress => (Clone + UnwindSafe + RefUnwindSafe));
    implement!(Solver, Checker, Kernel => (Clone + Default + UnwindSafe + RefUnwindSafe));
    implement!(Format, Kernel => (FromStr<Err = Error>));
    implement!(Kernel, Difference => (Display));
    implement!(Error => (std::error::Error));
}

/// Each argument has the least that was asked of it.
#[expect(dead_code)]
fn functions_keep_their_arguments<R: Read + Send, W: Write + Send>(
    input: fn() -> R,
    output: fn() -> W,
    local_input: impl Read,
    local_output: impl Write,
) -> Result<(), Error> {
    const FORMAT: Format = Format::MINESWEEPER
        .with_neighbours(Neighbours::Four)
        .without_titles();
    const _: [&str; 2] = [FORMAT.name(), Kernel::SCALAR.name()];
    let _: (&'static [Format], &'static [&'static str], Vec<Kernel>) =
        (Format::ALL, Kernel::NAMES, Kernel::available());
    let _: Format = Format::CHEESE_BREAD
        .with_cells('a', 'b')?
        .with_marked(Marked::Character('c'))?;

    let solver = Solver::new()
        .format(None)
        .format(FORMAT)
        .kernel(Kernel::SCALAR)
        .threads(0_usize);
    let _: Summary = solver
        .concatenated(true)
        .interactive(true)
        .solve(input(), output())?;

    let mut calls = Rc::new(0);
    let grid = Grid::from_fn(1, 1, |_: usize, _: usize| Rc::get_mut(&mut calls).is_some())?;
    let _: [Grid; 3] = [
        Grid::from_bytes(1, 1, &[1])?,
        Grid::from_bools(1, 1, &[true])?,
        Grid::from_text("", 'a', 'b')?,
    ];
    let _: (usize, usize, bool) = (grid.rows(), grid.columns(), grid.is_marked(0, 0));
    let _: (Option<u8>, Vec<u8>) = (
        grid.count(0, 0, Neighbours::Eight),
        grid.counts(Neighbours::Nine),
    );
    let () = grid.write_counts(Neighbours::Eight, &mut [0])?;

    let checker = Checker::new()
        .format(None)
        .format(FORMAT)
        .ignore_space(true)
        .ignore_case(true);
    let _: [CheckReport; 2] = [
        checker.check(input(), input())?,
        checker.check_with_answer(input(), input(), input())?,
    ];
    let generator = Generator::new(FORMAT, u64::MAX)
        .fields(u64::MAX)
        .size(u64::MAX)
        .density(1_f64)
        .edge_cases(true);
    let () = generator
        .rows(1..=u64::MAX)
        .columns(1..=u64::MAX)
        .write(local_output)?;
    let ((), ()) = (validate(local_input, None)?, validate(input(), FORMAT)?);
    let test = SelfTest::new(u64::MAX).format(None).format(FORMAT);
    let _: [SelfTestReport; 2] = [test.run(Duration::ZERO), test.run_on(b"")?];
    let solution = |_: &[u8]| {
        Rc::get_mut(&mut calls)
            .map(|_| Run::TimedOut)
            .ok_or(io::Error::other(""))
    };
    let _: Option<Counterexample> = Stress::new(FORMAT, u64::MAX)
        .runs(u64::MAX)
        .ignore_space(true)
        .run(solution)?;
    Ok(())
}

#[expect(dead_code)]
fn results_keep_their_parts(
    error: Error,
    check: CheckReport,
    test: SelfTestReport,
    wrong: Mismatch,
    found: Counterexample,
) {
    use ErrorKind as Kind;
    let (_, at, _): (Kind, Option<Position>, Option<&io::Error>) =
        (error.kind(), error.position(), error.io_error());
    let _: Option<(u64, u64, Option<u64>, Option<u64>)> =
        at.map(|at| (at.line, at.column, at.field, at.row));
    let _ = [
        Kind::Input,
        Kind::UnknownFormat,
        Kind::Options,
        Kind::Read,
        Kind::Write,
        Kind::Solution,
    ];
    let _ = [Marked::Itself, Marked::Count];
    let _: (Option<Format>, u64, Option<u64>) = (
        check.input.format,
        check.input.fields,
        check.input.ignored_line,
    );
    if let Verdict::PresentationError(at) | Verdict::WrongAnswer(at) | Verdict::JudgeIsWrong(at) =
        check.verdict
    {
        let _: (Position, Option<&str>, _) = (at.position(), at.picture(), Verdict::Accepted);
        let _ = [
            Failure::WrongAnswer(at.clone()),
            Failure::PresentationError(at),
            Failure::TimeOut,
            Failure::Flood,
        ];
    }
    let _: (Vec<Kernel>, Vec<usize>, u64, Option<Mismatch>) =
        (test.kernels, test.threads, test.cells, test.mismatch);
    let _: (Kernel, usize, usize, Format, Vec<u8>) = (
        wrong.kernel,
        wrong.threads,
        wrong.read_size,
        wrong.format,
        wrong.input,
    );
    let (_, _, failure): (u64, Vec<u8>, Failure) = (found.run, found.input, found.failure);
    let _ = [
        Run::Finished(vec![0]),
        Run::Crashed {
            status: String::new(),
            complaint: String::new(),
        },
        Run::Flooded,
    ];
    if let Failure::Crash {
        status, complaint, ..
    } = failure
    {
        let _: [String; 2] = [status, complaint];
    }
}

#[test]
fn each_seed_keeps_its_bytes() {
    let fingerprints = [
        Format::MINESWEEPER,
        Format::CHEESE_BREAD,
        Format::ADJACENT_COUNT,
    ]
    .map(|format| {
        let mut text = Vec::new();
        for seed in [0, 1, 2552, u64::MAX] {
            let plain = || Generator::new(format, seed);
            let densities = [0.0, 1e-9, 0.2, 0.5, 0.75, 0.998_046_875, 1.0]
                .map(|chance| plain().fields(9).density(chance));
            let tiny = plain().rows(1..=8).columns(1..=8).size(100_000);
            let wide = plain()
                .rows(2..=3)
                .columns(60..=700)
                .fields(120)
                .edge_cases(true);
            for generator in
                densities
                    .into_iter()
                    .chain([plain(), plain().edge_cases(true), tiny, wide])
            {
                generator.write(&mut text).unwrap();
            }
        }
        text.into_iter().fold(0_u64, |sum, byte| {
            sum.wrapping_mul(31).wrapping_add(byte.into())
        })
    });
    assert_eq!(
        fingerprints,
        [
            16_585_343_352_650_210_144,
            11_951_570_957_196_354_402,
            9_972_334_231_655_862_175
        ]
    );
}
