//! Files as people save and join them, and telling their format.

use nearcount::{ErrorKind, Remedy, command};

use super::*;

const ANSWER: &str = "Field #1:\n*21\n12*\n\nField #2:\n0\n";

/// A text in UTF-16, with a byte order mark.
pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn each_tolerated_spelling_gives_the_clean_answer() {
    for input in [
        "2 3\r\n*..\r\n..*\r\n1 1\r\n.\r\n0 0\r\n",
        "2 3\r*..\r..*\r1 1\r.\r0 0",
        "2 3\r\n*..\n..*\r1 1\n.\r\n0 0\n",
        "\u{feff}2 3\n*..\n..*\n1 1\n.",
        "2 3 \n*.. \n..* \n1 1 \n. \n0 0 \n",
        " 2\t3\n * . .\n\t. .  *\n1 1\n.\n",
        "2,3,\n*,.,.\n.;.;*\n1;1;\n.,,\n0,0,\n",
        "2\u{a0}3\n*\u{a0}..\n..*\n\u{feff}1 1\n.\n0 0\n\x1a",
        "\n\n2 3\n\n*..\n \t\n..*\n\n1 1\n.\n\n0 0\n\n\n",
        "002 03\n*..\n..*\n01 00000000000000000000000001\n.\n00 00\n",
        "\"2\",\"3\"\n\"*\",\".\",\".\"\n\".\",\".\",\"*\"\n\x0c1 1\n.\n",
        "2 3 *.. ..* 1 1 . 0 0",
        "\n2 3 *.. ..* 1 1 .\n\n",
    ] {
        assert_eq!(solve(input).as_deref(), Ok(ANSWER), "{input:?}");
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(solve(utf16(input, to_bytes)).as_deref(), Ok(ANSWER));
        }
    }
}

#[test]
fn cheese_bread_may_be_flattened_or_lack_its_spaces() {
    for input in ["2 2 0 1 0 0 1 1 1", "2 2\n01\n00\n1 1\n1\n"] {
        assert_eq!(solve(input).as_deref(), Ok("19\n01\n9\n"));
    }
}

#[test]
fn no_fields_need_no_format() {
    for input in [&b""[..], b" \n\r\n", b"\xef\xbb\xbf", b"\xff\xfe", b"0 0\n"] {
        assert_eq!(solve(input).as_deref(), Ok(""));
    }
}

#[test]
fn text_after_the_terminator_is_ignored_and_its_line_is_told() {
    let ignored = |solver: Solver, input: &str| {
        let summary = solver.solve(input.as_bytes(), Vec::new()).unwrap();
        summary.ignored_line
    };
    assert_eq!(ignored(Solver::new(), "1 1\n*\n0 0\n\nbye\n*\n"), Some(5));
    assert_eq!(ignored(Solver::new(), "1 1\n*\n0 0 # end\n"), Some(3));
    assert_eq!(ignored(Solver::new(), "1 1\n*\n0 0\n \n\x1a"), None);
    for input in ["1 1\n*\n0 0\nmore", "1 1\n*\n0 0 more"] {
        assert_eq!(ignored(Solver::new().ignore_rest(true), input), None);
    }
    for text in [
        "0 0",
        "3 0",
        "0 3",
        "3",
        "1 2 3",
        "1 2x",
        "x 1 2",
        "1 2 fields",
    ] {
        let input = format!("1 1\n*\n0 0\n{text}\n");
        assert_eq!(ignored(Solver::new(), &input), Some(4), "{text}");
    }
}

#[test]
fn a_field_after_the_terminator_is_a_fault() {
    let huge = format!("bye\n{} 1", "9".repeat(5000));
    let padded = format!("1{}1\n", " ".repeat(5000));
    for (rest, place) in [
        ("1 1\n.\n0 0\n", "4:1"),
        ("bye\r\n0 0\r\n \u{a0}02,3;\r\n", "6:3"),
        ("1 1 . 0 0\n", "4:1"),
        (&huge, "5:1"),
        (&padded, "4:1"),
    ] {
        let input = format!("1 1\n*\n0 0\n{rest}");
        for solver in every_setup() {
            let mut output = Vec::new();
            let error = solver.solve(input.as_bytes(), &mut output).unwrap_err();
            assert!(error.to_string().starts_with(place), "{error}");
            assert_eq!(error.remedies(), [Remedy::Concatenated, Remedy::IgnoreRest]);
            assert_eq!(output, b"Field #1:\n*\n");

            let stopping = solver.ignore_rest(true);
            let summary = stopping.solve(input.as_bytes(), Vec::new()).unwrap();
            assert_eq!((summary.fields, summary.ignored_line), (1, None));
        }
    }
    for (input, place) in [("1 1 * 0 0 1 1 . 0 0", "1:11"), ("0 0\n1 1\n*\n", "2:1")] {
        let message = solve(input).unwrap_err();
        assert!(message.starts_with(place), "{message}");
    }
}

#[test]
fn a_command_may_refuse_an_input_of_only_blanks() {
    for format in [Format::AUTO, Format::CHEESE_BREAD, bare::bare()] {
        let solver = command::refusing_blank_input(Solver::new().format(format));
        for input in ["", " \r\n,\n", "\u{feff}"] {
            let message = solve_with(&solver, input).unwrap_err();
            assert_eq!(message, "1:1: the input is empty, or has only blanks");
        }
    }
    let solver = command::refusing_blank_input(Solver::new());
    assert_eq!(solve_with(&solver, "0 0\n").unwrap(), "");
}

#[test]
fn a_summary_tells_a_command_that_the_terminator_is_missing() {
    let plain = Solver::new();
    let joined = Solver::new().concatenated(true);
    let single = Solver::new().format(Format::AUTO.with_single_field());
    for (solver, input, is_missing) in [
        (&plain, "1 1\n*\n", true),
        (&plain, "1 1\n*\n0 0", false),
        (&plain, "1 1\n#\n", false),
        (&plain, "*.\n", false),
        (&single, "1 1\n*\n", false),
        (&joined, "1 1\n*\n0 0\n1 1\n*\n", true),
        (&joined, "1 1\n*\n0 0\n1 1\n*\n0 0\n", false),
    ] {
        let summary = solver.solve(input.as_bytes(), Vec::new()).unwrap();
        assert_eq!(command::lacks_terminator(&summary), is_missing, "{input:?}");
    }
}

#[test]
fn concatenated_files_restart_their_titles_with_no_empty_line() {
    let joined = Solver::new().concatenated(true);
    let input = "1 1\n*\n1 1\n.\n0 0\n0 0\n\u{feff}1 1\n.\n0 0\n";
    let answer = solve_with(&joined, input).unwrap();
    assert_eq!(answer, "Field #1:\n*\n\nField #2:\n0\nField #1:\n0\n");
}

#[test]
fn the_first_cell_that_is_no_dot_tells_the_format() {
    for (input, answer) in [
        ("1 1\n.\n1 2\n.*\n", "Field #1:\n0\n\nField #2:\n1*\n"),
        ("1 1\n.\n1 2\n.#\n", "0\n11\n"),
        ("1 1\n0\n", "0\n"),
        ("1 1\n.\n0 0\n", "Field #1:\n0\n"),
        ("1 1 . 00,0", "Field #1:\n0\n"),
    ] {
        assert_eq!(solve(input).unwrap(), answer);
    }
}

#[test]
fn only_dots_for_a_mebibyte_are_ambiguous() {
    let late_mark = |fields| "1 3\n...\n".repeat(fields) + "1 1\n#\n";
    let answer = "000\n".repeat(131_000) + "1\n";
    assert!(solve(late_mark(131_000)) == Ok(answer));

    for input in ["1 1\n.\n", &late_mark(131_100)] {
        let mut output = Vec::new();
        let outcome = Solver::new().solve(input.as_bytes(), &mut output);
        let error = outcome.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnknownFormat);
        assert_eq!(error.remedies(), [Remedy::Format]);
        assert!(error.to_string().starts_with("2:1: "), "{error}");
        assert!(output.is_empty());
    }
}

#[test]
fn any_amount_of_blanks_may_come_before_the_format_shows() {
    assert_eq!(solve(" ".repeat(3 << 20) + "1 2\n.#\n").unwrap(), "11\n");
}

#[test]
fn a_crlf_is_one_line_end_wherever_it_is_cut() {
    let many_lines = format!(" {}", "\r\n".repeat(70_000));
    let long_header = format!("1 1\n*\n1 1{}\r\n*\r\n", " ".repeat(124));
    for (before, line) in [
        ("\r\n\n1 1\r\n\n.\r\n\n\r", 9),
        (&many_lines, 70_002),
        (&long_header, 6),
    ] {
        let input = format!("{before}1 2\r\n*\r\n");
        let (message, _) = bare::refusal(Format::AUTO, input);
        assert!(message.starts_with(&format!("{line}:2: ")), "{message}");
    }
}

#[test]
fn a_grid_that_opens_with_two_zeros_is_not_taken_for_no_fields() {
    let named = Solver::new().format(Format::MINESWEEPER);
    for input in ["0 0 0 1\n1 0 0 0\n", "0,0,1", "0 0\n\n 0 1\n", "0 0\r\n1 0"] {
        let message = solve(input).unwrap_err();
        assert!(message.starts_with("1:1: '0 0' would end"), "{message}");
        assert_eq!(solve_with(&named, input).unwrap(), "");
    }
    for input in ["0 0\n\n", "0 0 # none\n", "0 0\nbye\n"] {
        assert_eq!(solve(input).unwrap(), "");
    }
    let joined = Solver::new().concatenated(true);
    let answer = solve_with(&joined, "0 0\n1 1\n*\n0 0\n").unwrap();
    assert_eq!(answer, "Field #1:\n*\n");
    assert!(solve_with(&joined, "0 0 0 1\n").is_err());
}
