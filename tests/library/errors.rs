//! Each kind of error has its place and names its cause.

use std::io;

use super::*;

#[track_caller]
fn assert_error(input: impl AsRef<[u8]>, expected: &str) {
    for kernel in Kernel::available() {
        let solver = Solver::new().kernel(kernel);
        assert_eq!(solve_with(&solver, &input).unwrap_err(), expected);
    }
}

#[test]
fn ragged_row_is_reported_at_its_own_line() {
    assert_error(
        "1 1\n*\n\n3 5\n*....\n.....\n...\n",
        "7:4: field 2, row 3: expected 5 cells, found 3",
    );
    assert_error(
        "1 2\r\n\u{a0}* . . .\r\n",
        "2:6: field 1, row 1: expected 2 cells, found 4",
    );
    assert_error(
        "1 2\n...*..\n",
        "2:3: field 1, row 1: expected 2 cells, found 6",
    );
    assert_error("2 2 *. *", "1:9: field 1, row 2: expected 2 cells, found 1");
}

#[test]
fn swapped_sides_get_a_hint() {
    let hint = "(the header may give columns first)";
    assert_error(
        "2 3\n*.\n..\n..\n",
        &format!("2:3: field 1, row 1: expected 3 cells, found 2 {hint}"),
    );
    assert_error(
        "3 2\n*..\n...\n",
        &format!("2:3: field 1, row 1: expected 2 cells, found 3 {hint}"),
    );
}

#[test]
fn a_character_that_is_no_cell_is_shown_escaped() {
    let expected = "2:2: field 1, row 1: expected a cell ('*' or '.'), found";
    let two_kinds = "a grid has only two kinds of cell";
    let other_format = format!("{two_kinds}; that is a cell of the adjacent-count format");
    let convert = "if the text is in another encoding, such as UTF-16 or GBK, convert it to UTF-8";
    let replace = format!("{two_kinds}; if these are cells, replace them with ASCII characters");
    let three_dots = "an editor may have made it of three dots";
    for (found, shown, hint) in [
        (&b"\x1b"[..], r"'\u{1b}'", two_kinds),
        (b"\xff", r"'\xFF'", convert),
        (b"\xe2\x80", r"'\xE2'", convert),
        ("\u{202e}".as_bytes(), r"'\u{202e}' (U+202E)", &replace),
        ("é".as_bytes(), "'é' (U+00E9)", &replace),
        ("…".as_bytes(), "'…' (U+2026)", three_dots),
        (b"#", "'#'", &other_format),
    ] {
        let input = [b"1 4\n*", found].concat();
        assert_error(input, &format!("{expected} {shown} ({hint})"));
    }
}

#[test]
fn a_header_in_place_of_a_row_gets_a_hint() {
    let expected = "3:1: field 1, row 2: expected a cell ('*' or '.'), found '0' (if this line is a header, the field has only 1 of its 2 rows)";
    assert_error("2 1\n*\n0 0\n", expected);
}

#[test]
fn input_that_ends_in_a_field_is_reported_at_its_last_text() {
    assert_error(
        "3 1\n*\n.\n\n \n",
        "3:1: field 1: expected 3 rows, but the input ends after 2",
    );
    assert_error(
        "1 1\n*\n3 4",
        "3:1: field 2: expected 3 rows, but the input ends after 0",
    );
    let lone_crs = format!("1 1\r*\r1 1\r*\r3 4{}", "\r".repeat(20));
    assert_error(
        lone_crs,
        "5:1: field 3: expected 3 rows, but the input ends after 0",
    );
    assert_error(
        "1099511627776 16777216\n*",
        "2:2: field 1, row 1: expected 16777216 cells, found 1",
    );
}

#[test]
fn blanks_between_fields_count_as_columns() {
    assert_error(
        "1 1\n*\n \t \n \t, x 1\n",
        "4:5: expected a header, 'ROWS COLUMNS', found 'x 1' (an input has no titles or comments)",
    );
}

#[test]
fn text_where_a_header_belongs_is_quoted() {
    let title = " (if this line is a title, a comment or column names, delete it)";
    let row_too_many = " (field 1 may have a row too many, or the next may have lost its header)";
    let answer = " (this looks like an answer, not an input)";
    let count = " (this may be an answer, or a count of fields, which no format has)";
    let long_line = "-=+=".repeat(5000);
    let cut_short = format!("'{}'...", &long_line[..40]);
    for (input, place, found, hint) in [
        ("Sample Input\n1 1\n*\n", "1:1", "'Sample Input'", title),
        ("1 2\n*.\n..\n", "3:1", "'..'", row_too_many),
        ("1 3\n1 0 1\n1 1 1\n", "3:5", "'1 1 1'", row_too_many),
        ("Field #1:\n*1\n", "1:1", "'Field #1:'", answer),
        ("1333\n", "1:1", "'1333'", count),
        ("ox\noo\n", "1:1", "'ox'", title),
        ("1 1\n*\n2 2 **\n", "3:5", "'2 2 **'", ""),
        (&long_line, "1:1", &cut_short, title),
    ] {
        let expected = format!("{place}: expected a header, 'ROWS COLUMNS', found {found}{hint}");
        assert_error(input, &expected);
    }
}

#[test]
fn a_row_of_digits_too_many_is_a_header_with_a_side_of_zero() {
    let found = "3:1: field 2: expected sides of at least 1, found the header";
    let spare = "the field before may have a row too many";
    assert_error("1 2\n1 0\n0 1\n", &format!("{found} '0 1' ({spare})"));
    assert_error(
        "1 2\n1 0\n0 0\n",
        &format!("{found} '0 0' ('0 0' does not end cheese-bread input; {spare})"),
    );
}

#[test]
fn a_side_of_zero_or_past_the_limits_is_refused() {
    assert_error(
        "0 3\n",
        "1:1: field 1: expected sides of at least 1, found the header '0 3'",
    );
    let expected = "3:1: field 2: expected sides of at least 1, found the header '0 0' ('0 0' does not end adjacent-count input)";
    assert_error("1 1\n#\n0 0\n", expected);
    assert_error(
        "1 16777217\n",
        "1:1: field 1: the header gives more than the limit of 16777216 columns",
    );
    assert_error(
        "1099511627777 1\n",
        "1:1: field 1: the header gives more than the limit of 1099511627776 rows",
    );
    assert_error(
        "9".repeat(5000),
        "1:1: field 1: the header gives more than the limit of 1099511627776 rows",
    );
}

#[test]
fn a_flattened_input_is_one_line_with_a_word_for_each_row() {
    assert_error(
        "1 1 *\n0 0\n",
        "2:1: expected no more text: cells follow the header on line 1, so that line must be the whole input",
    );
    assert_error(
        "1 2 * .",
        "1:6: field 1, row 1: expected 2 cells, found 1 (the header may give columns first)",
    );
    assert_error(
        "1 2 01",
        "1:6: field 1, row 1: expected a blank between cells, since the input is on one line",
    );
}

#[test]
fn the_fields_before_a_fault_are_answered_if_the_format_shows_at_all() {
    for (input, answered) in [
        (
            "1 1\n*\n3 2\n*.\n..\nx\n",
            "Field #1:\n*\n\nField #2:\n*1\n",
        ),
        ("1 1\n.\n2 2\n.\n**\n", "Field #1:\n0\n"),
        ("1 1\n.\n1 2\nx#\n", "0\n"),
        ("1 1\n.\n1 2\n...#\n", "0\n"),
        ("1 1 . 1 2 . 1 1 #", "0\n"),
        ("1 1\n.\n1 2\n.x\nField #1:\n0 0", "Field #1:\n0\n"),
        ("1 1\n.\n1 2\n.x\n", ""),
    ] {
        let input = input.as_bytes();
        let outcome = support::outcome(&Solver::new(), input);
        let byte_by_byte = support::outcome(&Solver::new(), support::in_pieces(input, &[1]));
        assert_eq!(byte_by_byte, outcome);

        let (output, ending) = outcome;
        let (message, _) = ending.unwrap_err();
        assert!(message.contains("field 2"), "{message}");
        assert_eq!(output, answered.as_bytes(), "{message}");
    }
    assert_error(
        "1 2\n.1\n",
        "2:2: field 1, row 1: expected a cell ('#', '*' or '.'), found '1' (a grid has only two \
         kinds of cell; that is a cell of the cheese-bread format)",
    );
}

#[test]
fn an_error_carries_its_position() {
    let input = b"1 1\n*\n2 2\n**\n*x\n";
    let error = Solver::new().solve(&input[..], io::sink()).unwrap_err();
    let position = error.position().unwrap();
    assert_eq!((position.line, position.column), (5, 2));
    assert_eq!((position.field, position.row), (Some(2), Some(2)));
}

#[test]
fn an_error_shows_its_message_and_converts_to_an_io_error() {
    let fault = Solver::new().solve_from("1 2\n*\n", io::sink());
    let fault = fault.unwrap_err();
    let message = "2:2: field 1, row 1: expected 2 cells, found 1";
    assert!(format!("{fault:?}").starts_with(message), "{fault:?}");
    let converted = io::Error::from(fault);
    assert_eq!(converted.kind(), io::ErrorKind::InvalidData);
    assert!(converted.to_string().starts_with(message), "{converted}");

    let full: &mut [u8] = &mut [];
    let failed_write = Solver::new().solve_from("*\n", full).unwrap_err();
    let converted = io::Error::from(failed_write);
    assert_eq!(converted.kind(), io::ErrorKind::WriteZero);

    let bad_option = Format::AUTO.with_cells('*', '*').unwrap_err();
    let converted = io::Error::from(bad_option);
    assert_eq!(converted.kind(), io::ErrorKind::InvalidInput);
}
