//! What the judge allows, in any spelling: its sides, its number of fields, and its `0 0` at the end.

use super::unexpected::unexpected;
use crate::error::{Error, Position, Remedy};
use crate::format::token::{Kind, Token};
use crate::framing::Number;
use crate::read::careful::parser::{Parser, State};

pub const ONE_FIELD: &str = "the judge allows only one field";

/// Checks a token that the parser is about to take, where the layout is free.
pub fn check_token(parser: &Parser, token: Token<'_>) -> Result<(), Error> {
    let ends_first_bare_row = parser.is_learning_width() && parser.row.len() > 0;
    match token.kind {
        Kind::Text if parser.state == State::Terminated => {
            Err(after_terminator(parser, token.bytes))
        }
        Kind::LineEnd if ends_first_bare_row => check_bare_columns(parser),
        _ => Ok(()),
    }
}

/// Checks the header that the parser has just taken, where the layout is free.
pub fn check_new_field(parser: &Parser) -> Result<(), Error> {
    let header = &parser.header;
    let tally = parser.bookmark.tally;
    if tally.fields == 2 && parser.rules.judge_allows_one_field() {
        let position = parser.in_field(header.starts[0]);
        let error = Error::input(position, "a second field begins");
        return Err(error.with_hint(ONE_FIELD).with_remedy(Remedy::Concatenated));
    }
    let field = parser.bookmark.field;
    let values = parser
        .rules
        .framing()
        .in_order([field.rows, field.columns as u64]);
    for (at, &number) in parser.header_numbers().iter().enumerate() {
        check_side(
            parser,
            parser.in_field(header.starts[at]),
            number,
            values[at],
        )?;
    }
    Ok(())
}

/// Checks that the input may end here, once the parser has ended its last line.
pub fn check_end(parser: &Parser) -> Result<(), Error> {
    let tally = parser.bookmark.tally;
    if parser.rules.format.is_bare() {
        let rows = parser.bookmark.field.rows_read;
        return check_side(parser, parser.here(), Number::Rows, rows);
    }
    let is_between_fields = parser.state == State::Reading && !parser.bookmark.is_in_field();
    if is_between_fields && parser.rules.framing().lacks_terminator(tally) {
        let expected = "a header or the closing '0 0'";
        return Err(unexpected(parser.here(), expected, b"", None));
    }
    Ok(())
}

/// A bare grid's columns show when its first row ends.
pub fn check_bare_columns(parser: &Parser) -> Result<(), Error> {
    let columns = parser.row.len() as u64;
    check_side(parser, parser.in_row(1), Number::Columns, columns)
}

pub fn check_side(
    parser: &Parser,
    position: Position,
    number: Number,
    value: u64,
) -> Result<(), Error> {
    let rules = &parser.rules;
    let ([least, most], is_own) = match number {
        Number::Rows => (rules.limits().rows, rules.own_rows.is_some()),
        Number::Columns => (rules.limits().columns, rules.own_columns.is_some()),
    };
    if (least..=most).contains(&value) {
        return Ok(());
    }
    let whose = if is_own { "the" } else { "the judge's" };
    let name = number.name();
    let message = format!("{whose} limit is {least} to {most} {name}, found {value}");
    Err(Error::input(position, message))
}

pub fn after_terminator(parser: &Parser, found: &[u8]) -> Error {
    past_end(parser, found, "nothing follows '0 0'")
}

pub fn past_end(parser: &Parser, found: &[u8], rule: &str) -> Error {
    let error = unexpected(parser.here(), "the end of the file", found, Some(rule));
    let may_open_a_file = found.first().is_some_and(u8::is_ascii_digit);
    if may_open_a_file && !parser.rules.format.is_one_field() {
        return error.with_remedy(Remedy::Concatenated);
    }
    error
}
