//! Slides along a bit string a plane at a time, and lines up each cell's neighbours with it.

use fearless_simd::prelude::*;

use super::add::{Column, Neighbours, Sum, View, add_down};
use super::{Plane, WORD};

/// Adds down one plane ahead, since a plane's last cell needs the next one's first column.
pub struct Window<'a, S: Simd> {
    simd: S,
    neighbours: Neighbours,
    /// The next plane's marks begin at byte `stride + 1` of these.
    bytes: &'a [u8],
    /// The pitch, as whole bytes and the bits left over: how far off the rows above and below lie.
    stride: usize,
    shift: u32,
    before: Sum<S>,
    current: Column<S>,
}

impl<'a, S: Simd> Window<'a, S> {
    /// Opens at the lowest bit of `bytes[start]`, where a row begins.
    #[inline(always)]
    pub fn new(
        simd: S,
        bytes: &'a [u8],
        start: usize,
        pitch: usize,
        neighbours: Neighbours,
    ) -> Self {
        let none = Plane::<S>::splat(simd, 0);
        let mut window = Self {
            simd,
            neighbours,
            bytes: &bytes[start - pitch / 8 - 1..],
            // Knowing that it is small lets the compiler drop overflow checks.
            stride: (pitch as u32 / 8) as usize,
            shift: pitch as u32 % 8,
            before: [none; 2],
            current: add_down(none, none, none, neighbours),
        };
        window.current = window.read();
        window
    }

    /// Nothing is seen across the right edge of the cells that `is_open` leaves clear.
    #[inline(always)]
    pub fn slide(&mut self, is_open: Plane<S>) -> View<S> {
        let (before, current, after) = (self.before, self.current, self.read());
        let seen = [current.beside[0] & is_open, current.beside[1] & is_open];
        (self.before, self.current) = (seen, after);
        // Each lane takes the bit that it lacks from the lane next door.
        let left = inlined!(|weight: usize| seen[weight] << 1
            | lanes_before::<S>(before[weight], seen[weight]) >> LAST);
        let right = inlined!(|weight: usize| {
            let sums = current.beside[weight];
            (sums >> 1 | sums.slide::<1>(after.beside[weight]) << LAST) & is_open
        });
        View {
            marks: current.marks,
            left: [left(0), left(1)],
            own: current.own,
            right: [right(0), right(1)],
        }
    }

    #[inline(always)]
    fn read(&mut self) -> Column<S> {
        let bytes = &self.bytes[..2 * self.stride + 2 + S::u8s::LEN];
        let load = inlined!(|at: usize| load(self.simd, &bytes[at..]));
        // A load one byte further on has the bits that a shift loses at the edge of a lane.
        let above = load(1) << self.shift | load(0) >> (8 - self.shift);
        let below =
            load(2 * self.stride + 1) >> self.shift | load(2 * self.stride + 2) << (8 - self.shift);
        let column = add_down(above, load(self.stride + 1), below, self.neighbours);
        self.bytes = &self.bytes[S::u8s::LEN..];
        column
    }
}

/// A lane's last bit.
const LAST: u32 = WORD as u32 - 1;

#[inline(always)]
pub fn load<S: Simd>(simd: S, bytes: &[u8]) -> Plane<S> {
    S::u8s::from_slice(simd, &bytes[..S::u8s::LEN]).bitcast()
}

/// For each lane of `plane`, the lane before it.
#[inline(always)]
fn lanes_before<S: Simd>(before: Plane<S>, plane: Plane<S>) -> Plane<S> {
    match Plane::<S>::LEN {
        2 => before.slide::<1>(plane),
        4 => before.slide::<3>(plane),
        _ => before.slide::<7>(plane),
    }
}
