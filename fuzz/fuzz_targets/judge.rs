//! Whatever `validate` accepts `solve` reads and `tidy` keeps, the lists of all faults hold the first, and
//! `check` accepts exactly the right bytes.
#![no_main]

use std::io::Cursor;

use nearcount::internals::{Spelling, reference_answer};
use nearcount::judge::{Checker, Stats, Tidy, Validator, Verdict, validate};
use nearcount::{Format, Kernel, Solver};
use nearcount_fuzz::{Dice, support};

fn edited(text: &[u8], dice: &mut Dice<'_>) -> Vec<u8> {
    let mut text = text.to_vec();
    for _ in 0..dice.below(3) {
        let start = dice.below(text.len() + 1);
        let end = text.len().min(start + dice.pick(&[0, 1, 2, 1 << 20]));
        let new: Vec<u8> = (0..dice.below(4)).map(|_| dice.below(256) as u8).collect();
        text.splice(start..end, new);
    }
    text
}

fn words(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| byte.is_ascii_whitespace() || byte == 0x0b)
        .filter(|word| !word.is_empty())
        .collect()
}

fn all_faults(solver: Solver, text: &[u8]) -> Vec<String> {
    let mut faults = Vec::new();
    let ending = Validator::from(solver).validate_all(text, |fault| {
        faults.push(fault.to_string());
        Ok(())
    });
    faults.extend(ending.err().map(|error| error.to_string()));
    faults
}

/// How many rows a picture shows depends on where the blocks were cut.
fn without_picture(verdict: &Verdict) -> String {
    match verdict {
        Verdict::WrongAnswer(difference) => format!("{difference} at {:?}", difference.position()),
        other => format!("{other:?}"),
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut dice = Dice(data);
    let (sizes, (format, fields)) = (dice.read_sizes(), dice.format_and_fields());
    let (input, answer) = (
        Spelling::CLEAN.input(format, &fields),
        reference_answer(format, &fields),
    );

    let (suspect, given) = (edited(&input, &mut dice), dice.pick(&[format, Format::AUTO]));
    let solver = dice.solver().format(given);
    let first =
        validate(support::in_pieces(&suspect, &sizes), given).map_err(|error| error.to_string());
    assert_eq!(
        Validator::from(solver.clone())
            .validate(&suspect[..])
            .map_err(|error| error.to_string()),
        first
    );
    let faults = all_faults(solver.clone(), &suspect);
    assert_eq!(
        faults,
        all_faults(Solver::new().format(given).kernel(Kernel::SCALAR), &suspect)
    );
    assert_eq!(
        faults.is_empty(),
        first.is_ok(),
        "{}",
        suspect.escape_ascii()
    );
    if first.is_ok() {
        let (_, ending) = support::outcome(&solver, &suspect[..]);
        assert_eq!(
            ending.map(|summary| summary.ignored_line),
            Ok(None),
            "{}",
            suspect.escape_ascii()
        );
    }

    let (solver, mut clean) = (solver.format(format), Vec::new());
    Tidy::from(solver.clone())
        .write(&input[..], &mut clean, Cursor::new(Vec::new()))
        .unwrap();
    assert!(clean == input || format.with_header(nearcount::Header::None) == format);
    let marked = fields
        .iter()
        .flat_map(|field| &field.cells)
        .filter(|&&cell| cell)
        .count();
    assert_eq!(
        Stats::of(&solver, &input[..]).unwrap().marked,
        marked as u64
    );

    let output = edited(&answer, &mut dice);
    let report = Checker::new().format(format).check(
        support::in_pieces(&input, &sizes),
        support::in_pieces(&output, &sizes),
    );
    let (verdict, mut listed) = (report.unwrap().verdict, Vec::new());
    let list = |verdict| {
        listed.push(verdict);
        Ok(())
    };
    let checker = Checker::from(solver);
    let all = checker
        .check_all(&input[..], &mut &output[..], None, list)
        .unwrap();
    assert_eq!(
        all.verdict,
        checker
            .check_from(&input[..], &mut &output[..], None)
            .unwrap()
            .verdict
    );
    assert_eq!(
        (without_picture(&all.verdict), listed.is_empty()),
        (without_picture(&verdict), verdict == Verdict::Accepted)
    );
    match verdict {
        Verdict::Accepted => assert!(output == answer),
        Verdict::PresentationError(_) => {
            assert!(output != answer && words(&output) == words(&answer))
        }
        // Where a space is a cell, moving one is no matter of spacing.
        Verdict::WrongAnswer(_) if format.with_zero(' ').unwrap() == format => {
            assert!(output != answer)
        }
        Verdict::WrongAnswer(_) => assert!(words(&output) != words(&answer)),
        other => panic!("{other:?}"),
    }
});
