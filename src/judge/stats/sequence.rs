//! Compares each field with the one before it, though the two may fall to different workers.

use std::collections::HashMap;

use crate::read::batch::Band;

/// A field whose last row has been read. Only then is a bare grid's height known.
#[derive(Clone, Copy, Default)]
pub struct Ended {
    /// Its number straight through the input.
    field: u64,
    /// Its number in its own file.
    title: u64,
    rows: u64,
    columns: usize,
}

impl Ended {
    /// The band must end its field.
    #[inline(always)]
    pub fn of(band: Band<'_>) -> Self {
        Self {
            field: band.place.field,
            title: band.place.title,
            rows: band.height,
            columns: band.columns,
        }
    }

    /// Whether the field before this one is in the same file, and has more rows and more columns.
    #[inline(always)]
    pub fn is_smaller_than(self, before: Self) -> bool {
        // Each of these is a toss-up, so a branch would often be mispredicted.
        (self.title > 1) & (self.rows < before.rows) & (self.columns < before.columns)
    }
}

/// The first and the last field to end in each block, until the neighbour of each has come.
#[derive(Default)]
pub struct Outermost {
    /// Both are kept by the fields' numbers.
    firsts: HashMap<u64, Ended>,
    lasts: HashMap<u64, Ended>,
}

impl Outermost {
    /// Adds those of a block. Returns whether that shows a smaller field after a larger one.
    pub fn add(&mut self, first: Ended, last: Ended) -> bool {
        let mut is_shown = false;
        match self.lasts.remove(&(first.field - 1)) {
            Some(before) => is_shown |= first.is_smaller_than(before),
            None => _ = self.firsts.insert(first.field, first),
        }
        match self.firsts.remove(&(last.field + 1)) {
            Some(after) => is_shown |= after.is_smaller_than(last),
            None => _ = self.lasts.insert(last.field, last),
        }
        is_shown
    }
}
