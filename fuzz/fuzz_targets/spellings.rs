//! Valid input, respelled in tolerated ways and cut into arbitrary reads, must give its clean answer.
#![no_main]

use nearcount::internals::reference_answer;
use nearcount_fuzz::{Dice, support};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut dice = Dice(data);
    let (format, cells) = dice.pick(&support::formats());
    let (solver, sizes, fields) = (
        dice.solver().kernel(dice.fast_kernel()),
        dice.read_sizes(),
        dice.fields(),
    );
    let input = support::respell(format, cells, &fields, &mut |count| dice.below(count));
    let (output, ending) =
        support::outcome(&solver.format(format), support::in_pieces(&input, &sizes));
    assert_eq!(
        ending.map(|summary| summary.ignored_line),
        Ok(None),
        "{}",
        input.escape_ascii()
    );
    assert!(
        output == reference_answer(format, &fields),
        "{}",
        input.escape_ascii()
    );
});
