//! Cuts a field that spans blocks into bands.
//!
//! A row cannot be answered before the one below it is read. So at the end of a block the last row
//! is held back, and it opens the next band, with the row above it for context.

use super::Progress;
use super::batch::{Band, Batch, Marks, Piece};
use crate::kernel::WORD;
use crate::kernel::bits::Bits;
use crate::kernel::window::margin;

#[derive(Default)]
pub struct Bander {
    field: Progress,
    /// Where the open band starts in the current batch, once it has a place there.
    start: Option<usize>,
    /// Rows that were read and are in no band yet. Zero between fields.
    rows: usize,
    is_top: bool,
    /// The row that was held back, and the words before it.
    held: Bits,
}

impl Bander {
    /// The bits to append this field's next rows to.
    #[inline(always)]
    pub fn bits<'a>(&mut self, field: Progress, batch: &'a mut Batch) -> &'a mut Bits {
        if self.start.is_none() {
            if self.rows == 0 {
                (self.field, self.is_top) = (field, true);
                batch.bits.grow_words(margin(self.pitch()));
            } else {
                batch.bits.extend(&self.held, 0, self.held.len());
            }
            self.start = Some((batch.bits.len() - self.rows * self.pitch()) / WORD);
        }
        &mut batch.bits
    }

    /// Takes note of rows that were appended.
    #[inline(always)]
    pub fn count_rows(&mut self, rows: usize, end_field: bool, batch: &mut Batch) {
        self.rows += rows;
        if end_field && let Some(start) = self.start.take() {
            batch.bits.grow_words(margin(self.pitch()));
            self.push_band(start, self.rows, batch);
        }
    }

    /// Ends the batch with all the rows that can be answered.
    pub fn cut(&mut self, batch: &mut Batch) {
        let Some(start) = self.start.take().filter(|_| self.rows > 0) else { return };
        let kept = margin(self.pitch()) * WORD + self.pitch();
        self.held.truncate(0);
        self.held.extend(&batch.bits, batch.bits.len() - kept, kept);
        if self.rows > 1 {
            self.push_band(start, self.rows - 1, batch);
        }
    }

    fn push_band(&mut self, start: usize, rows: usize, batch: &mut Batch) {
        let marks = if self.is_top { Marks::Top(start) } else { Marks::Rest(start) };
        let band = Band { marks, field: self.field.number, rows: rows as u32, columns: self.field.columns as u32 };
        batch.pieces.push(Piece::Band(band));
        self.rows -= rows;
        self.is_top = false;
    }

    fn pitch(&self) -> usize {
        self.field.columns + 1
    }
}
