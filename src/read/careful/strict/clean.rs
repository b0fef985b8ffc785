//! The clean layout and the limits: says of each character whether it belongs where the parser is.

use super::limits::{
    ONE_FIELD, after_terminator, check_bare_columns, check_end, check_side, past_end,
};
use super::unexpected::unexpected;
use crate::error::{Error, quote};
use crate::framing::Meaning;
use crate::read::careful::hint::LINE_END_MISSING;
use crate::read::careful::parser::{Parser, State};

/// `found` is the next token's bytes, which are none at the end of the input.
pub fn check(parser: &Parser, found: &[u8]) -> Result<(), Error> {
    match parser.state {
        State::Terminated if !found.is_empty() => Err(after_terminator(parser, found)),
        State::Reading if parser.rules.format.is_bare() => check_bare(parser, found),
        State::Reading if parser.bookmark.is_in_field() => check_row(parser, found),
        State::Reading if parser.header.begun == 0 => check_between_fields(parser, found),
        State::Reading => check_header(parser, found),
        _ => Ok(()),
    }
}

fn check_between_fields(parser: &Parser, found: &[u8]) -> Result<(), Error> {
    let tally = parser.bookmark.tally;
    if found.is_empty() {
        check_end(parser)?;
        let is_empty_file = tally.fields == 0 && tally.ended_files == 0;
        if !is_empty_file {
            return Ok(());
        }
    } else if tally.fields > 0 && parser.rules.fields_left(tally) == 0 {
        let rule = if parser.rules.framing().is_one_field {
            "an input in this format is only one field"
        } else {
            ONE_FIELD
        };
        return Err(past_end(parser, found, rule));
    }
    check_header(parser, found)
}

fn check_header(parser: &Parser, found: &[u8]) -> Result<(), Error> {
    let is_digit = found.first().is_some_and(u8::is_ascii_digit);
    match (parser.after_blank, is_digit) {
        (true, true) => Ok(()),
        (true, false) => Err(no_number(parser, found)),
        (false, true) => check_later_digit(parser, found),
        (false, false) => check_end_of_number(parser, found),
    }
}

fn no_number(parser: &Parser, found: &[u8]) -> Error {
    let expected = match parser.header_numbers().get(parser.header.begun) {
        Some(number) => format!("the number of {}", number.name()),
        None => "a line end".to_owned(),
    };
    unexpected(parser.in_field(parser.column), &expected, found, None)
}

fn check_later_digit(parser: &Parser, found: &[u8]) -> Result<(), Error> {
    let header = &parser.header;
    let last = header.begun.saturating_sub(1);
    if header.numbers[last] != 0 {
        return Ok(());
    }
    if last == 1 && header.is_zeros() && parser.rules.framing().goes_on_after_terminator() {
        let rule = Some(LINE_END_MISSING);
        return Err(unexpected(parser.here(), "a line end", found, rule));
    }
    let name = parser.header_numbers()[last].name();
    let message = format!("the number of {name} has a leading zero");
    Err(Error::input(parser.in_field(header.starts[last]), message))
}

fn check_end_of_number(parser: &Parser, found: &[u8]) -> Result<(), Error> {
    let header = &parser.header;
    let numbers = parser.header_numbers();
    // A first number of 0 passes too, until the second shows that this is no `0 0`.
    let may_be_terminator = parser.rules.framing().meaning(header.numbers) == Meaning::Terminator;
    let position = if may_be_terminator {
        parser.here()
    } else {
        for (at, &number) in numbers.iter().enumerate().take(header.begun) {
            let position = parser.in_field(header.starts[at]);
            check_side(parser, position, number, header.numbers[at])?;
        }
        parser.in_field(parser.column)
    };
    let is_last_number = header.begun == numbers.len();
    match found {
        b"\n" if is_last_number => Ok(()),
        _ if is_last_number => Err(unexpected(position, "a line end", found, None)),
        b" " => Ok(()),
        _ => Err(unexpected(position, "one space", found, None)),
    }
}

/// A bare grid's sides are checked when they show: the columns after the first row, and the rows at the end.
fn check_bare(parser: &Parser, found: &[u8]) -> Result<(), Error> {
    let rows = parser.bookmark.field.rows_read;
    match found {
        b"" if parser.column == 1 => check_end(parser),
        b"\n" if rows == 0 && !parser.after_blank => check_bare_columns(parser),
        _ => check_row(parser, found),
    }
}

fn check_row(parser: &Parser, found: &[u8]) -> Result<(), Error> {
    let format = parser.rules.format;
    let columns = parser.bookmark.field.columns;
    let is_cell = found.first().is_some_and(|&byte| format.is_cell(byte));
    let is_full = columns > 0 && parser.row.len() == columns;
    let due_spacer = format.spacer.filter(|_| !parser.after_blank);
    let expected = match due_spacer {
        _ if is_full && found == b"\n" => return Ok(()),
        _ if is_full => "a line end".to_owned(),
        Some(spacer) if found == [spacer] => return Ok(()),
        Some(_) => "one space".to_owned(),
        None if is_cell => return Ok(()),
        None => {
            let marked = quote(&[format.marked]);
            let empty = quote(&[format.empty]);
            format!("a cell, {marked} or {empty}")
        }
    };
    let source = if format.is_bare() {
        "first row"
    } else {
        "header"
    };
    let length_rule = format!("the {source} gives each row a length of {columns}");
    let is_ragged = found == b"\n" || (is_full && is_cell);
    // Until a bare grid's first row has ended, `columns` is only the most that it may have.
    let is_length_known = !parser.is_learning_width();
    let is_digit = found.first().is_some_and(u8::is_ascii_digit);
    let rule = if is_digit && parser.may_be_at_fused_header() {
        Some(LINE_END_MISSING)
    } else {
        (is_ragged && is_length_known).then_some(length_rule.as_str())
    };
    Err(unexpected(
        parser.in_row(parser.column),
        &expected,
        found,
        rule,
    ))
}
