//! Patterns that repeat with every row, read a register or more at a time.

use std::hint::select_unpredictable;

/// Bytes that repeat for ever. One period and a read's worth more are stored, so that no read wraps around.
#[derive(Clone, Default)]
pub struct Cycle {
    bytes: Vec<u8>,
    period: usize,
}

impl Cycle {
    /// `longest_read` also sets the shortest period, so that one step passes its end only once.
    pub fn new(mut bytes: Vec<u8>, longest_read: usize) -> Self {
        let period = longest_read.next_multiple_of(bytes.len());
        let len = period + longest_read;
        bytes.reserve_exact(len - bytes.len());
        while bytes.len() < len {
            bytes.extend_from_within(..bytes.len().min(len - bytes.len()));
        }
        Self { bytes, period }
    }

    /// A bit for each cell, set in the last column. Eight rows fill whole bytes, so they are what repeats.
    pub fn last_column(pitch: usize) -> Self {
        let mut bytes = vec![0; pitch];
        for bit in (1..=8).map(|rows| rows * pitch - 1) {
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

#[derive(Clone)]
pub struct Cursor<'a> {
    bytes: &'a [u8],
    period: usize,
    at: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn read(&mut self, len: usize) -> &'a [u8] {
        let (start, end) = (self.at, self.at + len);
        self.at = select_unpredictable(end >= self.period, end.wrapping_sub(self.period), end);
        &self.bytes[start..end]
    }
}

/// Keeps a cycle for each width, since a file repeats a few widths many times.
#[derive(Default)]
pub struct Cycles(Vec<(usize, Cycle)>);

impl Cycles {
    /// Wider rows share one slot: building for them costs little beside reading them.
    const SLOTS: usize = 1024;

    #[inline(always)]
    pub fn get(&mut self, columns: usize, build: impl FnOnce() -> Cycle) -> &Cycle {
        let slot = if columns < Self::SLOTS { columns } else { 0 };
        if self.0.get(slot).is_none_or(|kept| kept.0 != columns) {
            self.store(slot, columns, build);
        }
        &self.0[slot].1
    }

    #[cold]
    #[inline(never)]
    fn store(&mut self, slot: usize, columns: usize, build: impl FnOnce() -> Cycle) {
        self.0
            .resize_with(self.0.len().max(slot + 1), Default::default);
        self.0[slot] = (columns, build());
    }
}
