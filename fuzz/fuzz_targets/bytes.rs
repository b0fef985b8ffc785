//! Any bytes: the fast stream must give the careful reader's and the reference's output and error.
#![no_main]

use arbitrary::{Result, Unstructured};
use nearcount::internals::{Random, Spelling};
use nearcount::{Format, Header, Kernel, Solver};
use nearcount_fuzz::support::{in_pieces, outcome, outcome_from};
use nearcount_fuzz::{fast_kernel, format_and_fields, read_sizes, solver};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(&mut Unstructured::new(data)).unwrap());

fn check(choices: &mut Unstructured<'_>) -> Result<()> {
    let (format, fields) = format_and_fields(choices)?;
    let bare = Format::AUTO.with_header(Header::None);
    let given = *choices.choose(&[format, format, Format::AUTO, bare])?;
    let concatenated = choices.arbitrary()?;
    let ignore_rest = *choices.choose(&[false, false, true])?;
    let with_rules = |solver: Solver| {
        let solver = solver.format(given).concatenated(concatenated);
        solver.ignore_rest(ignore_rest)
    };
    let careful = with_rules(Solver::new().kernel(Kernel::SCALAR).threads(1));
    let fast = with_rules(solver(choices)?).kernel(fast_kernel(choices)?);
    let sizes = read_sizes(choices)?;

    // Raw bytes alone would rarely get far, so they may also land in the middle of good input.
    let mut input = Vec::new();
    if choices.arbitrary()? {
        let mut spelling = *choices.choose(&Spelling::VARIED)?;
        if choices.arbitrary()? {
            spelling = spelling.joined(&mut Random::new(choices.arbitrary()?));
        }
        input = spelling.input(format, &fields);
    }
    // Copies put fields after a `0 0`, and faults in several blocks at once.
    let copies = *choices.choose(&[1, 1, 3])?;
    let start = choices.int_in_range(0..=input.len())?;
    let end = input.len().min(start + choices.int_in_range(0..=3)?);
    let raw_bytes = choices.bytes(choices.len())?;
    input.splice(start..end, raw_bytes.iter().copied());
    let input = input.repeat(copies);

    let expected = outcome(&careful, &input[..]);
    assert_eq!(outcome_from(&fast, &input[..]), expected);
    assert_eq!(outcome(&fast, in_pieces(&input, &sizes)), expected);
    Ok(())
}
