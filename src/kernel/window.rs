//! Slides along a bit string a group at a time, and lines up each cell's neighbours with it.

use fearless_simd::prelude::*;

use super::add::{Column, Sum, add_down};
use super::{GROUP, Plane, WORD};
use crate::text::format::Neighbours;

/// A group's marks, and the three sums that make its counts.
pub struct View<S: Simd> {
    pub marks: Plane<S>,
    pub left: Sum<S>,
    pub own: Sum<S>,
    pub right: Sum<S>,
}

/// The words that a window reads on each side of its cells. Past the end, it reads two groups more.
#[inline(always)]
pub fn margin(pitch: usize) -> usize {
    pitch / WORD + 1
}

/// Adds down one group ahead, since a group's last cell needs the next one's first column.
pub struct Window<'a, S: Simd> {
    simd: S,
    neighbours: Neighbours,
    /// The next group's marks begin at byte `stride + 1` of these.
    bytes: &'a [u8],
    /// The pitch, as whole bytes and the bits left over: how far off the rows above and below lie.
    stride: usize,
    shift: u32,
    before: Sum<S>,
    current: Column<S>,
}

impl<'a, S: Simd> Window<'a, S> {
    /// Opens at the lowest bit of `words[start]`, as if no mark stood to the left of it.
    #[inline(always)]
    pub fn new(simd: S, words: &'a [u64], start: usize, pitch: usize, neighbours: Neighbours) -> Self {
        let none = Plane::splat(simd, 0);
        let mut window = Self {
            simd,
            neighbours,
            bytes: &bytemuck::cast_slice(words)[start * 8 - pitch / 8 - 1..],
            // Knowing that it is small lets the compiler drop overflow checks.
            stride: (pitch as u32 / 8) as usize,
            shift: pitch as u32 % 8,
            before: [none; 2],
            current: add_down(none, none, none, neighbours),
        };
        window.current = window.read();
        window
    }

    #[inline(always)]
    pub fn slide(&mut self) -> View<S> {
        let (before, current, after) = (self.before, self.current, self.read());
        (self.before, self.current) = (current.beside, after);
        // Each lane takes the bit that it lacks from the byte next door.
        let left = inlined!(|weight: usize| {
            let (before, sums) = (before[weight].to_bytes(), current.beside[weight]);
            sums << 1 | before.slide::<31>(sums.to_bytes()).bitcast::<Plane<S>>() >> 7
        });
        let right = inlined!(|weight: usize| {
            let (sums, after) = (current.beside[weight], after.beside[weight].to_bytes());
            sums >> 1 | sums.to_bytes().slide::<1>(after).bitcast::<Plane<S>>() << 7
        });
        View { marks: current.marks, left: [left(0), left(1)], own: current.own, right: [right(0), right(1)] }
    }

    #[inline(always)]
    fn read(&mut self) -> Column<S> {
        const BYTES: usize = GROUP / 8;
        let bytes = &self.bytes[..2 * self.stride + 2 + BYTES];
        let load =
            inlined!(|at: usize| Plane::load_array(self.simd, bytemuck::pod_read_unaligned(&bytes[at..at + BYTES])));
        // A load one byte further on has the bits that a shift loses at the edge of a lane.
        let above = load(1) << self.shift | load(0) >> (8 - self.shift);
        let below = load(2 * self.stride + 1) >> self.shift | load(2 * self.stride + 2) << (8 - self.shift);
        let column = add_down(above, load(self.stride + 1), below, self.neighbours);
        self.bytes = &self.bytes[BYTES..];
        column
    }
}
