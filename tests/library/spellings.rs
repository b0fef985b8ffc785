//! Files as people save and join them, and telling their format.

use nearcount::{ErrorKind, Remedy};

use super::*;

const ANSWER: &str = "Field #1:\n*21\n12*\n\nField #2:\n0\n";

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
        let utf16 = || "\u{feff}".encode_utf16().chain(input.encode_utf16());
        assert_eq!(
            solve(utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).as_deref(),
            Ok(ANSWER)
        );
        assert_eq!(
            solve(utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()).as_deref(),
            Ok(ANSWER)
        );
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
        support::outcome(&solver, input.as_bytes())
            .1
            .unwrap()
            .ignored_line
    };
    assert_eq!(ignored(Solver::new(), "1 1\n*\n0 0\n\n1 1\n*\n"), Some(5));
    assert_eq!(ignored(Solver::new(), "1 1\n*\n0 0 # end\n"), Some(3));
    assert_eq!(ignored(Solver::new(), "1 1\n*\n0 0\n \n\x1a"), None);
    assert_eq!(
        ignored(Solver::new().interactive(true), "1 1\n*\n0 0\nmore"),
        None
    );
    assert_eq!(solve("1 1\n*\n0 0\n1 1\n.\n").unwrap(), "Field #1:\n*\n");
}

#[test]
fn concatenated_files_restart_their_titles_with_no_empty_line() {
    let answer = solve_with(
        &Solver::new().concatenated(true),
        "1 1\n*\n1 1\n.\n0 0\n0 0\n\u{feff}1 1\n.\n0 0\n",
    );
    assert_eq!(
        answer.unwrap(),
        "Field #1:\n*\n\nField #2:\n0\nField #1:\n0\n"
    );
}

#[test]
fn the_first_cell_that_is_no_dot_tells_the_format() {
    assert_eq!(
        solve("1 1\n.\n1 2\n.*\n").unwrap(),
        "Field #1:\n0\n\nField #2:\n1*\n"
    );
    assert_eq!(solve("1 1\n.\n1 2\n.#\n").unwrap(), "0\n11\n");
    assert_eq!(solve("1 1\n0\n").unwrap(), "0\n");
    assert_eq!(solve("1 1\n.\n0 0\n").unwrap(), "Field #1:\n0\n");
}

#[test]
fn only_dots_for_a_mebibyte_are_ambiguous() {
    let late_mark = |fields| "1 3\n...\n".repeat(fields) + "1 1\n#\n";
    assert_eq!(
        solve(late_mark(131_000)).unwrap(),
        "000\n".repeat(131_000) + "1\n"
    );
    for input in ["1 1\n.\n".to_owned(), late_mark(131_100)] {
        let mut output = Vec::new();
        let error = Solver::new()
            .solve(input.as_bytes(), &mut output)
            .unwrap_err();
        assert!(
            error.kind() == ErrorKind::UnknownFormat
                && error.remedy() == Some(Remedy::Format)
                && output.is_empty()
        );
    }
}

#[test]
fn any_amount_of_blanks_may_come_before_the_format_shows() {
    assert_eq!(solve(" ".repeat(3 << 20) + "1 2\n.#\n").unwrap(), "11\n");
}

#[test]
fn a_grid_that_opens_with_two_zeros_is_not_taken_for_no_fields() {
    for input in ["0 0 0 1\n1 0 0 0\n", "0,0,1", "0 0\n\n 0 1\n", "0 0\r\n1 1"] {
        assert!(
            solve(input).is_err_and(|error| error.starts_with("1:1: '0 0' would end")),
            "{input:?}"
        );
        assert_eq!(
            solve_with(&Solver::new().format(Format::MINESWEEPER), input).as_deref(),
            Ok("")
        );
    }
    for input in ["0 0\n\n", "0 0 # none\n", "0 0\n1 2\n*.\n"] {
        assert_eq!(solve(input).as_deref(), Ok(""));
    }
    let joined = Solver::new().concatenated(true);
    assert_eq!(
        solve_with(&joined, "0 0\n1 1\n*\n0 0\n").unwrap(),
        "Field #1:\n*\n"
    );
    assert!(solve_with(&joined, "0 0 0 1\n").is_err());
}
