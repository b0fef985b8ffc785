//! The parser's part where `cat` has **fused** a file's last line with the next file's header.
//!
//! ```text
//! 0 051 51      `0 0`, and then `51 51`
//! #..2 3        a last row of three cells, and then `2 3`
//! 1 0 12 3      the same, where cells are digits
//! ```

use super::fault::Fault;
use super::parser::{Parser, State};
use crate::format::token::{Kind, Token};
use crate::read::batch::Batch;

/// After a `0 0`.
impl Parser {
    /// A zero that touches the `0 0` may only pad it, so that must wait for what follows.
    pub(super) fn is_fused_to_terminator(&self, text: Token<'_>) -> bool {
        let is_terminator = self.header.begun == 2 && self.header.is_zeros();
        let may_be_padding = text.bytes == b"0" && !self.after_blank;
        is_terminator && !may_be_padding && self.rules.framing().goes_on_after_terminator()
    }

    pub(super) fn take_after_fused_terminator(
        &mut self,
        text: Token<'_>,
        batch: &mut Batch,
    ) -> Result<(), Fault> {
        // In `0 00 0`, the zero that seemed to pad one `0 0` has begun the next.
        let has_begun_next = self.header.digits > 1 && text.bytes == b"0";
        self.end_header(batch)?;
        if has_begun_next {
            self.header.begin_number(self.column - 2);
            self.header.push_digit(b'0');
            self.header.keep(b" ");
        }
        self.take(text, batch)
    }
}

/// After a field's last cell.
impl Parser {
    pub(super) fn may_be_at_fused_header(&self) -> bool {
        self.has_last_cell() && self.rules.framing().allows_fused_lines()
    }

    pub(super) fn take_after_last_cell(
        &mut self,
        text: Token<'_>,
        batch: &mut Batch,
    ) -> Result<(), Fault> {
        let format = self.rules.format;
        let byte = text.bytes[0];
        if byte.is_ascii_digit() && format.has_digit_cell() {
            // Only a whole header shows that the row has ended.
            self.state = State::PastLastCell {
                column: self.column,
                cells: self.row.len() as u64,
            };
        } else if format.is_cell(byte) {
            return self.take_cell(text);
        } else {
            self.end_fused_row(batch)?;
        }
        self.take(text, batch)
    }

    pub(super) fn take_past_last_cell(
        &mut self,
        token: Token<'_>,
        column: u64,
        cells: u64,
        batch: &mut Batch,
    ) -> Result<(), Fault> {
        let fields = self.bookmark.tally.fields;
        let is_digit = token.kind == Kind::Text && token.bytes[0].is_ascii_digit();
        let cells = cells + u64::from(is_digit);
        self.state = State::PastLastCell { column, cells };

        let outcome = self.take_in_header(token, batch);
        let has_ended_row = self.bookmark.tally.fields > fields || !self.bookmark.is_in_field();
        let is_no_header = outcome.is_err() || matches!(self.state, State::NoHeader { .. });
        if has_ended_row || !is_no_header {
            return outcome;
        }
        self.header.clear();
        if !is_digit {
            return Err(Fault::RowLength { column, cells });
        }
        self.state = State::LongRow { column, cells };
        Ok(())
    }

    pub(super) fn end_fused_row(&mut self, batch: &mut Batch) -> Result<(), Fault> {
        self.state = State::Reading;
        self.bookmark.note_fused_row();
        self.end_row(batch)
    }
}
