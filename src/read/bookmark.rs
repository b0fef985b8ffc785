//! How far reading has come, in a form that the quick and the careful reader both carry on from.
//!
//! A row cannot be answered before the one below it is read. So at the end of a batch the last row
//! is held back, and it opens the next band, with the row above it for context.

use crate::error::Position;
use crate::kernel::WORD;
use crate::kernel::bits::Bits;
use crate::kernel::count::margin;
use crate::read::batch::{Batch, Piece, Place};

/// The last field that has begun.
#[derive(Clone, Copy, Default)]
pub struct Field {
    pub rows: u64,
    pub columns: usize,
    pub rows_read: u64,
}

impl Field {
    #[inline(always)]
    pub fn rows_left(self) -> u64 {
        self.rows - self.rows_read
    }
}

#[derive(Default)]
pub struct Progress {
    /// The lines that have ended.
    pub lines: u64,
    /// The fields that have begun, and how many of them came before the last `0 0`, if there was one.
    pub fields: u64,
    pub file_start: Option<u64>,
    pub field: Field,
    /// The first word and the rows of the band that is being read, once it has a place in the batch.
    band: Option<(usize, usize)>,
    /// The row that was held back, after a margin that ends with the row above it.
    held: Bits,
}

impl Progress {
    /// Somewhere in a field of unknown height. Zeros stand for the rows before.
    pub fn inside_field(columns: usize) -> Self {
        let mut progress = Self {
            field: Field {
                rows: u64::MAX,
                columns,
                rows_read: 1,
            },
            ..Self::default()
        };
        progress.held.grow(progress.held_len());
        progress
    }

    #[inline(always)]
    pub fn is_in_field(&self) -> bool {
        self.field.rows_left() > 0
    }

    /// The number in the title of the last field that has begun.
    pub fn title(&self) -> u64 {
        self.fields - self.file_start.unwrap_or(0)
    }

    /// Adds the field that is open, or else the next one.
    pub fn in_field(&self, position: Position) -> Position {
        position.in_field(self.place())
    }

    pub fn in_last_field(&self, position: Position) -> Position {
        position.in_field(Place {
            field: self.fields,
            title: self.title(),
            rows_before: 0,
        })
    }

    /// Where the first rows of the next batch stand.
    pub fn place(&self) -> Place {
        let (next, rows_read) = if self.is_in_field() {
            (0, self.field.rows_read)
        } else {
            (1, 0)
        };
        Place {
            field: self.fields + next,
            title: self.title() + next,
            rows_before: rows_read.saturating_sub(1),
        }
    }

    #[inline(always)]
    pub fn begin_field(&mut self, rows: u64, columns: usize) {
        self.field = Field {
            rows,
            columns,
            rows_read: 0,
        };
        self.fields += 1;
    }

    pub fn end_file(&mut self, batch: &mut Batch) {
        self.file_start = Some(self.fields);
        batch.pieces.push(Piece::FileEnd);
    }

    /// The bits to append the field's next rows to.
    #[inline(always)]
    pub fn bits<'a>(&mut self, batch: &'a mut Batch) -> &'a mut Bits {
        if self.band.is_none() {
            let first = batch.bits.len().div_ceil(WORD);
            let holds_a_row = self.field.rows_read > 0;
            batch.bits.grow_words(self.margin());
            if holds_a_row {
                batch.bits.grow(self.field.columns + 1);
                batch.bits.overlay(first, &self.held);
            }
            self.band = Some((first + self.margin(), usize::from(holds_a_row)));
        }
        &mut batch.bits
    }

    /// Takes note of rows that were appended.
    #[inline(always)]
    pub fn count_rows(&mut self, count: usize, batch: &mut Batch) {
        self.field.rows_read += count as u64;
        self.band = self.band.map(|(start, rows)| (start, rows + count));
        if !self.is_in_field() {
            self.end_field(batch);
        }
    }

    /// Ends the field after the rows that have been read.
    #[inline(always)]
    pub fn end_field(&mut self, batch: &mut Batch) {
        self.bits(batch).grow_words(self.margin());
        self.field.rows = self.field.rows_read;
        batch
            .pieces
            .extend(self.band.take().map(|(start, rows)| Piece::Band {
                start,
                rows,
                columns: self.field.columns,
            }));
    }

    /// Drops a faulty field's rows.
    pub fn abandon_field(&mut self) {
        (self.field.rows, self.band) = (self.field.rows_read, None);
    }

    /// Ends the batch with all the rows that can be answered.
    pub fn cut(&mut self, batch: &mut Batch) {
        let Some((start, rows @ 1..)) = self.band.take() else {
            return;
        };
        self.held.copy_end_of(&batch.bits, self.held_len());
        if rows > 1 {
            batch.pieces.push(Piece::Band {
                start,
                rows: rows - 1,
                columns: self.field.columns,
            });
            batch.unfinished_height = Some(self.field.rows);
        }
    }

    /// Goes on from the end of a right guess, which packed `batch` and came this far.
    pub fn adopt(&mut self, guess: Self, leading_rows: u64, batch: &mut Batch) {
        if leading_rows > 0 {
            batch.bits.overlay(0, &self.held);
            self.field.rows_read += leading_rows;
        }
        if guess.fields > 0 {
            self.field = guess.field;
        }
        self.file_start = guess
            .file_start
            .map(|fields| self.fields + fields)
            .or(self.file_start);
        (self.lines, self.fields, self.band) = (
            self.lines + guess.lines,
            self.fields + guess.fields,
            guess.band,
        );
        // The guess could not know that its last row was also the field's.
        if self.band.is_some() && !self.is_in_field() {
            self.end_field(batch);
        }
    }

    #[inline(always)]
    fn margin(&self) -> usize {
        margin(self.field.columns + 1)
    }

    fn held_len(&self) -> usize {
        self.margin() * WORD + self.field.columns + 1
    }
}
