//! Files that `cat` has joined, whether or not each had its last line end.

use std::io::sink;

use nearcount::Remedy;
use nearcount::internals::{Endings, effort};
use nearcount::judge::Validator;

use super::*;

/// Files as many editors save them.
pub const AS_SAVED: Spelling = Spelling {
    endings: Endings::ByFile(&["\n", "\n", "\r\n"]),
    file_sizes: &[1, 3, 8, 1, 2, 5, 1],
    fused_files: Some(2),
    marked_files: Some(4),
    ..Spelling::CLEAN
};

/// Each input, and the same files with their line ends.
const FUSED: [(&str, &str); 13] = [
    ("1 1\n*\n0 01 2\n*.\n0 0", "1 1\n*\n0 0\n1 2\n*.\n0 0"),
    ("1 1\n*\n0 0\u{feff}1 1\n.\n", "1 1\n*\n0 0\n1 1\n.\n"),
    (
        "1 1\n.\n0 01 1\n.\n0 01 1\n*",
        "1 1\n.\n0 0\n1 1\n.\n0 0\n1 1\n*",
    ),
    ("0 01 1\n*\n", "0 0\n1 1\n*\n"),
    ("0 00 00 01 1\n*\n0 00 0", "0 0\n0 0\n0 0\n1 1\n*\n0 0\n0 0"),
    ("1 1\n*\n0 0001 1\n*\n0 00\n", "1 1\n*\n0 0\n1 1\n*\n0 0\n"),
    ("1 2\n*.1 1\n*0 0", "1 2\n*.\n1 1\n*\n0 0"),
    ("1 2\n#.1 1\n#", "1 2\n#.\n1 1\n#"),
    ("1 2\n..1 1\n#", "1 2\n..\n1 1\n#"),
    ("1 2\r\n#. \u{1a}\u{feff}1 1\r\n#", "1 2\n#.\n1 1\n#"),
    ("1 2\n1 01 1\n1", "1 2\n1 0\n1 1\n1"),
    ("1 1\n12 1\n0\n1 1 1\n1", "1 1\n1\n2 1\n0\n1\n1 1\n1"),
    ("1 1\n0\u{feff}1 2\n1 0", "1 1\n0\n1 2\n1 0"),
];

#[test]
fn a_fused_line_is_read_as_two() {
    for (fused, apart) in FUSED {
        let expected = solve_with(&Solver::new().concatenated(true), apart).unwrap();
        for solver in every_setup() {
            let answer = solve_with(&solver.concatenated(true), fused);
            assert_eq!(answer.as_ref(), Ok(&expected), "{fused:?}");
        }
    }
}

#[test]
fn a_fused_line_stays_a_fault_in_the_clean_layout() {
    let validator = Validator::from(Solver::new().concatenated(true));
    for fused in [
        "1 1\n*\n0 01 1\n*\n0 0\n",
        "1 1\n#1 1\n#\n",
        "1 1\n11 1\n1\n",
    ] {
        let fault = validator.validate(fused).unwrap_err();
        let message = fault.to_string();
        assert!(message.contains("a line end may be missing"), "{message}");
        assert_eq!(fault.remedies(), []);
    }
}

#[test]
fn without_the_option_a_fused_line_is_a_fault_that_names_it() {
    for fused in [
        "1 1\n*\n0 051 51\n",
        "1 1\n*\n0 0\u{feff}1 1\n*\n",
        "1 2\n#.1 1\n#",
        "1 2\n#.\u{feff}1 1\n#",
        "1 2\n1 01 1\n1",
        "1 2\n1 0\u{feff}2 1\n1\n0",
    ] {
        let error = Solver::new().solve_from(fused, sink()).unwrap_err();
        assert!(error.remedies().contains(&Remedy::Concatenated), "{error}");
    }
}

#[test]
fn only_a_last_row_may_be_fused_and_only_with_a_whole_header() {
    for (input, fault) in [
        ("2 2\n#.1 1\n#\n", "2:3: field 1, row 1: expected a cell"),
        (
            "1 2\n#.#1 1\n#\n",
            "2:3: field 1, row 1: expected 2 cells, found 3",
        ),
        ("1 2\n#.1\n#\n", "2:3: expected a header"),
        (
            "1 2\n1 0 1\n",
            "2:5: field 1, row 1: expected 2 cells, found 3",
        ),
        (
            "1 2\n1 0 1 0\n",
            "2:5: field 1, row 1: expected 2 cells, found 4",
        ),
        (
            "1 2\n1 0 1 1 1 1\n",
            "2:5: field 1, row 1: expected 2 cells, found 6",
        ),
        ("1 1\n*\n0 05\n", "3:4: expected a header"),
    ] {
        for solver in every_setup() {
            let message = solve_with(&solver.concatenated(true), input).unwrap_err();
            assert!(message.starts_with(fault), "{input:?}: {message}");
        }
    }
}

#[test]
fn five_hundred_joined_files_get_their_answers_from_every_kernel() {
    let fields = random_fields(1500, 12, &mut Random::new(1));
    assert_eq!(AS_SAVED.files(&fields).len(), 500);
    for &format in Format::ALL {
        let input = AS_SAVED.input(format, &fields);
        let expected = support::joined_answer(format, AS_SAVED, &fields);
        for kernel in kernels() {
            for (threads, block_size) in [(1, 1 << 18), (1, 13), (2, 997), (7, 4096)] {
                let solver = solver(kernel, threads, block_size).concatenated(true);
                let (output, ending) = support::outcome_from(&solver, &input);
                assert_eq!(ending.map(|summary| summary.fields), Ok(1500));
                assert!(output == expected, "{format}, {kernel}, {block_size}");
            }
        }
    }
}

#[test]
fn joined_files_may_have_any_spelling_and_be_cut_anywhere() {
    let random = &mut Random::new(2);
    for (format, _) in support::formats().into_iter().cycle().take(1400) {
        let fields = random_fields(random.pick(&[2, 30]), random.pick(&[2, 12, 70]), random);
        let spelling = Spelling::any(random).joined(random);
        let spelling = spelling.suited_to(format, &fields);
        // A fault at the end shows that the lines, the files and the fields were counted alike.
        let input = spelling.input(format, &fields);
        let faulty = [&input[..], b"\n1 1\n?"].concat();

        let block_size = random.pick(&[5, 64, 700, 1 << 16]) + random.within(0..=9) as usize;
        let solver = solver(random.pick(&kernels()), 1, block_size);
        let solver = solver.format(format).concatenated(true);
        let (output, ending) = support::outcome_from(&solver, &input);
        let shown = input.escape_ascii();
        assert!(ending.is_ok(), "{ending:?}: {shown}");
        assert!(
            output == support::joined_answer(format, spelling, &fields),
            "{shown}"
        );

        let careful = solver.clone().kernel(Kernel::SCALAR);
        let (_, ending) = support::outcome_from(&solver, &faulty);
        assert_eq!(
            ending,
            support::outcome_from(&careful, &faulty).1,
            "{shown}"
        );
    }
}

#[test]
fn joined_files_keep_to_the_fast_path_on_every_core() {
    for &format in Format::ALL {
        for (count, longest_side) in [(20_000, 8), (3000, 30), (400, 100), (60, 300)] {
            let fields = random_fields(count, longest_side, &mut Random::new(3));
            let input = AS_SAVED.input(format, &fields);
            let solver = solver(Kernel::default(), 2, 30_011).concatenated(true);
            let effort = effort(&solver, &input, sink()).unwrap();
            let share = |bytes: u64| bytes as f64 / input.len() as f64;
            let case = format!("{format}, sides up to {longest_side}: {effort:?}");
            assert!(share(effort.careful_bytes) < 0.01, "{case}");
            assert!(share(effort.guessed_bytes) > 0.85, "{case}");
        }
    }
}
