//! Holds every kernel that this CPU has against the scalar reference.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::format::{Format, Header, Marked};
use crate::grid::{Edge, Grid};
use crate::judge::cases::field::{Field, read_fields, reference_answer, reference_counts};
use crate::judge::cases::random::Random;
use crate::judge::cases::shrink::shrink;
use crate::judge::cases::spelling::Spelling;
use crate::judge::cases::{Case, every_field, squares};
use crate::kernel::{Kernel, Neighbours};
use crate::solver::{Solver, Summary};
use crate::stream::Input;
use crate::stream::pipeline::BLOCK_SIZE;

/// One thread, a pair, and more than most machines have free.
const THREADS: [usize; 3] = [1, 2, 7];

/// Blocks shorter than a row, of a few fields, and as they really are.
const BLOCK_SIZES: [usize; 4] = [97, 1000, 4096, BLOCK_SIZE];

/// Compares every available kernel, on 1, 2 and 7 threads, with the scalar reference.
///
/// ```
/// let report = nearcount::judge::SelfTest::new(1).run_on(b"1 2\n*.\n0 0\n")?;
/// assert!(report.mismatch.is_none());
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SelfTest {
    seed: u64,
    format: Option<Format>,
    concatenated: bool,
    /// A test swaps in a faulty one.
    pub(crate) solve: Solve,
}

pub type Solve = fn(&Solver, Input<'_>, &mut (dyn Write + Send)) -> Result<Summary, Error>;

/// What a [`SelfTest`] did and found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelfTestReport {
    /// The kernels that ran.
    pub kernels: Vec<Kernel>,
    /// The thread counts that each ran with.
    pub threads: Vec<usize>,
    /// The cells that were compared and found right, over all kernels and thread counts.
    pub cells: u64,
    /// The first disagreement, at which the test stopped.
    pub mismatch: Option<Mismatch>,
}

/// An input on which a kernel disagrees with the reference.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// The kernel that disagrees.
    pub kernel: Kernel,
    /// Its thread count.
    pub threads: usize,
    /// The most bytes that it read at a time.
    pub read_size: usize,
    /// The input's format.
    pub format: Format,
    /// The input, made as small as it could be.
    pub input: Vec<u8>,
    /// If it is a [`Grid`] of that field that disagrees, its edge.
    pub edge: Option<Edge>,
}

impl SelfTest {
    /// The seed picks the fields, and where inputs are cut into blocks.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            format: None,
            concatenated: false,
            solve: |solver, input, output| solver.solve_from(input, output),
        }
    }

    /// Keeps to this format. With `None`, generated fields take turns at many, and an input tells its own.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self {
            format: format.into(),
            ..self
        }
    }

    /// Reads an input as [`Solver::concatenated`] says.
    pub fn concatenated(self, concatenated: bool) -> Self {
        Self {
            concatenated,
            ..self
        }
    }

    /// Compares on awkward shapes, and then on random ones until the time is up. Each file is also
    /// respelled and damaged, and its fields are counted as [`Grid`]s, with every edge.
    pub fn run(&self, duration: Duration) -> SelfTestReport {
        let (start, mut random, mut report) =
            (Instant::now(), Random::new(self.seed), new_report());
        let mut planned = awkward_files().flat_map(|cases| {
            Format::ALL
                .iter()
                .map(move |&format| (format, cases.clone()))
        });
        let mut spellings = Spelling::VARIED.into_iter().cycle();
        while report.mismatch.is_none() {
            let is_early = start.elapsed() < duration;
            let Some((format, cases)) = planned
                .next()
                .or_else(|| is_early.then(|| random_file(&mut random)))
            else {
                break;
            };
            let format = self.format.unwrap_or(format).told(Format::MINESWEEPER);
            let kept = if format.is_one_field() {
                cases.len() / 2..cases.len() / 2 + 1
            } else {
                0..cases.len()
            };
            let fields: Vec<Field> = cases[kept]
                .iter()
                .map(|case| case.draw(&mut random))
                .collect();
            let cells = fields.iter().map(|field| field.cells.len() as u64).sum();
            let (solver, expected) = (Solver::new().format(format), right_outcome(format, &fields));
            for spelling in [Spelling::CLEAN].into_iter().chain(
                spellings
                    .next()
                    .filter(|spelling| spelling.suits(format, &fields)),
            ) {
                let (text, solver) = (
                    spelling.input(format, &fields),
                    solver.clone().with_block_size(random.pick(&BLOCK_SIZES)),
                );
                let culprit = self.first_to_differ(
                    &solver,
                    &|| text[..].into(),
                    &expected,
                    cells,
                    &mut report,
                );
                report.mismatch = report
                    .mismatch
                    .or_else(|| Some(self.mismatch(&culprit?, format, &fields, text)));
            }
            report.mismatch = report
                .mismatch
                .or_else(|| fields.iter().find_map(|field| grid_mismatch(format, field)));
            let (text, solver) = (
                damaged(format, &fields, &mut random),
                solver.with_block_size(random.pick(&BLOCK_SIZES)),
            );
            let solver = solver.concatenated(random.pick(&[false, true]));
            let mut digest = Digest::default();
            let ending = reference(&solver).solve_from(&text[..], &mut digest);
            let culprit = self.first_to_differ(
                &solver,
                &|| text[..].into(),
                &digest.outcome(&ending),
                0,
                &mut report,
            );
            report.mismatch = report
                .mismatch
                .or_else(|| Some(self.mismatch(&culprit?, format, &fields, text)));
        }
        report
    }

    /// Compares on one input.
    ///
    /// # Errors
    ///
    /// If the input is at fault.
    pub fn run_on(&self, input: &[u8]) -> Result<SelfTestReport, Error> {
        self.run_from(|| input.into()).map(|(report, _)| report)
    }

    /// Compares on an input of any length, which `reopen` gives from its start each time that it is called.
    /// Only after a mismatch is it held in memory.
    ///
    /// # Errors
    ///
    /// If the input is at fault, or reading fails.
    pub fn run_from<'a>(
        &self,
        reopen: impl Fn() -> Input<'a>,
    ) -> Result<(SelfTestReport, Summary), Error> {
        let block_size =
            Random::new(self.seed).within(BLOCK_SIZE as u64 / 8..=BLOCK_SIZE as u64) as usize;
        let solver = Solver::new()
            .format(self.format)
            .concatenated(self.concatenated)
            .with_block_size(block_size);
        let (mut digest, mut cells, mut report) = (Digest::default(), 0, new_report());
        let summary = reference(&solver).answer(reopen(), &mut |block, text| {
            cells += block
                .bands()
                .map(|band| (band.rows * band.columns) as u64)
                .sum::<u64>();
            digest.write_all(text).map_err(Error::write)
        })?;
        if let Some(culprit) = self.first_to_differ(
            &solver,
            &reopen,
            &digest.outcome(&Ok(summary)),
            cells,
            &mut report,
        ) {
            let (format, fields) = (
                summary.format.unwrap_or(Format::MINESWEEPER),
                read_fields(&reference(&solver), reopen())?.1,
            );
            report.mismatch = Some(self.mismatch(
                &culprit,
                format,
                &fields,
                Spelling::CLEAN.input(format, &fields),
            ));
        }
        Ok((report, summary))
    }

    fn first_to_differ<'a>(
        &self,
        solver: &Solver,
        reopen: &dyn Fn() -> Input<'a>,
        expected: &Outcome,
        cells: u64,
        report: &mut SelfTestReport,
    ) -> Option<Solver> {
        let setups = Kernel::available()
            .into_iter()
            .flat_map(|kernel| THREADS.map(|threads| (kernel, threads)));
        setups
            .map(|(kernel, threads)| solver.clone().kernel(kernel).threads(threads))
            .find(|solver| {
                let is_right = self.outcome(solver, reopen()) == *expected;
                report.cells += if is_right { cells } else { 0 };
                !is_right
            })
    }

    fn outcome(&self, solver: &Solver, input: Input<'_>) -> Outcome {
        let mut digest = Digest::default();
        let ending = (self.solve)(solver, input, &mut digest);
        digest.outcome(&ending)
    }

    /// `text` is shown if no spelling of the fields alone fails.
    fn mismatch(
        &self,
        solver: &Solver,
        format: Format,
        fields: &[Field],
        text: Vec<u8>,
    ) -> Mismatch {
        let solver = solver.clone().format(format);
        let fails = |spelling: Spelling, fields: &[Field]| {
            self.outcome(&solver, spelling.input(format, fields)[..].into())
                != right_outcome(format, fields)
        };
        let spelling = Spelling::VARIED
            .into_iter()
            .find(|&spelling| spelling.suits(format, fields) && fails(spelling, fields));
        let small = |spelling: Spelling| {
            spelling.input(
                format,
                &shrink(fields.to_vec(), |fields| {
                    spelling.suits(format, fields) && fails(spelling, fields)
                }),
            )
        };
        let (kernel, threads, read_size) = (solver.rules.kernel, solver.threads, solver.block_size);
        Mismatch {
            kernel,
            threads,
            read_size,
            format,
            input: spelling.map_or(text, small),
            edge: None,
        }
    }
}

fn grid_mismatch(format: Format, field: &Field) -> Option<Mismatch> {
    [Edge::Empty, Edge::Marked, Edge::Wrap]
        .into_iter()
        .find_map(|edge| {
            let wrong_kernel = |field: &Field| {
                let (cells, expected) = (
                    bytemuck::cast_slice(&field.cells),
                    reference_counts(field, format.neighbours, edge),
                );
                Kernel::available().into_iter().find(|&kernel| {
                    let grid = Grid::with_kernel(kernel, field.rows, field.columns, cells);
                    !grid.is_ok_and(|grid| {
                        grid.with_edge(edge).counts(format.neighbours) == expected
                    })
                })
            };
            let kernel = wrong_kernel(field)?;
            let small = shrink(vec![field.clone()], |fields| {
                fields
                    .iter()
                    .any(|field| wrong_kernel(field) == Some(kernel))
            });
            let input = Spelling::CLEAN.input(format, &small);
            Some(Mismatch {
                kernel,
                threads: 1,
                read_size: input.len(),
                format,
                input,
                edge: Some(edge),
            })
        })
}

/// A hash of the answer, and then the line of any ignored text, or the error.
type Outcome = (u64, Result<Option<u64>, String>);

#[derive(Default)]
struct Digest(DefaultHasher);

impl Digest {
    fn outcome(&self, ending: &Result<Summary, Error>) -> Outcome {
        (
            self.0.finish(),
            ending
                .as_ref()
                .map(|summary| summary.ignored_line)
                .map_err(Error::to_string),
        )
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn right_outcome(format: Format, fields: &[Field]) -> Outcome {
    let mut hasher = DefaultHasher::new();
    hasher.write(&reference_answer(format, fields));
    (hasher.finish(), Ok(None))
}

fn reference(solver: &Solver) -> Solver {
    solver.clone().kernel(Kernel::SCALAR).threads(1)
}

fn new_report() -> SelfTestReport {
    SelfTestReport {
        kernels: Kernel::available(),
        threads: THREADS.to_vec(),
        cells: 0,
        mismatch: None,
    }
}

/// The file twice over, with faults in several blocks of one copy or of both. In `minesweeper` the second
/// copy comes after the `0 0`, and neither its answers nor its faults may get out.
fn damaged(format: Format, fields: &[Field], random: &mut Random) -> Vec<u8> {
    let mut text = Spelling::CLEAN.input(format, fields).repeat(2);
    let (first, last) = (
        random.pick(&[0, text.len() / 2]) as u64,
        text.len() as u64 - 1,
    );
    for _ in 0..random.pick(&[0, 1, 5]) {
        text[random.within(first..=last) as usize] = random.pick(b"x\n 1");
    }
    text
}

/// Tiny fields, sides on both sides of each word and register, and `cheese-bread` in which most lines are `1 1`.
fn awkward_files() -> impl Iterator<Item = Vec<Case>> {
    let sides = (1..=10).chain(
        [16, 32, 64, 128, 256, 512]
            .into_iter()
            .flat_map(|side| side - 2..=side + 1),
    );
    let around = |side| {
        [
            (1, side, 0.5),
            (side, 1, 0.5),
            (3, side, 1.0),
            (2, side, 0.0),
            (9, side, 0.5),
            (side, 3, 0.5),
        ]
    };
    let shapes = sides
        .flat_map(around)
        .map(|(rows, columns, chance)| Case::random(rows, columns, chance));
    let giant = vec![
        Case::random(1, 1, 1.0),
        Case::random(300, 301, 0.5),
        Case::random(2, 2, 0.5),
    ];
    let ones = [(1, 1), (1, 1), (300, 2), (1, 1), (11, 2), (1, 2)]
        .map(|(rows, columns)| Case::random(rows, columns, 0.9));
    [
        every_field(6).chain(squares()).collect(),
        shapes.collect(),
        giant,
        ones.repeat(9),
    ]
    .into_iter()
}

fn random_file(random: &mut Random) -> (Format, Vec<Case>) {
    let format = random.pick(Format::ALL).with_neighbours(random.pick(&[
        Neighbours::Four,
        Neighbours::Eight,
        Neighbours::Nine,
    ]));
    let format = format
        .with_marked(random.pick(&[Marked::Itself, Marked::Count]))
        .unwrap_or(format);
    let header = random.pick(&[
        Header::RowsColumns,
        Header::RowsColumns,
        Header::ColumnsRows,
        Header::None,
    ]);
    let format = format
        .with_header(header)
        .and_then(|format| format.with_zero(random.pick(&['0', '.', ' '])))
        .unwrap_or(format);
    let format = random.pick(&[
        format,
        format,
        format.with_spaced_answers(),
        format.with_single_field(),
    ]);
    let (rows, columns, fields) = random.pick(&[
        (9, 9, 300),
        (30, 30, 50),
        (100, 100, 8),
        (12, 1200, 4),
        (9, 2, 300),
    ]);
    (
        format,
        (0..fields)
            .map(|_| Case::any(1..=rows, 1..=columns, None, random))
            .collect(),
    )
}
