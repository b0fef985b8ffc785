//! Each kind of error has its place and names its cause.

use super::*;

#[track_caller]
fn assert_error(input: impl AsRef<[u8]>, expected: &str) {
    for kernel in Kernel::available() {
        assert_eq!(
            solve_with(&Solver::new().kernel(kernel), &input),
            Err(expected.to_owned())
        );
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
    for (found, shown) in [
        (&b"\x1b"[..], r"'\u{1b}'"),
        (b"\xff", r"'\xFF'"),
        (b"\xe2\x80", r"'\xE2'"),
        ("\u{202e}".as_bytes(), r"'\u{202e}' (U+202E)"),
        ("é".as_bytes(), "'é' (U+00E9)"),
        (
            "…".as_bytes(),
            "'…' (U+2026) (an editor may have made it of three dots)",
        ),
        (b"#", "'#'"),
    ] {
        assert_error(
            [b"1 4\n*", found].concat(),
            &format!("2:2: field 1, row 1: expected a cell ('*' or '.'), found {shown}"),
        );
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
    let expected = "expected a header, 'ROWS COLUMNS', found";
    assert_error(
        "Sample Input\n1 1\n*\n",
        &format!(
            "1:1: {expected} 'Sample Input' (line 1 is no row and no header; 'tail -n +2' removes it)"
        ),
    );
    assert_error(
        "1 2\n*.\n..\n",
        &format!("3:1: {expected} '..' (field 1 may have a row too many)"),
    );
    let (found, spare) = (
        "3:1: field 2: expected sides of at least 1, found the header",
        "the field before may have a row too many",
    );
    assert_error("1 2\n1 0\n0 1\n", &format!("{found} '0 1' ({spare})"));
    assert_error(
        "1 2\n1 0\n0 0\n",
        &format!("{found} '0 0' ('0 0' does not end cheese-bread input; {spare})"),
    );
    assert_error(
        "1 3\n1 0 1\n1 1 1\n",
        &format!("3:5: {expected} '1 1 1' (field 1 may have a row too many)"),
    );
    assert_error(
        "Field #1:\n*1\n",
        &format!("1:1: {expected} 'Field #1:' (this looks like an answer, not an input)"),
    );
    assert_error(
        "1333\n",
        &format!(
            "1:1: {expected} '1333' (this may be an answer, or a count of fields, which no format has)"
        ),
    );
    assert_error(
        "ox\noo\n",
        &format!("1:1: {expected} 'ox'; the input may be a grid with no header"),
    );
    assert_error("1 1\n*\n2 2 **\n", &format!("3:5: {expected} '2 2 **'"));
    assert_error(
        "-=+=".repeat(5000),
        &format!("1:1: {expected} '{}'...", "-=+=".repeat(10)),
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
        let (output, ending) = support::outcome(&Solver::new(), input.as_bytes());
        assert!(
            ending
                .as_ref()
                .is_err_and(|error| error.contains("field 2"))
                && output == answered.as_bytes(),
            "{input}"
        );
        assert_eq!(
            support::outcome(&Solver::new(), support::in_pieces(input.as_bytes(), &[1])),
            (output, ending)
        );
    }
    assert_error(
        "1 2\n.1\n",
        "2:2: field 1, row 1: expected a cell ('*', '#' or '.'), found '1'",
    );
}

#[test]
fn an_error_carries_its_position() {
    let position = Solver::new()
        .solve(&b"1 1\n*\n2 2\n**\n*x\n"[..], Vec::new())
        .unwrap_err()
        .position()
        .unwrap();
    assert_eq!(
        (position.line, position.column, position.field, position.row),
        (5, 2, Some(2), Some(2))
    );
}
