//! How far reading has come, in a form that the quick and the careful reader both carry on from.
//!
//! A row cannot be answered before the one below it is read. So at the end of a batch the last row
//! is held back, and it opens the next band, with the row above it for context.

use crate::framing::{Framing, Place, Tally};
use crate::kernel::WORD;
use crate::kernel::bits::Bits;
use crate::kernel::count::margin;
use crate::kernel::narrow::{Shape, Words};
use crate::read::batch::{Batch, Piece};
use crate::read::trail::Trail;

/// The field whose rows are being read. Between fields it has no rows left.
#[derive(Clone, Copy, Default)]
pub struct OpenField {
    /// A bare grid has the most rows that it may have until it ends, and the most columns until its
    /// first row does.
    pub rows: u64,
    pub columns: usize,
    pub rows_read: u64,
    /// In a bare grid, the cells that are left empty at the start of every row.
    pub indent: u64,
}

impl OpenField {
    #[inline(always)]
    pub fn rows_left(self) -> u64 {
        self.rows - self.rows_read
    }

    #[inline(always)]
    pub fn pitch(self) -> usize {
        self.columns + 1
    }
}

/// The band that the open field's rows are being appended to.
#[derive(Clone, Copy)]
struct OpenBand {
    /// Its first word among the batch's bits.
    start: usize,
    rows: usize,
}

#[derive(Default)]
pub struct Bookmark {
    /// The lines that have ended.
    pub lines: u64,
    pub tally: Tally,
    pub field: OpenField,
    pub trail: Trail,
    band: Option<OpenBand>,
    /// The row that was held back, after a margin that ends with the row above it.
    held: Bits,
}

impl Bookmark {
    /// Where a guess starts that takes its first line for a row: in a field of unknown height, after at
    /// least one row. That row is held back as usual, but as zeros, since the guess has not seen it.
    /// [`Self::adopt`] lays the true one over them.
    pub fn inside_field(columns: usize, indent: u64) -> Self {
        let field = OpenField {
            rows: u64::MAX,
            columns,
            rows_read: 1,
            indent,
        };
        let mut bookmark = Self {
            field,
            ..Self::default()
        };
        bookmark.held.grow(bookmark.held_len());
        bookmark
    }

    #[inline(always)]
    pub fn is_in_field(&self) -> bool {
        self.field.rows_left() > 0
    }

    /// Where the first rows of the next batch stand: in the open field, or else in the next one.
    pub fn place(&self, framing: Framing) -> Place {
        let last = framing.last_place(self.tally);
        if !self.is_in_field() {
            return last.fields_later(1);
        }
        // The last row that was read is held back, and has not been answered.
        let rows_before = self.field.rows_read.saturating_sub(1);
        Place {
            rows_before,
            ..last
        }
    }

    #[inline(always)]
    pub fn begin_field(&mut self, rows: u64, columns: usize) {
        self.field = OpenField {
            rows,
            columns,
            ..OpenField::default()
        };
        self.tally.fields += 1;
        self.trail.push(rows, columns, self.lines + 1);
    }

    /// Takes note of a whole field that was packed without being opened. Its rows have so many lines.
    #[inline(always)]
    pub fn count_whole_field(&mut self, rows: u64, columns: usize, lines: u64) {
        self.trail.push(rows, columns, self.lines + 1);
        self.tally.fields += 1;
        self.lines += 1 + lines;
    }

    /// Takes note of the strip that the words hold from the `first` on. So many of its lines are fused,
    /// and the last may be one of them.
    #[inline(always)]
    pub fn count_strip(&mut self, words: &Words, first: usize, fused_lines: u64, ends_line: bool) {
        let count = words.count_from(first);
        let fields_in_file = match count.file_ends {
            0 => count.fields,
            _ => words.fields_in_last_file(first),
        };
        self.tally
            .add(Tally::new(count.fields, count.file_ends, fields_in_file));
        self.lines += count.fields + count.rows + count.file_ends - fused_lines;

        let last = Shape(words.shapes[words.shapes.len() - 1]);
        let rows = last.rows_if_last() as u64;
        let last_row_line = self.lines + u64::from(!ends_line) - u64::from(last.ends_file());
        self.trail
            .push(rows, last.pitch() - 1, last_row_line - rows);
    }

    /// Takes note that the row which has just been counted has not ended its line.
    pub fn note_fused_row(&mut self) {
        self.trail.fused_line = self.lines + 1;
    }

    pub fn end_file(&mut self, batch: &mut Batch) {
        self.tally.end_file();
        batch.push_file_end();
    }

    /// The bits to append the open field's next rows to. If no band is open, this opens one, with its
    /// margin and any row that was held back.
    #[inline(always)]
    pub fn bits<'a>(&mut self, batch: &'a mut Batch) -> &'a mut Bits {
        if self.band.is_none() {
            let margin_start = batch.bits.len().div_ceil(WORD);
            batch.bits.grow_words(self.margin());
            let holds_a_row = self.field.rows_read > 0;
            if holds_a_row {
                batch.bits.grow(self.field.pitch());
                batch.bits.overlay(margin_start, &self.held);
            }
            self.band = Some(OpenBand {
                start: margin_start + self.margin(),
                rows: usize::from(holds_a_row),
            });
        }
        &mut batch.bits
    }

    /// Takes note of rows that were appended.
    #[inline(always)]
    pub fn count_rows(&mut self, count: usize, batch: &mut Batch) {
        self.field.rows_read += count as u64;
        if let Some(band) = &mut self.band {
            band.rows += count;
        }
        if !self.is_in_field() {
            self.end_field(batch);
        }
    }

    /// Ends the field after the rows that have been read.
    #[inline(always)]
    pub fn end_field(&mut self, batch: &mut Batch) {
        self.bits(batch).grow_words(self.margin());
        self.field.rows = self.field.rows_read;
        if let Some(band) = self.band.take() {
            batch.pieces.push(Piece::Band {
                start: band.start,
                rows: band.rows,
                columns: self.field.columns,
            });
        }
    }

    /// Ends a faulty field, and makes no band of the rows that it has had since the last cut.
    pub fn abandon_field(&mut self) {
        self.field.rows = self.field.rows_read;
        self.band = None;
    }

    /// Ends the batch with all the rows that can be answered, and holds the last one back.
    pub fn cut(&mut self, batch: &mut Batch) {
        let Some(band) = self.band.take() else {
            return;
        };
        if band.rows > 0 {
            self.held.copy_end_of(&batch.bits, self.held_len());
        }
        if band.rows > 1 {
            batch.pieces.push(Piece::Band {
                start: band.start,
                rows: band.rows - 1,
                columns: self.field.columns,
            });
            batch.unfinished_height = Some(self.field.rows);
        }
    }

    /// Goes on from the end of a right guess, which packed `batch`. The guess counted lines and fields
    /// from its own start, and its first `leading_rows` belong to the field that is open here.
    pub fn adopt(&mut self, guess: Self, leading_rows: u64, batch: &mut Batch) {
        if leading_rows > 0 {
            // The guess opened its batch with zeros in place of what is held here.
            batch.bits.overlay(0, &self.held);
            self.field.rows_read += leading_rows;
        }
        // A guess that met a header knows the field that it ended in.
        if guess.tally.fields > 0 {
            self.field = guess.field;
        }
        self.trail.add(&guess.trail, self.lines);
        self.lines += guess.lines;
        self.tally.add(guess.tally);
        self.band = guess.band;
        // The guess could not know that its last row was also the field's.
        if self.band.is_some() && !self.is_in_field() {
            self.end_field(batch);
        }
    }

    #[inline(always)]
    fn margin(&self) -> usize {
        margin(self.field.pitch())
    }

    fn held_len(&self) -> usize {
        self.margin() * WORD + self.field.pitch()
    }
}
