//! The careful reader in a grid with no header. Nothing vouches for the sides, so what could be misread is refused.

use super::{CarefulReader, fault};
use crate::error::{Error, Position};
use crate::format::MAX_COLUMNS;
use crate::read::batch::Batch;
use crate::read::token::Token;

impl CarefulReader {
    /// Whether the first row, which gives the width, has yet to end.
    pub(super) fn is_learning_width(&self) -> bool {
        self.rules.format.is_bare() && self.progress.field.rows_read == 0
    }

    pub(super) fn read_bare(
        &mut self,
        token: Token,
        bytes: &[u8],
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let (cells, most_rows) = (self.row.len(), self.rules.limits().rows[1]);
        match token {
            Token::Blank => Ok(()),
            Token::Text if self.progress.fields == 0 => {
                self.progress.begin_field(most_rows, MAX_COLUMNS as usize);
                self.read_cell(bytes)
            }
            Token::Text if !self.progress.is_in_field() => {
                Err(fault::too_many_rows(self.here(), most_rows))
            }
            Token::Text => match self.gap.filter(|_| self.rules.format.is_cell(bytes[0])) {
                Some(line) => Err(fault::gap_between_rows(Position::new(line, 1))),
                None => self.read_cell(bytes),
            },
            Token::LineEnd if cells == 0 => {
                self.gap = self.gap.or((self.progress.fields > 0).then(|| self.line()));
                Ok(())
            }
            Token::LineEnd if self.cells_apart > 1 && self.cells_apart < cells => {
                Err(fault::mixed_spacing(self.in_row(1)))
            }
            Token::LineEnd => {
                if self.is_learning_width() {
                    self.progress.field.columns = cells;
                }
                self.end_row(batch)
            }
        }
    }
}
