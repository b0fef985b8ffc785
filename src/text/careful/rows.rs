//! The careful reader inside a field.

use super::{CarefulReader, State, fault};
use crate::error::{Error, Position};
use crate::kernel::WORD;
use crate::text::bander::Bander;
use crate::text::batch::Batch;
use crate::text::format::MAX_COLUMNS;
use crate::text::token::{Stretch, Token, Words};

impl CarefulReader {
    /// Takes the cells and blanks ahead that can end nothing and break no rule. Returns their bytes.
    #[inline(always)]
    pub(super) fn read_cells(&mut self, text: &[u8]) -> Result<usize, Error> {
        let mut at = 0;
        while self.row.len() < self.field.columns && !self.is_past_flattened_line() {
            let most = WORD.min(self.field.columns - self.row.len());
            let Stretch { marks, cells, bytes, extra_bytes, after_blank } =
                self.table.scan(&text[at..], most, self.after_blank);
            (at, self.column, self.after_blank) = (at + bytes, self.column + (bytes - extra_bytes) as u64, after_blank);
            if cells > 0 {
                self.row.push(marks, cells);
                self.last_text_line = self.line;
            }
            if cells < most {
                break;
            }
        }
        self.count_undecided(at).map(|()| at)
    }

    /// Takes a character that [`Self::read_cells`] would not: it tells the format, or is a fault.
    #[cold]
    pub(super) fn read_cell(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let byte = bytes[0];
        self.learn_from(byte);
        if !self.is_cell(byte) {
            return Err(fault::no_cell(
                self.in_row(self.column),
                bytes,
                self.format,
                self.dots.is_some(),
                self.field,
                self.row.len(),
            ));
        }
        if self.words == Words::AreCells && !self.after_blank {
            return Err(fault::joined_cells(self.in_row(self.column)));
        }
        if self.row.len() == self.field.columns {
            self.state = State::LongRow { column: self.column, cells: self.row.len() as u64 + 1 };
        } else {
            self.row.push(u64::from(self.format.is_some_and(|format| byte == format.marked)), 1);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn end_row(&mut self, bander: &mut Bander, batch: &mut Batch) -> Result<(), Error> {
        let cells = self.row.len();
        if cells == self.field.columns {
            // The bit past the last cell is the line end's 0.
            bander.bits(self.field, batch).take_from(&mut self.row, cells + 1);
            self.count_rows(1);
            bander.count_rows(1, self.field.rows_read == self.field.rows, batch);
        } else if cells > 0 && self.words != Words::AreCells {
            return Err(fault::row_length(self.in_row(self.column), self.field, cells as u64));
        }
        Ok(())
    }

    pub(super) fn count_rows(&mut self, rows: u64) {
        self.field.rows_read += rows;
        if self.field.rows_read == self.field.rows {
            self.state = State::Header;
        }
    }

    #[cold]
    pub(super) fn read_long_row(
        &mut self,
        column: u64,
        cells: u64,
        token: Token,
        ends_word: bool,
        bytes: &[u8],
    ) -> Result<(), Error> {
        if token == Token::Text {
            self.learn_from(bytes[0]);
        }
        let is_cell = token == Token::Text && self.is_cell(bytes[0]);
        if ends_word || token == Token::Text && !is_cell || cells > MAX_COLUMNS {
            return Err(fault::row_length(self.in_row(column), self.field, cells));
        }
        self.state = State::LongRow { column, cells: cells + u64::from(is_cell) };
        Ok(())
    }

    fn in_row(&self, column: u64) -> Position {
        Position::new(self.line, column).in_field(self.field.number).in_row(self.field.rows_read + 1)
    }
}
