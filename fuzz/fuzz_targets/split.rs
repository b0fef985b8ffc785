//! Whatever `solve` reads, `split` keeps whole. Past any damage, it writes only sound tests, the same for
//! every kernel and read size, and leaves something out exactly where `solve` stops.
#![no_main]

use arbitrary::{Result, Unstructured};
use nearcount::command::ignoring_space;
use nearcount::judge::Validator;
use nearcount::{Format, Input, Kernel, Solver};
use nearcount_fuzz::support::{
    self, Parts, Refusal, Stretch, in_pieces, outcome_from, parts_of, refusal_of,
};
use nearcount_fuzz::{edited, fast_kernel, format_and_fields, read_sizes, solver, spelling};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(&mut Unstructured::new(data)).unwrap());

fn check(choices: &mut Unstructured<'_>) -> Result<()> {
    let sizes = read_sizes(choices)?;
    let spelling = spelling(choices)?;
    let fast = solver(choices)?.kernel(fast_kernel(choices)?);
    let fields_in_test = *choices.choose(&[0, 0, 1, 3])?;
    let (format, fields) = format_and_fields(choices)?;
    let fast = fast.format(format).concatenated(true);
    let careful = Solver::new().kernel(Kernel::SCALAR).threads(1);
    let careful = careful.format(format).concatenated(true);

    let input = spelling.suited_to(format, &fields).input(format, &fields);
    let input = edited(&edited(&input, choices)?, choices)?;
    let shown = input.escape_ascii();
    let parts = parts_of(&careful, &input, fields_in_test);
    assert!(parts_of(&fast, &input, fields_in_test) == parts, "{shown}");
    let pieces = Input::reader(in_pieces(&input, &sizes));
    assert!(parts_of(&fast, pieces, fields_in_test) == parts, "{shown}");
    assert_eq!(
        damage_in(&fast, &input),
        damage_in(&careful, &input),
        "{shown}"
    );

    // Left to tell the format, every reader must take the same.
    let untold = |solver: &Solver| parts_of(&solver.clone().format(Format::AUTO), &input, 0);
    assert!(untold(&fast) == untold(&careful), "{shown}");

    let (answer, ending) = outcome_from(&careful, &input);
    let Ok(parts) = parts else {
        assert!(ending.is_err(), "{shown}");
        return Ok(());
    };
    let answers = answers_to(&parts, format);
    if ending.is_ok() && has_refused_line_of_bits(&parts, format) {
        return Ok(());
    }
    assert_eq!(parts.stretches.is_empty(), ending.is_ok(), "{shown}");
    if ending.is_ok() && fields_in_test == 0 {
        assert!(answers == answer, "{shown}");
    }
    Ok(())
}

/// Every test must be read without a fault.
fn answers_to(parts: &Parts, format: Format) -> Vec<u8> {
    let solver = Solver::new().format(format).concatenated(true);
    let mut answers = Vec::new();
    for test in &parts.tests {
        solver.solve_from(test, &mut answers).unwrap();
    }
    answers
}

/// To `solve`, a line such as `1 1 0` may be a whole input. To `split` it is a row that has lost its header.
fn has_refused_line_of_bits(parts: &Parts, format: Format) -> bool {
    let has_bits = |(other, cells): (Format, [char; 2])| other == format && cells.contains(&'1');
    let is_first_header = |stretch: &Stretch| {
        let (message, _) = &stretch.first_fault;
        stretch.tests_around[0].is_none() && message.contains("expected a header")
    };
    let is_of_digits = support::formats().into_iter().any(has_bits);
    is_of_digits && parts.stretches.first().is_some_and(is_first_header)
}

fn damage_in(solver: &Solver, text: &[u8]) -> (Vec<Refusal>, Option<u64>) {
    let mut faults = Vec::new();
    let validator = ignoring_space(Validator::from(solver.clone()));
    let fields = validator.validate_all(text, |fault| {
        faults.push(refusal_of(fault));
        Ok(())
    });
    (faults, fields.ok())
}
