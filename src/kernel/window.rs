//! Slides along a bit string a plane at a time, and lines up each cell's neighbours with it.
//!
//! The rows above and below are loads from a pitch before and after. The columns to the left and
//! right are the column sums, shifted by one bit.

use fearless_simd::prelude::*;

use super::add::{Column, Neighbours, Sum, View, add_down};
use super::{Plane, WORD};

/// Adds down one plane ahead, since a plane's last cell needs the next one's first column.
pub struct Window<'a, S: Simd> {
    simd: S,
    neighbours: Neighbours,
    /// The bit string, from one byte before the row above the next plane.
    bytes: &'a [u8],
    /// The pitch, as whole bytes and the bits left over.
    pitch_bytes: usize,
    pitch_bits: u32,
    /// What the plane before gave to the cells on its right.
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
        // No pitch needs more than 25 bits. Knowing that it is small lets the compiler drop overflow checks.
        let pitch = pitch as u32;
        let pitch_bytes = (pitch / 8) as usize;
        let none = Plane::<S>::splat(simd, 0);
        let mut window = Self {
            simd,
            neighbours,
            bytes: &bytes[start - pitch_bytes - 1..],
            pitch_bytes,
            pitch_bits: pitch % 8,
            before: [none; 2],
            current: add_down(none, none, none, neighbours),
        };
        window.current = window.add_down_next();
        window
    }

    /// Moves on by a plane. Nothing is seen across the right side of the cells in `last_column`.
    #[inline(always)]
    pub fn slide(&mut self, last_column: Plane<S>) -> View<S> {
        let current = self.current;
        let after = self.add_down_next();
        let [ones, twos] = current.beside;

        let given = [ones & !last_column, twos & !last_column];
        let left = [
            from_left::<S>(self.before[0], given[0]),
            from_left::<S>(self.before[1], given[1]),
        ];
        let right = [
            from_right::<S>(ones, after.beside[0]) & !last_column,
            from_right::<S>(twos, after.beside[1]) & !last_column,
        ];

        self.before = given;
        self.current = after;
        View {
            marks: current.marks,
            left,
            own: current.own,
            right,
        }
    }

    /// Loads the next plane with the rows above and below it, and sums its columns.
    #[inline(always)]
    fn add_down_next(&mut self) -> Column<S> {
        let above_at = 1;
        let marks_at = above_at + self.pitch_bytes;
        let below_at = marks_at + self.pitch_bytes;
        // One check of the bounds serves all five loads.
        let bytes = &self.bytes[..below_at + 1 + S::u8s::LEN];
        let load = inlined!(|at: usize| load(self.simd, &bytes[at..]));

        // A shift leaves a gap at the edge of each lane. A load from one byte further off fills it.
        // Where the two overlap they hold the same bits, so neither needs a mask.
        let shift = self.pitch_bits;
        let above = (load(above_at) << shift) | (load(above_at - 1) >> (8 - shift));
        let below = (load(below_at) >> shift) | (load(below_at + 1) << (8 - shift));
        let column = add_down(above, load(marks_at), below, self.neighbours);

        self.bytes = &self.bytes[S::u8s::LEN..];
        column
    }
}

/// Reads a plane from the first of these bytes.
#[inline(always)]
pub fn load<S: Simd>(simd: S, bytes: &[u8]) -> Plane<S> {
    S::u8s::from_slice(simd, &bytes[..S::u8s::LEN]).bitcast()
}

/// The place of a lane's last bit.
const LAST: u32 = WORD as u32 - 1;

/// Gives each cell the bit of the cell to its left. A lane's first cell finds that in the lane before.
#[inline(always)]
fn from_left<S: Simd>(before: Plane<S>, plane: Plane<S>) -> Plane<S> {
    // This slides by all lanes but one, which stable Rust cannot work out as a constant.
    let lanes_before = match Plane::<S>::LEN {
        2 => before.slide::<1>(plane),
        4 => before.slide::<3>(plane),
        _ => before.slide::<7>(plane),
    };
    (plane << 1) | (lanes_before >> LAST)
}

/// Gives each cell the bit of the cell to its right. A lane's last cell finds that in the lane after.
#[inline(always)]
fn from_right<S: Simd>(plane: Plane<S>, after: Plane<S>) -> Plane<S> {
    let lanes_after = plane.slide::<1>(after);
    (plane >> 1) | (lanes_after << LAST)
}
