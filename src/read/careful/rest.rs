//! The parser's part after the final `0 0`.
//!
//! Text that could hold a test is a fault there, since its answer would be lost. Any other, such as a
//! comment or a pasted answer, is ignored.

use super::fault::Fault;
use super::parser::{Parser, State};
use crate::format::Format;
use crate::format::token::{Kind, Token};

impl Parser {
    pub(super) fn take_after_terminator(&mut self, token: Token<'_>) -> Result<(), Fault> {
        match token.kind {
            Kind::Blank => {}
            Kind::LineEnd => self.end_later_line()?,
            // The strict rules have refused this text, whatever it is.
            Kind::Text if self.rules.is_strict => self.stop(),
            // A test that was added in another encoding has been decoded into nonsense.
            Kind::Text if self.is_decoded => return Err(Fault::TextAfterUtf16),
            Kind::Text => self.take_later_text(token.bytes[0])?,
        }
        Ok(())
    }

    fn take_later_text(&mut self, byte: u8) -> Result<(), Fault> {
        let line = self.line();
        self.ignored_line.get_or_insert(line);
        if byte == 0 {
            return Err(Fault::NulAfterTerminator);
        }
        match self.state {
            State::Terminated if self.header.begun == 0 && !byte.is_ascii_digit() => {
                self.take_later_cell(byte, self.column, false);
            }
            State::Terminated => self.take_in_later_header(byte)?,
            State::LaterCells {
                column,
                has_empty_cell,
            } => self.take_later_cell(byte, column, has_empty_cell),
            _ => {}
        }
        Ok(())
    }

    fn take_in_later_header(&mut self, byte: u8) -> Result<(), Fault> {
        let is_past_header = self.header.begun == 2 && self.after_blank;
        if byte.is_ascii_digit() && !is_past_header {
            if self.after_blank {
                self.header.begin_number(self.column);
            }
            self.header.push_digit(byte);
            return Ok(());
        }
        // A flattened file has cells after its header.
        let is_flattened_field = is_past_header && self.rules.format.is_cell(byte);
        if is_flattened_field && self.header.has_sides_above_zero() {
            return Err(Fault::FieldAfterTerminator);
        }
        self.header.clear();
        self.state = State::Ignoring;
        Ok(())
    }

    /// A bare grid may have another judge's cells. Digits do not count, since answers are made of them.
    fn take_later_cell(&mut self, byte: u8, column: u64, had_empty_cell: bool) {
        let format = self.rules.format;
        let is_cell = format.is_cell(byte) || Format::all_with_cell(byte).next().is_some();
        if !is_cell || byte.is_ascii_digit() {
            self.state = State::Ignoring;
            return;
        }
        self.state = State::LaterCells {
            column,
            has_empty_cell: had_empty_cell || byte == format.empty || byte == b'.',
        };
    }

    fn end_later_line(&mut self) -> Result<(), Fault> {
        // A line of nothing but marks may be an answer's.
        if let State::LaterCells {
            column,
            has_empty_cell: true,
        } = self.state
        {
            return Err(Fault::RowAfterTerminator { column });
        }
        if self.header.has_sides_above_zero() {
            return Err(Fault::FieldAfterTerminator);
        }
        self.header.clear();
        self.state = State::Terminated;
        Ok(())
    }
}
