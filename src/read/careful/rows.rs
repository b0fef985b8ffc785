//! The careful reader inside a field.

use super::{CarefulReader, State, fault};
use crate::error::{Error, Position};
use crate::format::MAX_COLUMNS;
use crate::kernel::WORD;
use crate::read::batch::Batch;
use crate::read::token::{Spacing, Token};

impl CarefulReader {
    /// Takes the cells and blanks ahead that can end nothing and break no rule. Returns their bytes.
    #[inline(always)]
    pub(super) fn read_cells(&mut self, text: &[u8]) -> usize {
        let (mut at, columns) = (0, self.progress.field.columns);
        while self.row.len() < columns && !self.is_past_flattened_line() {
            let most = WORD.min(columns - self.row.len());
            let stretch = self
                .classes
                .scan(&text[at..], most, self.spacing(), self.after_blank);
            (at, self.after_blank) = (at + stretch.bytes, stretch.after_blank);
            self.cells_apart += stretch.cells_apart;
            self.column += stretch.characters as u64;
            if stretch.cells > 0 {
                self.row.push(stretch.marks, stretch.cells);
                self.last_text_line = self.line();
            }
            if stretch.cells < most {
                break;
            }
        }
        at
    }

    /// On one line, blanks part the rows or, if the clean layout has them between cells, the cells.
    #[inline(always)]
    fn spacing(&self) -> Spacing {
        match (self.is_flattened, self.rules.format.separator) {
            (false, _) => Spacing::Any,
            (true, None) => Spacing::NoBlanks,
            (true, Some(_)) => Spacing::CellsApart,
        }
    }

    /// Takes a character that [`Self::read_cells`] did not.
    #[cold]
    pub(super) fn read_cell(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (format, cells) = (self.rules.format, self.row.len());
        if !format.is_cell(bytes[0]) {
            return Err(fault::no_cell(
                self.in_row(self.column),
                bytes,
                format,
                &self.progress,
                cells,
            ));
        }
        if self.spacing() == Spacing::CellsApart && !self.after_blank {
            return Err(fault::joined_cells(self.in_row(self.column)));
        }
        if cells == self.progress.field.columns {
            self.state = State::LongRow {
                column: self.column,
                cells: cells as u64 + 1,
            };
        } else {
            self.row.push(u64::from(bytes[0] == format.marked), 1);
            self.cells_apart += usize::from(self.after_blank);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn end_row(&mut self, batch: &mut Batch) -> Result<(), Error> {
        let cells = self.row.len();
        if cells == self.progress.field.columns {
            // The bit past the last cell is the line end's 0.
            self.progress.bits(batch).append(&self.row, cells + 1);
            self.progress.count_rows(1, batch);
            self.row.truncate(0);
            self.cells_apart = 0;
        } else if cells > 0 && self.spacing() != Spacing::CellsApart {
            return Err(fault::row_length(
                self.in_row(self.column),
                self.rules.format,
                self.progress.field,
                cells as u64,
            ));
        }
        Ok(())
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
        let is_cell = token == Token::Text && self.rules.format.is_cell(bytes[0]);
        if ends_word || token == Token::Text && !is_cell || cells > MAX_COLUMNS {
            return Err(fault::row_length(
                self.in_row(column),
                self.rules.format,
                self.progress.field,
                cells,
            ));
        }
        self.state = State::LongRow {
            column,
            cells: cells + u64::from(is_cell),
        };
        Ok(())
    }

    pub(super) fn in_row(&self, column: u64) -> Position {
        self.progress
            .in_field(Position::new(self.line(), column))
            .in_row(self.progress.field.rows_read + 1)
    }
}
