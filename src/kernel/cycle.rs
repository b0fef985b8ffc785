//! Patterns that repeat with every row, read a register or more at a time.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::{GROUP, Plane};

/// Bytes that repeat for ever, read `N` at a time. One period and `N` more bytes are stored, so
/// that no read wraps around.
#[derive(Clone, Default)]
pub struct Cycle<const N: usize> {
    bytes: Vec<u8>,
    period: u32,
    /// How far a read moves within the period.
    step: u32,
}

impl<const N: usize> Cycle<N> {
    pub fn new(mut bytes: Vec<u8>) -> Self {
        let period = bytes.len();
        while bytes.len() < period + N {
            bytes.extend_from_within(..bytes.len().min(period + N - bytes.len()));
        }
        Self { bytes, period: period as u32, step: (N % period) as u32 }
    }

    #[inline(always)]
    pub fn start(&self) -> Cursor<'_, N> {
        Cursor { bytes: &self.bytes, back: self.period - self.step, step: self.step, at: 0 }
    }

    pub fn start_at(&self, byte: usize) -> Cursor<'_, N> {
        Cursor { at: (byte % self.period as usize) as u32, ..self.start() }
    }
}

/// A bit for each cell of a group.
pub type BitCycle = Cycle<{ GROUP / 8 }>;

impl BitCycle {
    /// Bits, set in this column of every row. Eight rows fill whole bytes, so they are the period.
    #[cold]
    pub fn column(pitch: usize, column: usize) -> Self {
        let mut bytes = vec![0; pitch];
        for bit in (0..8).map(|row| row * pitch + column) {
            bytes[bit / 8] |= 1 << (bit % 8);
        }
        Self::new(bytes)
    }
}

pub struct Cursor<'a, const N: usize> {
    bytes: &'a [u8],
    /// The period less a step.
    back: u32,
    step: u32,
    at: u32,
}

impl<'a, const N: usize> Cursor<'a, N> {
    #[inline(always)]
    pub fn read(&mut self) -> &'a [u8; N] {
        let window = &self.bytes[self.at as usize..self.at as usize + N].as_chunks().0[0];
        // A step that would pass the end of the period goes back instead.
        self.at = select_unpredictable(self.at >= self.back, self.at.wrapping_sub(self.back), self.at + self.step);
        window
    }
}

impl Cursor<'_, { GROUP / 8 }> {
    #[inline(always)]
    pub fn plane<S: Simd>(&mut self, simd: S) -> Plane<S> {
        Plane::load_array(simd, bytemuck::cast(*self.read()))
    }
}

/// Keeps what was built for each width, since a file repeats a few widths many times.
#[derive(Default)]
pub struct ByWidth<T>(Vec<(usize, T)>);

impl<T: Default> ByWidth<T> {
    /// Wider rows share one slot: building for them costs little beside reading them.
    const SLOTS: usize = 1024;

    #[inline(always)]
    pub fn get(&mut self, columns: usize, build: impl FnOnce() -> T) -> &T {
        if self.0.get(columns).is_some_and(|slot| slot.0 == columns) {
            return &self.0[columns].1;
        }
        self.get_slowly(columns, build)
    }

    #[cold]
    #[inline(never)]
    fn get_slowly(&mut self, columns: usize, build: impl FnOnce() -> T) -> &T {
        let index = if columns < Self::SLOTS { columns } else { 0 };
        self.0.resize_with(self.0.len().max(index + 1), Default::default);
        if self.0[index].0 != columns {
            self.0[index] = (columns, build());
        }
        &self.0[index].1
    }
}
