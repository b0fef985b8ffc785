//! Patterns that repeat with every row, read a register or more at a time.

use std::hint::select_unpredictable;

/// Bytes that repeat for ever. One period and a read's worth more are stored, so that no read wraps around.
#[derive(Clone, Default)]
pub struct Cycle {
    bytes: Vec<u8>,
    period: usize,
}

impl Cycle {
    /// Repeats a pattern, for reads of up to `longest_read` bytes.
    pub fn new(pattern: Vec<u8>, longest_read: usize) -> Self {
        // A period is enough whole patterns that no read passes its end twice.
        let period = longest_read.next_multiple_of(pattern.len());
        let len = period + longest_read;
        let mut bytes = pattern;
        bytes.reserve_exact(len - bytes.len());
        while bytes.len() < len {
            let missing = len - bytes.len();
            bytes.extend_from_within(..missing.min(bytes.len()));
        }
        Self { bytes, period }
    }

    /// A bit for each cell, set in the last column. Eight rows fill whole bytes, so they are what repeats.
    pub fn last_column(pitch: usize) -> Self {
        let mut bytes = vec![0; pitch];
        for rows in 1..=8 {
            let bit = rows * pitch - 1;
            bytes[bit / 8] |= 1 << (bit % 8);
        }
        Self::new(bytes, super::WIDEST / 8)
    }

    #[inline(always)]
    pub fn start(&self) -> Cursor<'_> {
        Cursor {
            bytes: &self.bytes,
            period: self.period,
            at: 0,
        }
    }
}

/// A place in a [`Cycle`].
#[derive(Clone)]
pub struct Cursor<'a> {
    bytes: &'a [u8],
    period: usize,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Returns the next `len` bytes, and moves past them.
    #[inline(always)]
    pub fn read(&mut self, len: usize) -> &'a [u8] {
        let start = self.at;
        let end = start + len;
        // The period ends after an uneven number of reads, which a branch would often mispredict.
        self.at = select_unpredictable(end >= self.period, end.wrapping_sub(self.period), end);
        &self.bytes[start..end]
    }
}

/// Keeps a cycle for each width, since a file repeats a few widths many times.
#[derive(Default)]
pub struct Cycles {
    slots: Vec<Slot>,
}

#[derive(Default)]
struct Slot {
    /// The width that the cycle is for, or 0 if there is none yet.
    columns: usize,
    cycle: Cycle,
}

impl Cycles {
    /// Wider rows share slot 0, since building for them costs little beside reading them.
    const SLOTS: usize = 1024;

    /// Returns the cycle for this width, and builds it unless it was kept.
    #[inline(always)]
    pub fn get(&mut self, columns: usize, build: impl FnOnce() -> Cycle) -> &Cycle {
        let index = if columns < Self::SLOTS { columns } else { 0 };
        let slot = self.slots.get(index);
        if slot.is_none_or(|slot| slot.columns != columns) {
            self.store(index, columns, build);
        }
        &self.slots[index].cycle
    }

    #[cold]
    #[inline(never)]
    fn store(&mut self, index: usize, columns: usize, build: impl FnOnce() -> Cycle) {
        if self.slots.len() <= index {
            self.slots.resize_with(index + 1, Slot::default);
        }
        self.slots[index] = Slot {
            columns,
            cycle: build(),
        };
    }
}
