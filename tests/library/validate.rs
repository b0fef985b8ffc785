//! The strict reader.

use nearcount::ErrorKind;
use nearcount::judge::validate;

use super::*;

#[test]
fn clean_files_within_the_limits_are_valid() {
    let widest = format!("1 100\n{}\n0 0\n", "*".repeat(100));
    for input in [
        "1 1\n.\n0 0\n",
        "0 0\n",
        "1 2\n0 1\n1 1\n1\n",
        "1 2\n.#\n",
        &widest,
    ] {
        validate(input.as_bytes(), Format::AUTO).unwrap();
    }
}

#[test]
fn the_first_fault_has_its_line_column_and_rule() {
    for (input, expected) in [
        (
            "",
            "1:1: expected a header or the closing '0 0', found the end of the file",
        ),
        (
            "1 1\n*\n",
            "3:1: expected a header or the closing '0 0', found the end of the file",
        ),
        (
            "1 1\n*\n0 0",
            "3:4: expected a line end, found the end of the file",
        ),
        (
            "1 1\n*\n0 0\n\n",
            "4:1: expected the end of the file, found a line end (no line may be empty)",
        ),
        (
            "1 1\n*\n0 0\n1",
            "4:1: expected the end of the file, found '1' (nothing follows '0 0')",
        ),
        (
            "1 1\n*\r\n0 0\n",
            r"2:2: field 1, row 1: expected a line end, found '\r' (lines end in LF alone)",
        ),
        (
            "1 01\n*\n0 0\n",
            "1:3: field 1: the number of columns has a leading zero",
        ),
        (
            "1  1\n*\n0 0\n",
            "1:3: field 1: expected the number of columns, found ' ' (the layout has no spare blanks)",
        ),
        (
            "101 1\n*\n",
            "1:1: field 1: the judge's limit is 1 to 100 rows, found 101",
        ),
        (
            "1 31\n#\n",
            "1:3: field 1: the judge's limit is 1 to 30 columns, found 31",
        ),
        (
            "1 1\n#\n1 1\n#\n",
            "3:1: expected the end of the file, found '1' (the judge allows only one field)",
        ),
        (
            "2 2\n*.\n.\n0 0\n",
            "3:2: field 1, row 2: expected a cell, '*' or '.', found a line end (the header gives each row a length of 2)",
        ),
        (
            "1 1\n0\n1 2\n01\n",
            "4:2: field 2, row 1: expected one space, found '1'",
        ),
        (
            "1 2\n0 1",
            "2:4: field 1, row 1: expected a line end, found the end of the file",
        ),
        (
            "1 1\n1\n0 0\n",
            "3:1: field 2: the judge's limit is 1 to 100 rows, found 0 ('0 0' does not end cheese-bread input; the field before may have a row too many)",
        ),
        (
            "\u{feff}1 1\n#\n",
            r"1:1: field 1: expected the number of rows, found '\u{feff}' (U+FEFF) (the file must be ASCII, with no byte order mark)",
        ),
    ] {
        let error = validate(input.as_bytes(), Format::AUTO).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn only_dots_cannot_be_judged_without_a_format() {
    let kind = |input: &[u8]| validate(input, Format::AUTO).unwrap_err().kind();
    assert_eq!(kind(b"1 1\n.\n"), ErrorKind::UnknownFormat);
    assert_eq!(kind(b"1 1\r\n.\r\n"), ErrorKind::Input);
    validate(&b"1 1\n.\n"[..], Format::ADJACENT_COUNT).unwrap();
}

#[test]
fn a_foreign_byte_anywhere_or_a_cut_is_invalid() {
    let format = Format::MINESWEEPER;
    let fields = random_fields(4, 30, &mut Random::new(1));
    let input = Spelling::CLEAN.input(format, &fields);
    validate(support::in_pieces(&input, &[0, 3]), Format::AUTO).unwrap();
    for at in 0..input.len() {
        let mut damaged = input.clone();
        damaged[at] = b'x';
        assert!(validate(&damaged[..], format).is_err(), "{at}");
        assert!(validate(&input[..at], format).is_err(), "{at}");
    }
}

#[test]
fn a_single_field_is_the_formats_rule_and_not_the_judges() {
    let single = Format::MINESWEEPER.with_single_field();
    let fault = validate(&b"1 1\n*\n1 1\n*\n"[..], single).unwrap_err();
    assert!(fault.to_string().contains("this format is only one field"));
}

#[test]
fn a_first_row_is_held_to_no_length() {
    let bare = Format::CHEESE_BREAD.with_header(nearcount::Header::None);
    let fault = validate(&b"1 0 \n"[..], bare).unwrap_err();
    assert!(!fault.to_string().contains("length"), "{fault}");
}
