//! Valid input, in any tolerated spelling and cut into arbitrary reads, must give its clean answer.
#![no_main]

use arbitrary::{Result, Unstructured};
use nearcount::internals::{Random, Spelling, reference_answer};
use nearcount_fuzz::support::{in_pieces, outcome};
use nearcount_fuzz::{fast_kernel, format_and_fields, read_sizes, solver};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(&mut Unstructured::new(data)).unwrap());

fn check(choices: &mut Unstructured<'_>) -> Result<()> {
    let spelling = Spelling::wild(&mut Random::new(choices.arbitrary()?));
    let solver = solver(choices)?.kernel(fast_kernel(choices)?);
    let sizes = read_sizes(choices)?;
    let (format, fields) = format_and_fields(choices)?;
    let input = spelling.suited_to(format, &fields).input(format, &fields);

    let (output, ending) = outcome(&solver.format(format), in_pieces(&input, &sizes));
    let shown = input.escape_ascii();
    let ignored_line = ending.map(|summary| summary.ignored_line);
    assert_eq!(ignored_line, Ok(None), "{shown}");
    assert!(output == reference_answer(format, &fields), "{shown}");
    Ok(())
}
