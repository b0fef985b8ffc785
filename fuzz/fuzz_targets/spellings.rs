//! Valid input, in any tolerated spelling and cut into arbitrary reads, must give its clean answer.
#![no_main]

use arbitrary::{Result, Unstructured};
use nearcount_fuzz::support::{in_pieces, joined_answer, outcome};
use nearcount_fuzz::{fast_kernel, format_and_fields, read_sizes, solver, spelling};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(&mut Unstructured::new(data)).unwrap());

fn check(choices: &mut Unstructured<'_>) -> Result<()> {
    let spelling = spelling(choices)?;
    let solver = solver(choices)?.kernel(fast_kernel(choices)?);
    let sizes = read_sizes(choices)?;
    let (format, fields) = format_and_fields(choices)?;
    let spelling = spelling.suited_to(format, &fields);
    let input = spelling.input(format, &fields);

    let solver = solver.format(format).concatenated(spelling.is_joined());
    let (output, ending) = outcome(&solver, in_pieces(&input, &sizes));
    let shown = input.escape_ascii();
    let ignored_line = ending.map(|summary| summary.ignored_line);
    assert_eq!(ignored_line, Ok(None), "{shown}");
    assert!(
        output == joined_answer(format, spelling, &fields),
        "{shown}"
    );
    Ok(())
}
