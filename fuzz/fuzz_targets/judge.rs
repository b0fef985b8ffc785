//! Whatever `validate` accepts `solve` reads, and `check` accepts exactly the right bytes.
#![no_main]

use nearcount::Solver;
use nearcount::internals::{Spelling, reference_answer};
use nearcount::judge::{Checker, Verdict, validate};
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
    text.split(|&byte| byte.is_ascii_whitespace() || byte == 0x0b).filter(|word| !word.is_empty()).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut dice = Dice(data);
    let (sizes, (format, fields)) = (dice.read_sizes(), dice.format_and_fields());
    let (input, answer) = (Spelling::CLEAN.input(format, &fields), reference_answer(format, &fields));

    let (suspect, given) = (edited(&input, &mut dice), dice.pick(&[Some(format), None]));
    if validate(support::in_pieces(&suspect, &sizes), given).is_ok() {
        let (_, ending) = support::outcome(&Solver::new().format(given).threads(1), &suspect[..]);
        assert_eq!(ending.map(|summary| summary.ignored_line), Ok(None), "{}", suspect.escape_ascii());
    }

    let output = edited(&answer, &mut dice);
    let report =
        Checker::new().format(format).check(support::in_pieces(&input, &sizes), support::in_pieces(&output, &sizes));
    match report.unwrap().verdict {
        Verdict::Accepted => assert!(output == answer),
        Verdict::PresentationError(_) => assert!(output != answer && words(&output) == words(&answer)),
        // Where a space is a cell, moving one is no matter of spacing.
        Verdict::WrongAnswer(_) if format.with_zero(' ').unwrap() == format => assert!(output != answer),
        Verdict::WrongAnswer(_) => assert!(words(&output) != words(&answer)),
        other => panic!("{other:?}"),
    }
});
