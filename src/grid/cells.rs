//! How a board's cells are stored: one flat bit string, row after row.
//!
//! ```text
//! │ margin … row -1 │ row 0, row 1, … the last row │ one more row … margin │
//!                   └ begins a word
//! ```
//!
//! The margins hold an **outer row** above the first and below the last, so a row's number
//! is signed.

use std::hash::{Hash, Hasher};

use crate::error::Error;
use crate::framing::MAX_COLUMNS;
use crate::kernel::WORD;
use crate::kernel::bits::{flip_word_at, low_bits, word_at};
use crate::kernel::buffer::Buffer;
use crate::kernel::count::margin;

#[derive(Clone)]
pub struct Cells {
    pub rows: usize,
    pub columns: usize,
    words: Buffer<u64>,
}

impl Cells {
    pub fn unmarked(rows: usize, columns: usize) -> Result<Self, Error> {
        if columns as u64 > MAX_COLUMNS {
            return Err(Error::options(format!(
                "a grid may have at most {MAX_COLUMNS} columns, not {columns}"
            )));
        }
        let too_large = || {
            Error::options(format!(
                "a grid of {rows} by {columns} cells does not fit in memory"
            ))
        };
        let cells = rows.checked_mul(columns).ok_or_else(too_large)?;
        let len = cells.div_ceil(WORD) + 2 * margin(columns);
        Ok(Self {
            rows,
            columns,
            words: Buffer::zeros(len).ok_or_else(too_large)?,
        })
    }

    /// All the words, with the margins and the room after them.
    pub fn words(&self) -> &[u64] {
        self.words.with_room()
    }

    /// The words that hold the board itself. The last may also hold the start of an outer row.
    pub fn inner_words_mut(&mut self) -> &mut [u64] {
        let len = (self.rows * self.columns).div_ceil(WORD);
        &mut self.words[margin(self.columns)..][..len]
    }

    #[inline]
    pub fn has(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns
    }

    /// The place of a cell's bit among [`Self::words`].
    #[inline]
    pub fn place(&self, row: isize, column: usize) -> usize {
        let first_cell = margin(self.columns) * WORD;
        first_cell.wrapping_add_signed(row * self.columns as isize) + column
    }

    #[inline]
    pub fn is_marked(&self, row: isize, column: usize) -> bool {
        let at = self.place(row, column);
        (self.words[at / WORD] >> (at % WORD)) & 1 == 1
    }

    /// The cells of a row from this column on, as far as the row and a word go. The other bits are zero.
    #[inline]
    pub fn read(&self, row: isize, column: usize) -> u64 {
        word_at(self.words(), self.place(row, column)) & low_bits(self.columns - column)
    }

    /// Replaces `count` cells, from this one on, with the lowest bits of `marks`.
    pub fn write(&mut self, row: isize, column: usize, marks: u64, count: usize) {
        let at = self.place(row, column);
        let old = word_at(self.words(), at);
        let changes = (old ^ marks) & low_bits(count);
        flip_word_at(self.words.with_room_mut(), at, changes);
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows && self.columns == other.columns && *self.words == *other.words
    }
}

impl Hash for Cells {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rows.hash(state);
        self.columns.hash(state);
        self.words[..].hash(state);
    }
}
