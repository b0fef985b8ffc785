//! The careful reader between fields.

use super::telling::told_by;
use super::{AtTerminator, CarefulReader, State, fault};
use crate::error::{Error, Position, QUOTED_BYTES};
use crate::text::Progress;
use crate::text::format::{Format, MAX_COLUMNS, MAX_ROWS};
use crate::text::token::Token;

/// Enough to see whether a message cuts the line short.
const KEPT_BYTES: usize = QUOTED_BYTES + 4;

/// As much of a header as has been read.
#[derive(Default)]
pub struct Header {
    /// How many of the two sides have begun.
    numbers: usize,
    sides: [u64; 2],
    column: u64,
    /// Its first characters, for a message.
    text: Vec<u8>,
}

impl Header {
    pub fn is_empty(&self) -> bool {
        self.numbers == 0
    }

    pub fn is_quoting(&self) -> bool {
        (1..KEPT_BYTES).contains(&self.text.len())
    }

    #[inline(always)]
    fn quote(&mut self, bytes: &[u8]) {
        if self.text.len() < KEPT_BYTES {
            bytes.iter().for_each(|&byte| self.text.push(byte));
        }
    }
}

impl CarefulReader {
    #[inline(always)]
    pub(super) fn read_header(&mut self, token: Token, bytes: &[u8]) -> Result<(), Error> {
        match (token, self.header.numbers) {
            (Token::Blank | Token::LineEnd, 0) => {}
            (Token::LineEnd, 1) => return Err(self.no_header(self.header.column)),
            (Token::LineEnd, _) => self.end_header()?,
            (Token::Blank, 2) if self.is_flattened() => self.end_header()?,
            (Token::Blank, _) => self.header.quote(bytes),
            (Token::Text, 2) if self.after_blank => self.read_third_word(bytes)?,
            (Token::Text, _) if bytes[0].is_ascii_digit() => self.read_digit(bytes[0])?,
            (Token::Text, _) => self.give_up_header(bytes),
        }
        Ok(())
    }

    #[inline(always)]
    fn read_digit(&mut self, digit: u8) -> Result<(), Error> {
        let header = &mut self.header;
        if header.numbers == 0 {
            (header.column, header.sides) = (self.column, [0; 2]);
        }
        header.numbers += usize::from(self.after_blank || header.numbers == 0);
        header.quote(&[digit]);
        let (side, is_rows) = (&mut header.sides[header.numbers - 1], header.numbers == 1);
        *side = *side * 10 + u64::from(digit - b'0');
        if *side > if is_rows { MAX_ROWS } else { MAX_COLUMNS } {
            return Err(fault::side_too_long(self.header_position(), is_rows));
        }
        Ok(())
    }

    #[cold]
    fn read_third_word(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let is_zeros = self.header.sides == [0; 2];
        let is_cell =
            self.is_cell(bytes[0]) || self.format.or(told_by(bytes[0])).is_some_and(|format| format.is_cell(bytes[0]));
        if is_zeros && self.has_terminator() && self.at_terminator != AtTerminator::BeginNextFile {
            self.end_header()?;
            self.state = State::Done { ignored_line: Some(self.line) };
        } else if self.fields == 0 && is_cell && !is_zeros {
            self.update_table(true);
            self.end_header()?;
            self.read_cell(bytes)?;
        } else {
            self.give_up_header(bytes);
        }
        Ok(())
    }

    fn end_header(&mut self) -> Result<(), Error> {
        self.state = match self.header.sides {
            [0, 0] if self.has_terminator() => self.end_file(),
            sides @ ([0, _] | [_, 0]) => {
                return Err(fault::zero_side(self.header_position(), sides, self.format, self.fields > 0));
            }
            [rows, columns] => self.begin_field(rows, columns as usize),
        };
        self.header.numbers = 0;
        self.header.text.clear();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn begin_field(&mut self, rows: u64, columns: usize) -> State {
        self.field = Progress { number: self.field.number + 1, rows, columns, rows_read: 0 };
        self.fields += 1;
        State::Row
    }

    fn end_file(&mut self) -> State {
        if self.format.is_none() {
            self.format = Some(Format::MINESWEEPER);
            self.update_table(self.is_flattened());
        }
        self.field.number = 0;
        match self.at_terminator {
            AtTerminator::LookFurther => State::Terminated,
            AtTerminator::Stop => State::Done { ignored_line: None },
            AtTerminator::BeginNextFile => State::Header,
        }
    }

    fn has_terminator(&self) -> bool {
        self.format.is_none_or(|format| format.terminated)
    }

    #[cold]
    fn give_up_header(&mut self, bytes: &[u8]) {
        self.header.quote(bytes);
        self.state = State::NoHeader { column: self.column };
    }

    #[cold]
    pub(super) fn read_no_header(&mut self, column: u64, token: Token, bytes: &[u8]) -> Result<(), Error> {
        if token == Token::LineEnd || !self.header.is_quoting() {
            return Err(self.no_header(column));
        }
        self.header.quote(bytes);
        Ok(())
    }

    #[cold]
    fn no_header(&self, column: u64) -> Error {
        let previous = (self.field.number > 0).then_some(self.field.number);
        fault::no_header(Position::new(self.line, column), &self.header.text, self.format, previous)
    }

    fn header_position(&self) -> Position {
        Position::new(self.line, self.header.column).in_field(self.field.number + 1)
    }
}
