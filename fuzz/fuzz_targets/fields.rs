//! Every kernel against the reference, with the block size chosen by the fuzzer.
#![no_main]

use nearcount::Kernel;
use nearcount::internals::{Spelling, reference_answer};
use nearcount_fuzz::{Dice, support};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut dice = Dice(data);
    let (spelling, solver, (format, fields)) = (
        dice.pick(&Spelling::VARIED),
        dice.solver(),
        dice.format_and_fields(),
    );
    let spelling = if spelling.suits(format, &fields) {
        spelling
    } else {
        Spelling::CLEAN
    };
    let (input, expected) = (
        spelling.input(format, &fields),
        reference_answer(format, &fields),
    );
    for kernel in Kernel::available() {
        let (output, ending) =
            support::outcome_from(&solver.clone().format(format).kernel(kernel), &input[..]);
        assert!(
            ending.is_ok() && output == expected,
            "{kernel}: {ending:?} on {fields:?}"
        );
    }
});
