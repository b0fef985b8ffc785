//! The files that people bring by mistake are told what helps, and a hint that is followed gets an answer.

use nearcount::judge::validate;
use nearcount::{Header, Remedy};

use super::bare::{answer, bare, refusal};
use super::*;

const NO_HEADER: Remedy = Remedy::Header(Header::None);
const DELETE_TITLE: &str = "if this line is a title, a comment or column names, delete it";
const NOT_TEXT: &str = "not UTF-8 text; if it is compressed or an archive, unpack it first";

/// The messages and remedies with the header left open, and with none.
#[track_caller]
fn refusals(input: impl AsRef<[u8]>) -> [(String, Vec<Remedy>); 2] {
    [Format::AUTO, bare()].map(|format| refusal(format, &input))
}

fn utf32(text: &str, to_bytes: fn(u32) -> [u8; 4]) -> Vec<u8> {
    text.chars().map(u32::from).flat_map(to_bytes).collect()
}

#[test]
fn a_file_with_a_signature_is_named() {
    for (input, way_out) in [
        (&b"\x1f\x8b\x08\0\n"[..], "gzip -dc"),
        (b"\x28\xb5\x2f\xfd\x04", "zstd -dc"),
        (b"PK\x03\x04\x14", "unpack it, and name the folder"),
        (b"PK\x03\x04\x14\0\x06\0", "save it as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1", "save it as CSV"),
        (b"1\0 \x001\0\n\0", "UTF-16 with no byte order mark"),
        (b"*\0\n\0", "UTF-16LE"),
        (b"\0*\0.\0\n", "UTF-16BE"),
    ] {
        for (message, _) in refusals(input) {
            assert!(message.contains(way_out), "{message}");
        }
    }
}

#[test]
fn any_other_file_that_is_no_text_is_to_be_unpacked() {
    let xz = b"\xfd7zXZ\0\0\x04\xe6\xd6\xb4\x46".to_vec();
    let tar = [&b"1.in"[..], &[0; 96], b"0000644\n"].concat();
    let tar_of_folder = [&b"./"[..], &[0; 98]].concat();
    let from_macos = b"\0\x05\x16\x07\0\x02\0\0Mac OS X".to_vec();
    for input in [
        xz,
        tar,
        tar_of_folder,
        from_macos,
        utf32("1 1\n*\n", u32::to_le_bytes),
        utf32("1 1\n*\n", u32::to_be_bytes),
        utf32("\u{feff}1 1\n*\n", u32::to_le_bytes),
        utf32("\u{feff}1 1\n*\n", u32::to_be_bytes),
    ] {
        for (message, remedies) in refusals(&input) {
            assert!(message.contains(NOT_TEXT), "{message}");
            assert!(!message.contains("UTF-16"), "{message}");
            assert_eq!(remedies, []);
        }
    }
    let tar_of_long_name = [&b"problem/tests/secret/01.in"[..], &[0; 74]].concat();
    let (message, _) = refusal(Format::AUTO, tar_of_long_name);
    assert!(message.contains(NOT_TEXT), "{message}");
}

#[test]
fn a_pbm_keeps_the_line_with_its_sides() {
    let columns_first = Format::AUTO.with_header(Header::ColumnsRows);
    for pbm in ["P1\n2 1\n1 0\n", "P1 2 1\r1 0\r"] {
        for (message, remedies) in refusals(pbm) {
            assert!(message.contains("delete its 'P1'"), "{message}");
            assert_eq!(remedies, [Remedy::Header(Header::ColumnsRows)]);
        }
        assert_eq!(answer(columns_first, &pbm[2..]), "91\n");
    }
    // With that advice taken, rows that are wrapped are refused.
    let (message, _) = refusal(columns_first, "4 1\n1 0\n0 1\n");
    assert!(message.contains("expected 4 cells, found 2"), "{message}");
}

#[test]
fn decimals_are_no_cells() {
    for input in [
        "1.0,0.0\n0.0,1.0\n",
        "0.0 1.0\n",
        "1,0.5\n",
        "1.000000000000000000e+00 0.000000000000000000e+00\n",
    ] {
        for (message, remedies) in refusals(input) {
            let hint = "(decimals are no cells; save whole numbers)";
            assert!(message.ends_with(hint), "{message}");
            assert_eq!(remedies, []);
        }
    }
}

#[test]
fn files_that_ran_together_may_lack_a_line_end() {
    let hint = "a line end may be missing between two files";
    for input in [
        "1 1\n*\n0 02 2\n*.\n..\n0 0\n",
        "1 1\n*\n0 010 2\n",
        "1 2\n#.1 1\n#\n",
        "1 2\n1 01 1\n1\n",
    ] {
        let (message, _) = refusal(Format::AUTO, input);
        assert!(message.contains(hint), "{message}");
        let fault = validate(input.as_bytes(), Format::AUTO).unwrap_err();
        assert!(fault.to_string().contains(hint), "{fault}");
    }
}

#[test]
fn a_first_line_that_is_no_row_may_be_deleted() {
    for input in [
        "My first board\n*..\n..*\n",
        "Board 3\r.*\r..\r",
        "P1605\n1 2\n*.\n0 0\n",
        "!Name: glider\n.*.\n..*\n",
        "# saved today\n1,0\n0,1\n",
        "\n\n# saved today\n*..\n..*\n",
        "a,b,c\n1,0,0\n0,0,1\n",
        "0,1,2\n1,0,0\n0,0,1\n",
        "sep=;\r\n1;0\r\n0;1\r\n",
        "```\n*..\n..*\n```\n",
        "```text\n#.\n.#\n",
        "Sample Input\n1 2\n*.\n0 0\n",
    ] {
        // Only the file's own signature makes a shell command certain to help.
        for (message, _) in refusals(input) {
            assert!(message.contains(DELETE_TITLE), "{input:?}: {message}");
            assert!(!message.contains("tail"), "{message}");
        }
    }
}

#[test]
fn a_first_line_that_is_a_row_needs_its_cells_named() {
    for (input, [marked, empty], expected) in [
        ("OOO\nO.O\n", ['O', '.'], "OOO\nO5O\n"),
        ("OOO\n...\n", ['O', '.'], "OOO\n232\n"),
        ("#*\n**\n", ['#', '*'], "#1\n11\n"),
        ("x o\no o\n", ['x', 'o'], "x1\n11\n"),
    ] {
        let (message, remedies) = refusal(bare(), input);
        assert!(!message.contains("format"), "{message}");
        assert_eq!(remedies, [Remedy::Cells], "{message}");
        assert_eq!(refusal(Format::AUTO, input).1, [Remedy::Cells, NO_HEADER]);

        let named = bare().with_cells(marked, empty).unwrap();
        assert_eq!(answer(named, input), expected);
    }
}

#[test]
fn cells_that_were_named_are_not_asked_for() {
    let named = bare().with_cells('O', '.').unwrap();
    let (message, remedies) = refusal(named, "!Name: glider\n.O.\n..O\nOOO\n");
    assert!(message.contains(DELETE_TITLE), "{message}");
    assert_eq!(remedies, []);

    let (message, remedies) = refusal(named, "OO\nO?\n");
    assert!(message.contains("only two kinds of cell"), "{message}");
    assert_eq!(remedies, []);
}

#[test]
fn a_line_that_gives_the_sides_is_to_be_kept() {
    for input in ["2 3\n*..\n..*\n", "3\n*..\n..*\n...\n", "2x3\n*..\n..*\n"] {
        let (_, remedies) = refusal(bare(), input);
        assert_eq!(remedies, [Remedy::Cells, Remedy::SomeHeader]);
    }
    let kept = answer(Format::AUTO, "2 3\n*..\n..*\n");
    assert_eq!(kept, "Field #1:\n*21\n12*\n");
}

#[test]
fn a_grid_has_only_two_kinds_of_cell() {
    for (format, input) in [
        (bare(), "1,0\n0,2\n"),
        (bare(), "*.\n.?\n"),
        (Format::AUTO, "2 2\n*.\n.#\n"),
        (Format::MINESWEEPER, "1 2\n*?\n"),
    ] {
        let (message, remedies) = refusal(format, input);
        assert!(message.contains("only two kinds of cell"), "{message}");
        assert_eq!(remedies, [Remedy::Cells], "{message}");
    }
    let named = Format::MINESWEEPER.with_cells('*', '?').unwrap();
    assert_eq!(answer(named, "1 2\n*?\n"), "Field #1:\n*1\n");
}

#[test]
fn cells_of_another_format_get_its_name() {
    let input = "1 2\n.#\n";
    let (message, remedies) = refusal(Format::MINESWEEPER, input);
    assert!(message.contains("the adjacent-count format"), "{message}");
    assert_eq!(remedies, [Remedy::Format, Remedy::Cells]);
    assert_eq!(answer(Format::ADJACENT_COUNT, input), "11\n");
}

#[test]
fn a_grid_that_is_not_taken_for_one_needs_no_header() {
    let long_row = "10".repeat(30);
    for input in [
        "0 1 0\n1 0 0\n",
        "1 1 0\n0 1 1\n",
        "1,0,1\n0,0,0\n",
        "0101\n1100\n",
        "1 1\n0 1\n",
        "0 0 1\n",
        "0 0\n0 1\n",
        "0 0\n1 1\n",
        &long_row,
    ] {
        let (message, remedies) = refusal(Format::AUTO, input);
        assert!(remedies.contains(&NO_HEADER), "{input:?}: {message}");
        assert_ne!(answer(bare(), input), "");
    }
    let stars = "*.\n..\n";
    assert_eq!(refusal(Format::MINESWEEPER, stars).1, [NO_HEADER]);
    let fault = validate(stars.as_bytes(), Format::AUTO).unwrap_err();
    assert_eq!(fault.remedies(), [NO_HEADER]);
    validate(stars.as_bytes(), bare()).unwrap();

    assert_eq!(refusal(Format::AUTO, "1 1\n*\nx\n").1, []);
    assert_eq!(refusal(Format::AUTO, "10 10\n*\n").1, []);
}

#[test]
fn a_cave_is_told_its_own_mark() {
    let cave = "###\n# #\n###\n";
    let (_, remedies) = refusal(Format::AUTO, cave);
    assert_eq!(remedies, [Remedy::BlankCell { marked: '#' }]);
    let named = bare().with_cells('#', ' ').unwrap();
    assert_eq!(answer(named, cave), "###\n#8#\n###\n");
}

#[test]
fn validate_sees_that_the_sides_may_be_swapped() {
    for input in ["2 3\n*.\n..\n..\n0 0\n", "3 2\n*..\n...\n0 0\n"] {
        let fault = validate(input.as_bytes(), Format::AUTO).unwrap_err();
        assert_eq!(fault.remedies(), [Remedy::Header(Header::ColumnsRows)]);
        let columns_first = Format::AUTO.with_header(Header::ColumnsRows);
        validate(input.as_bytes(), columns_first).unwrap();
    }
}

#[test]
fn a_single_field_is_not_told_to_be_joined() {
    let single = Format::AUTO.with_single_field();
    let fault = validate(&b"1 1\n*\n0 0\n"[..], single).unwrap_err();
    assert_eq!(fault.remedies(), []);
}

#[test]
fn a_fault_after_a_whole_field_of_bits_gets_the_same_hint_on_every_kernel() {
    for kernel in Kernel::available() {
        let solver = Solver::new().kernel(kernel);
        let (_, ending) = support::outcome_from(&solver, "1 1\n1\nx\n");
        let (_, remedies) = ending.unwrap_err();
        assert_eq!(remedies, [], "{kernel}");
    }
}
