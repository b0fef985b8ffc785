//! Whatever `validate` accepts `solve` reads and `tidy` keeps, the lists of all faults hold the first, and
//! `check` accepts exactly the right bytes.
#![no_main]

use std::io::Cursor;

use arbitrary::{Result, Unstructured};
use nearcount::internals::{Field, Spelling, reference_answer};
use nearcount::judge::{Checker, Stats, Tidy, Validator, Verdict, validate};
use nearcount::{Format, Header, Kernel, Solver};
use nearcount_fuzz::support::{Refusal, in_pieces, outcome, refusal_of};
use nearcount_fuzz::{edited, format_and_fields, read_sizes, solver};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(&mut Unstructured::new(data)).unwrap());

fn check(choices: &mut Unstructured<'_>) -> Result<()> {
    let sizes = read_sizes(choices)?;
    let (format, fields) = format_and_fields(choices)?;
    let solver = solver(choices)?.format(format);
    let input = Spelling::CLEAN.input(format, &fields);
    let answer = reference_answer(format, &fields);

    let suspect = edited(&input, choices)?;
    let given = *choices.choose(&[format, Format::AUTO])?;
    assert_validators_agree(solver.clone(), given, &suspect, &sizes);
    assert_tidy_keeps(&solver, format, &input);
    assert_stats_count_marks(&solver, &fields, &input);

    let output = edited(&answer, choices)?;
    let checker = Checker::from(Solver::new().format(format));
    let report = checker.check(in_pieces(&input, &sizes), in_pieces(&output, &sizes));
    let verdict = report.unwrap().verdict;
    assert_verdict_fits(&verdict, format, &output, &answer);
    assert_checkers_agree(solver, &input, &output, &verdict);
    Ok(())
}

fn assert_validators_agree(solver: Solver, format: Format, text: &[u8], sizes: &[usize]) {
    let solver = solver.format(format);
    let shown = text.escape_ascii();

    let first = validate(in_pieces(text, sizes), format).map_err(refusal_of);
    let in_blocks = Validator::from(solver.clone()).validate(text);
    assert_eq!(in_blocks.map_err(refusal_of), first, "{shown}");

    let faults = all_faults(solver.clone(), text);
    let scalar = Solver::new().format(format).kernel(Kernel::SCALAR);
    assert_eq!(faults, all_faults(scalar, text), "{shown}");
    assert_eq!(faults.is_empty(), first.is_ok(), "{shown}");

    if first.is_ok() {
        let (_, ending) = outcome(&solver, text);
        let ignored_line = ending.map(|summary| summary.ignored_line);
        assert_eq!(ignored_line, Ok(None), "{shown}");
    }
}

fn all_faults(solver: Solver, text: &[u8]) -> Vec<Refusal> {
    let mut faults = Vec::new();
    let ending = Validator::from(solver).validate_all(text, |fault| {
        faults.push(refusal_of(fault));
        Ok(())
    });
    if let Err(error) = ending {
        faults.push(refusal_of(error));
    }
    faults
}

fn assert_tidy_keeps(solver: &Solver, format: Format, input: &[u8]) {
    let mut tidied = Vec::new();
    let scratch = Cursor::new(Vec::new());
    let tidy = Tidy::from(solver.clone());
    tidy.write(input, &mut tidied, scratch).unwrap();
    let gains_header = format.with_header(Header::None) == format;
    assert!(tidied == input || gains_header);
}

fn assert_stats_count_marks(solver: &Solver, fields: &[Field], input: &[u8]) {
    let cells = fields.iter().flat_map(|field| &field.cells);
    let marked = cells.filter(|&&is_marked| is_marked).count();
    let stats = Stats::of(solver, input).unwrap();
    assert_eq!(stats.marked, marked as u64);
}

fn assert_verdict_fits(verdict: &Verdict, format: Format, output: &[u8], answer: &[u8]) {
    assert_eq!(*verdict == Verdict::Accepted, output == answer);
    // Where a count of 0 prints a space, moving one is no matter of spacing.
    let has_spaces_for_zeros = format.with_zero(' ').unwrap() == format;
    match verdict {
        Verdict::Accepted => {}
        Verdict::PresentationError(_) => assert!(words(output) == words(answer)),
        Verdict::WrongAnswer(_) if has_spaces_for_zeros => {}
        Verdict::WrongAnswer(_) => assert!(words(output) != words(answer)),
        other => panic!("{other:?}"),
    }
}

fn words(text: &[u8]) -> Vec<&[u8]> {
    const VERTICAL_TAB: u8 = 0x0b;
    let pieces = text.split(|&byte| byte.is_ascii_whitespace() || byte == VERTICAL_TAB);
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// Short blocks, and listing every difference, must both lead to the same verdict.
fn assert_checkers_agree(solver: Solver, input: &[u8], output: &[u8], verdict: &Verdict) {
    let checker = Checker::from(solver);
    let first = checker.check_from(input, &mut &output[..], None).unwrap();
    let mut listed = Vec::new();
    let all = checker.check_all(input, &mut &output[..], None, |verdict| {
        listed.push(verdict);
        Ok(())
    });
    assert_eq!(all.unwrap().verdict, first.verdict);
    assert_eq!(without_picture(&first.verdict), without_picture(verdict));
    assert_eq!(listed.is_empty(), *verdict == Verdict::Accepted);
}

/// How many rows a picture shows depends on where the blocks were cut.
fn without_picture(verdict: &Verdict) -> String {
    match verdict {
        Verdict::WrongAnswer(difference) => format!("{difference} at {:?}", difference.position()),
        other => format!("{other:?}"),
    }
}
