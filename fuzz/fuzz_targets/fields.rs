//! Every kernel against the reference, with the block size chosen by the fuzzer.
#![no_main]

use arbitrary::{Result, Unstructured};
use nearcount::Kernel;
use nearcount::internals::{Spelling, reference_answer};
use nearcount_fuzz::support::outcome_from;
use nearcount_fuzz::{format_and_fields, solver};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(&mut Unstructured::new(data)).unwrap());

fn check(choices: &mut Unstructured<'_>) -> Result<()> {
    let spelling = *choices.choose(&Spelling::VARIED)?;
    let solver = solver(choices)?;
    let (format, fields) = format_and_fields(choices)?;
    let input = spelling.suited_to(format, &fields).input(format, &fields);
    let expected = reference_answer(format, &fields);

    for kernel in Kernel::available() {
        let solver = solver.clone().format(format).kernel(kernel);
        let (output, ending) = outcome_from(&solver, &input[..]);
        assert!(ending.is_ok(), "{kernel}: {ending:?} on {fields:?}");
        assert!(output == expected, "{kernel} on {fields:?}");
    }
    Ok(())
}
