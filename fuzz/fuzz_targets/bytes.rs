//! Any bytes: the fast stream must give the careful reader's and the reference's output and error.
#![no_main]

use nearcount::internals::Spelling;
use nearcount::{Format, Header, Kernel, Solver};
use nearcount_fuzz::{Dice, support};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut dice = Dice(data);
    let (format, fields) = dice.format_and_fields();
    let bare = Format::AUTO.with_header(Header::None);
    let (given, concatenated) = (
        dice.pick(&[format, format, Format::AUTO, bare]),
        dice.pick(&[false, true]),
    );
    let (fast, sizes) = (dice.solver().kernel(dice.fast_kernel()), dice.read_sizes());
    // Raw bytes alone would rarely get far, so they may also land in the middle of good input.
    let mut input = if dice.below(2) == 0 {
        Vec::new()
    } else {
        dice.pick(&Spelling::VARIED).input(format, &fields)
    };
    // Copies put text after a `0 0`, and faults in several blocks at once.
    let copies = dice.pick(&[1, 1, 3]);
    let start = dice.below(input.len() + 1);
    let end = input.len().min(start + dice.below(4));
    input.splice(start..end, dice.0.iter().copied());
    let input = input.repeat(copies);

    let careful = Solver::new().kernel(Kernel::SCALAR).threads(1);
    let expected = support::outcome(
        &careful.format(given).concatenated(concatenated),
        &input[..],
    );
    let fast = fast.format(given).concatenated(concatenated);
    assert_eq!(support::outcome_from(&fast, &input[..]), expected);
    assert_eq!(
        support::outcome(&fast, support::in_pieces(&input, &sizes)),
        expected
    );
});
