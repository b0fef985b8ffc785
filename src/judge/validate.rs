//! Holds an input to the exact clean layout and the judge's limits.

use std::io::Read;

use super::lookahead::Lookahead;
use crate::error::{Error, ErrorKind, Position, quote, quote_first};
use crate::kernel::bits::Bits;
use crate::kernel::{GROUP, Kernel};
use crate::text::batch::Batch;
use crate::text::format::Format;
use crate::text::layout::Layout;
use crate::text::pack::Packer;
use crate::text::{AtTerminator, Parser, TELLING_BYTES};

/// More than any header within the limits, and the character after it.
const HEADER_BYTES: usize = 64;

/// Accepts only what the judge could give: the exact clean layout, within its limits.
///
/// With `None` for a format, it is told from the input.
///
/// ```
/// use nearcount::{Format, judge::validate};
///
/// let error = validate(&b"1 2\r\n*.\r\n0 0\r\n"[..], Format::MINESWEEPER).unwrap_err();
/// assert_eq!(error.to_string(), r"1:4: field 1: expected a line end, found '\r' (lines end in LF alone)");
/// ```
///
/// # Errors
///
/// The first fault, as an error of the kind [`ErrorKind::Input`]. Any other kind means that the
/// input could not be judged.
pub fn validate(input: impl Read, format: impl Into<Option<Format>>) -> Result<(), Error> {
    let mut input = Lookahead::new(input);
    let format = format.into().map_or_else(|| tell_format(&mut input), Ok)?;
    validate_as(input, format)
}

fn validate_as(mut input: Lookahead<impl Read>, format: Format) -> Result<(), Error> {
    let (kernel, layout) = (Kernel::default(), Layout::clean(format));
    let (mut packer, mut bits) = (Packer::new(layout), Bits::default());
    let mut line = 1;
    for field in 1.. {
        let (text, start) = (input.peek(HEADER_BYTES)?, Position::new(line, 1));
        if format.terminated && text.starts_with(b"0 0") {
            expect(text, 3, b'\n', "a line end", start)?;
            return expect_end(&text[4..], Position::new(line + 1, 1), "nothing follows '0 0'");
        }
        if format.terminated && text.is_empty() {
            return Err(unexpected(start, "a header or the closing '0 0'", text, None));
        }
        if field > 1 && (format.single_field || text.is_empty()) && !format.terminated {
            return expect_end(text, start, "the judge allows only one field");
        }
        let (rows, columns, header_len) = read_header(text, format, start.in_field(field))?;
        input.skip(header_len);

        let len = rows * layout.row_len(columns);
        let body = input.peek(len + GROUP)?;
        bits.truncate(0);
        let words = bits.grow(len);
        if body.len() < len || !packer.pack(kernel, body, (rows, columns), words, 0) {
            return Err(fault_in_rows(body, format, columns, start.in_field(field)));
        }
        input.skip(len);
        line += 1 + rows as u64;
    }
    Ok(())
}

fn tell_format(input: &mut Lookahead<impl Read>) -> Result<Format, Error> {
    let (mut parser, mut batch) = (Parser::new(None, AtTerminator::Stop, Kernel::SCALAR), Batch::default());
    let mut fed = 0;
    while parser.format().is_none() && !parser.is_done() && fed < 2 * TELLING_BYTES {
        let block = &input.peek(2 * fed + 1)?[fed..];
        fed += block.len();
        match parser.feed(block, &mut batch) {
            // Dots with no `0 0` are in doubt only if they could be valid: as one field, or a long file.
            Err(error)
                if error.kind() == ErrorKind::UnknownFormat && (fed > TELLING_BYTES || is_adjacent_count(input)?) =>
            {
                return Err(error);
            }
            Err(_) => break,
            Ok(()) => {}
        }
    }
    // An input that is broken or blank before its format shows is invalid in all of them.
    Ok(parser.format().unwrap_or(Format::MINESWEEPER))
}

fn is_adjacent_count(whole_input: &mut Lookahead<impl Read>) -> Result<bool, Error> {
    Ok(validate_as(Lookahead::new(whole_input.peek(0)?), Format::ADJACENT_COUNT).is_ok())
}

/// Returns the rows, the columns and the header's length.
fn read_header(text: &[u8], format: Format, start: Position) -> Result<(usize, usize, usize), Error> {
    let mut at = 0;
    let mut read_side = |name: &str, follower: u8, follower_name: &str| {
        let digits =
            &text[at..][..text[at..].iter().take(HEADER_BYTES / 4).take_while(|byte| byte.is_ascii_digit()).count()];
        let side = digits.iter().fold(0, |side, digit| side * 10 + u64::from(digit - b'0'));
        let here = Position { column: at as u64 + 1, ..start };
        match digits {
            [] => return Err(unexpected(here, &format!("the number of {name}"), &text[at..], None)),
            [b'0', _, ..] => return Err(Error::input(here, format!("the number of {name} has a leading zero"))),
            _ if !(1..=format.judge_side).contains(&side) => {
                let (limit, cut) = (format.judge_side, if digits.len() == HEADER_BYTES / 4 { "..." } else { "" });
                return Err(Error::input(here, format!("the judge's limit is 1 to {limit} {name}, found {side}{cut}")));
            }
            _ => at += digits.len() + 1,
        }
        expect(text, at - 1, follower, follower_name, start).map(|()| side as usize)
    };
    Ok((read_side("rows", b' ', "one space")?, read_side("columns", b'\n', "a line end")?, at))
}

/// Finds the byte that the kernel objected to, in the rows under the header at `header`.
fn fault_in_rows(body: &[u8], format: Format, columns: usize, header: Position) -> Error {
    let row_len = Layout::clean(format).row_len(columns);
    let wanted = |at: usize| match format.separator {
        _ if at % row_len == row_len - 1 => Some(b'\n'),
        separator => separator.filter(|_| at % 2 == 1),
    };
    let fits = |&(at, &byte): &(usize, &u8)| wanted(at).map_or(format.is_cell(byte), |wanted| byte == wanted);
    let at = body.iter().enumerate().take_while(fits).count();
    let row = (at / row_len) as u64 + 1;
    let position = Position { line: header.line + row, column: (at % row_len) as u64 + 1, ..header }.in_row(row);
    let expected = match wanted(at) {
        Some(b'\n') => "a line end".to_owned(),
        Some(_) => "one space".to_owned(),
        None => format!("a cell, {} or {}", quote(&[format.marked]), quote(&[format.empty])),
    };
    let is_ragged =
        body.get(at).is_some_and(|&byte| byte == b'\n' || wanted(at) == Some(b'\n') && format.is_cell(byte));
    unexpected(
        position,
        &expected,
        &body[at..],
        is_ragged.then_some(&format!("the header gives each row a length of {columns}")),
    )
}

fn expect(line: &[u8], at: usize, wanted: u8, name: &str, start: Position) -> Result<(), Error> {
    if line.get(at) == Some(&wanted) {
        return Ok(());
    }
    Err(unexpected(Position { column: at as u64 + 1, ..start }, name, &line[at..], None))
}

fn expect_end(text: &[u8], position: Position, rule: &str) -> Result<(), Error> {
    if text.is_empty() { Ok(()) } else { Err(unexpected(position, "the end of the file", text, Some(rule))) }
}

fn unexpected(position: Position, expected: &str, found: &[u8], rule: Option<&str>) -> Error {
    let rule = match found {
        [b'\r', ..] => Some("lines end in LF alone"),
        [b'\n', ..] if position.column == 1 => Some("no line may be empty"),
        [b' ' | b'\t', ..] => Some("the layout has no spare blanks"),
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            Some("the file must be ASCII, with no byte order mark")
        }
        _ => rule,
    };
    let found = match found {
        [] => "the end of the file".to_owned(),
        [b'\n', ..] => "a line end".to_owned(),
        _ => quote_first(found),
    };
    Error::input_with_hint(position, format!("expected {expected}, found {found}"), rule)
}
