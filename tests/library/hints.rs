//! The files that people bring by mistake are told what helps, with or without `Header::None`.

use nearcount::judge::validate;
use nearcount::{Header, Remedy};

use super::bare::{bare, refusal};
use super::*;

/// The messages and remedies with the header left open, and with none.
#[track_caller]
fn refusals(input: impl AsRef<[u8]>) -> [(String, Option<Remedy>); 2] {
    [Format::AUTO, bare()].map(|format| refusal(format, &input))
}

#[test]
fn a_first_line_that_is_no_row_is_to_be_cut_off() {
    for input in [
        "My first board\n*..\n..*\n",
        "!Name: glider\n.*.\n..*\n",
        "# saved today\n1,0\n0,1\n",
        "# saved today\n*..\n..*\n",
        "a,b,c\n1,0,0\n0,0,1\n",
        "0,1,2\n1,0,0\n0,0,1\n",
        "sep=;\r\n1;0\r\n0;1\r\n",
        "```\n*..\n..*\n```\n",
        "```text\n#.\n.#\n",
        "Sample Input\n1 2\n*.\n0 0\n",
    ] {
        for (message, remedy) in refusals(input) {
            let helps = message.contains("line 1 is no row") && message.contains("'tail -n +2'");
            assert!(
                helps && remedy != Some(Remedy::Cells),
                "{input:?}: {message}"
            );
        }
    }
}

#[test]
fn a_title_is_not_told_to_name_cells_that_were_named() {
    let format = bare().with_cells('O', '.').unwrap();
    let (message, remedy) = refusal(format, "!Name: glider\n.O.\n..O\nOOO\n");
    assert!(message.contains("'tail -n +2'"), "{message}");
    assert_eq!(remedy, None);
}

#[test]
fn a_row_in_other_cells_is_not_cut_off() {
    for input in ["OOO\nO.O\n", "OOO\n...\n", "#*\n**\n"] {
        let (message, remedy) = refusal(bare(), input);
        assert!(
            !message.contains("tail") && !message.contains("format"),
            "{message}"
        );
        assert_eq!(remedy, Some(Remedy::Cells), "{message}");
    }
    assert_eq!(refusal(Format::AUTO, "#*\n**\n").1, Some(Remedy::Cells));
}

#[test]
fn a_pbm_keeps_the_line_with_its_sides() {
    let pbm = "P1\n4 1\n1 0\n0 1\n";
    for (message, remedy) in refusals(pbm) {
        assert!(message.contains("'tail -n +2'"), "{message}");
        assert_eq!(remedy, Some(Remedy::Header(Header::ColumnsRows)));
    }
    // With that advice taken, rows that are wrapped are refused.
    let format = Format::AUTO.with_header(Header::ColumnsRows);
    let (message, _) = refusal(format, &pbm[3..]);
    assert!(message.contains("expected 4 cells, found 2"), "{message}");
}

#[test]
fn a_line_that_gives_the_sides_is_never_to_be_cut_off() {
    for input in ["2 3\n*..\n..*\n", "3\n*..\n..*\n...\n", "2x3\n*..\n..*\n"] {
        let (message, _) = refusal(bare(), input);
        assert!(!message.contains("tail"), "{message}");
    }
}

#[test]
fn decimals_are_no_cells() {
    for input in [
        "1.0,0.0\n0.0,1.0\n",
        "0.0 1.0\n",
        "1.000000000000000000e+00 0.000000000000000000e+00\n",
    ] {
        for (message, remedy) in refusals(input) {
            let helps =
                message.contains("decimals are no cells") && message.contains("whole numbers");
            assert!(
                helps && !message.contains("format") && remedy.is_none(),
                "{message}"
            );
        }
    }
}

#[test]
fn a_third_value_is_not_told_to_name_its_cells() {
    let named = bare().with_cells('x', 'o').unwrap();
    for (format, input) in [
        (bare(), "1,0\n0,2\n"),
        (Format::AUTO, "*.\n.?\n"),
        (Format::AUTO, "2 2\n*.\n.#\n"),
        (named, "xx\nx?\n"),
    ] {
        let (message, remedy) = refusal(format, input);
        assert!(
            message.contains("only two kinds of cell") && remedy.is_none(),
            "{message}"
        );
    }
}

#[test]
fn cells_of_another_format_get_its_name() {
    let (message, _) = refusal(Format::MINESWEEPER, "1 2\n.#\n");
    assert!(message.contains("the adjacent-count format"), "{message}");
}

#[test]
fn a_spreadsheet_is_to_be_saved_as_csv() {
    for (message, _) in refusals(b"PK\x03\x04\x14\0\x06\0") {
        assert!(message.contains("save it as CSV"), "{message}");
    }
}

#[test]
fn files_that_ran_together_may_lack_a_line_end() {
    for input in [
        "1 1\n*\n0 02 2\n*.\n..\n0 0\n",
        "1 1\n*\n0 010 2\n",
        "1 2\n#.1 1\n#\n",
        "1 2\n1 01 1\n1\n",
    ] {
        let hint = "a line end may be missing between two files";
        let (message, _) = refusal(Format::AUTO, input);
        assert!(message.contains(hint), "{message}");
        let fault = validate(input.as_bytes(), Format::AUTO)
            .unwrap_err()
            .to_string();
        assert!(fault.contains(hint), "{fault}");
    }
}

#[test]
fn validate_sees_that_the_sides_may_be_swapped() {
    for input in ["2 3\n*.\n..\n..\n0 0\n", "3 2\n*..\n...\n0 0\n"] {
        let remedy = validate(input.as_bytes(), Format::AUTO)
            .unwrap_err()
            .remedies()
            .first()
            .copied();
        assert_eq!(remedy, Some(Remedy::Header(Header::ColumnsRows)));
    }
}
