//! The careful reader between fields.

use super::{CarefulReader, State, fault};
use crate::error::{Error, Position, QUOTED_BYTES};
use crate::format::{MAX_COLUMNS, MAX_ROWS};
use crate::read::batch::Batch;
use crate::read::token::Token;

/// Enough to see whether a message cuts the line short.
const KEPT_BYTES: usize = QUOTED_BYTES + 4;

#[derive(Default)]
pub struct HeaderSoFar {
    /// How many of the two numbers have begun.
    pub begun: usize,
    pub numbers: [u64; 2],
    column: u64,
    /// Its first characters, for a message.
    text: Vec<u8>,
}

impl HeaderSoFar {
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
    /// Whether the input so far is the two numbers of `0 0`.
    pub fn has_read_only_zeros(&self) -> bool {
        self.is_in_first_header() && self.header.numbers == [0, 0]
    }

    /// Whether a cell could come next: in a row, or after the first header of a flattened input.
    pub fn expects_cell(&self) -> bool {
        self.rules.format.is_bare()
            || self.progress.is_in_field()
            || self.is_in_first_header() && self.after_blank
    }

    /// Whether there have been only blanks and line ends.
    pub fn has_read_no_text(&self) -> bool {
        self.state == State::Reading && self.progress.fields == 0 && self.header.begun == 0
    }

    fn is_in_first_header(&self) -> bool {
        self.state == State::Reading && self.progress.fields == 0 && self.header.begun == 2
    }

    #[inline(always)]
    pub(super) fn read_header(
        &mut self,
        token: Token,
        bytes: &[u8],
        batch: &mut Batch,
    ) -> Result<(), Error> {
        match (token, self.header.begun) {
            (Token::Blank | Token::LineEnd, 0) => {}
            (Token::Text, 0) if self.progress.fields > 0 && self.rules.allows_one_field_only() => {
                return Err(fault::after_single(self.here(), bytes));
            }
            (Token::LineEnd, 1) => return Err(self.no_header(self.header.column)),
            (Token::LineEnd, _) => self.end_header(batch)?,
            (Token::Blank, 2) if self.is_flattened => self.end_header(batch)?,
            (Token::Blank, _) => self.header.quote(bytes),
            (Token::Text, 2) if self.after_blank => self.read_third_word(bytes, batch)?,
            (Token::Text, _) if bytes[0].is_ascii_digit() => self.read_digit(bytes[0])?,
            (Token::Text, _) => self.give_up_header(bytes),
        }
        Ok(())
    }

    #[inline(always)]
    fn read_digit(&mut self, digit: u8) -> Result<(), Error> {
        let header = &mut self.header;
        if header.begun == 0 {
            (header.column, header.numbers) = (self.column, [0; 2]);
        }
        header.begun += usize::from(self.after_blank || header.begun == 0);
        header.quote(&[digit]);
        let (side, is_rows) = (
            &mut header.numbers[header.begun - 1],
            self.rules.format.in_order([true, false])[header.begun - 1],
        );
        *side = *side * 10 + u64::from(digit - b'0');
        if *side > if is_rows { MAX_ROWS } else { MAX_COLUMNS } {
            return Err(fault::side_too_long(self.header_position(), is_rows));
        }
        Ok(())
    }

    #[cold]
    fn read_third_word(&mut self, bytes: &[u8], batch: &mut Batch) -> Result<(), Error> {
        let (is_zeros, format) = (self.header.numbers == [0; 2], self.rules.format);
        if is_zeros && format.has_terminator() && !self.rules.is_concatenated {
            self.end_header(batch)?;
            self.state = State::Done {
                ignored_line: Some(self.line()),
            };
        } else if self.progress.fields == 0 && format.is_cell(bytes[0]) && !is_zeros {
            self.is_flattened = true;
            self.end_header(batch)?;
            self.read_cell(bytes)?;
        } else {
            self.give_up_header(bytes);
        }
        Ok(())
    }

    #[inline(always)]
    fn end_header(&mut self, batch: &mut Batch) -> Result<(), Error> {
        match self.header.numbers {
            [0, 0] if self.rules.format.has_terminator() => self.end_file(batch),
            numbers @ ([0, _] | [_, 0]) => {
                let follows_a_field = self.progress.fields > 0;
                return Err(fault::zero_side(
                    self.header_position(),
                    numbers,
                    self.rules.format,
                    follows_a_field,
                ));
            }
            numbers => {
                let [rows, columns] = self.rules.format.in_order(numbers);
                self.progress.begin_field(rows, columns as usize);
            }
        }
        self.header.begun = 0;
        self.header.text.clear();
        Ok(())
    }

    fn end_file(&mut self, batch: &mut Batch) {
        self.progress.end_file(batch);
        if !self.rules.is_concatenated {
            self.state = if self.rules.is_interactive {
                State::Done { ignored_line: None }
            } else {
                State::Terminated
            };
        }
    }

    #[cold]
    fn give_up_header(&mut self, bytes: &[u8]) {
        self.header.quote(bytes);
        self.state = State::NoHeader {
            column: self.column,
        };
    }

    #[cold]
    pub(super) fn read_no_header(
        &mut self,
        column: u64,
        token: Token,
        bytes: &[u8],
    ) -> Result<(), Error> {
        if token == Token::LineEnd || !self.header.is_quoting() {
            return Err(self.no_header(column));
        }
        self.header.quote(bytes);
        Ok(())
    }

    #[cold]
    fn no_header(&self, column: u64) -> Error {
        let previous = Some(self.progress.title()).filter(|&title| title > 0);
        fault::no_header(
            Position::new(self.line(), column),
            &self.header.text,
            self.rules.format,
            previous,
        )
    }

    fn header_position(&self) -> Position {
        self.progress
            .in_field(Position::new(self.line(), self.header.column))
    }
}
