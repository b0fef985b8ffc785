//! Bit-sliced addition: every bit position of a register holds a sum of its own.
//!
//! First add down: one adder sums the marks above, at and below each cell. Then add across: those
//! sums, shifted by one, are the columns to the left and right. Carry-save adders turn three
//! planes of one weight into two, until one plane of each weight is left.
//!
//! ```text
//! left   ones, twos ─┐      three ones ─► ONES, a two
//! own    ones, twos ─┼─►    three twos ─► a two, a four
//! right  ones, twos ─┘      two twos   ─► TWOS, a four
//!                           two fours  ─► FOURS, EIGHTS
//! ```
//!
//! Planes that are known to be zero compile to nothing, so one network serves every neighbourhood.

use fearless_simd::prelude::*;

use super::Plane;

/// Which cells count towards a cell's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbours {
    /// The four that share an edge with it.
    Four,
    /// The eight around it.
    Eight,
    /// The eight around it, and the cell itself.
    Nine,
}

/// A number from 0 to 3 for each cell: the planes of its ones and twos.
pub type Sum<S> = [Plane<S>; 2];

/// A number from 0 to 15 for each cell: the planes of its ones, twos, fours and eights.
pub type Planes<S> = [Plane<S>; 4];

/// Adds two one-bit numbers in every position at once.
#[inline(always)]
fn half_adder<S: Simd>(a: Plane<S>, b: Plane<S>) -> Sum<S> {
    [a ^ b, a & b]
}

/// Adds three one-bit numbers in every position at once.
#[inline(always)]
fn full_adder<S: Simd>(a: Plane<S>, b: Plane<S>, c: Plane<S>) -> Sum<S> {
    let odd = a ^ b;
    [odd ^ c, (a & b) | (odd & c)]
}

/// What the column of three cells around each cell adds to the counts.
#[derive(Clone, Copy)]
pub struct Column<S: Simd> {
    pub marks: Plane<S>,
    /// To the cell's own count.
    pub own: Sum<S>,
    /// To the counts of the cells to its left and right.
    pub beside: Sum<S>,
}

#[inline(always)]
pub fn add_down<S: Simd>(
    above: Plane<S>,
    marks: Plane<S>,
    below: Plane<S>,
    neighbours: Neighbours,
) -> Column<S> {
    let (outer, all) = (
        half_adder::<S>(above, below),
        full_adder::<S>(above, below, marks),
    );
    match neighbours {
        Neighbours::Four => Column {
            marks,
            own: outer,
            beside: [marks, Plane::<S>::splat(marks.token(), 0)],
        },
        Neighbours::Eight => Column {
            marks,
            own: outer,
            beside: all,
        },
        Neighbours::Nine => Column {
            marks,
            own: all,
            beside: all,
        },
    }
}

/// A plane's marks, and the three sums that make its counts.
pub struct View<S: Simd> {
    pub marks: Plane<S>,
    pub left: Sum<S>,
    pub own: Sum<S>,
    pub right: Sum<S>,
}

#[inline(always)]
pub fn add_across<S: Simd>(left: Sum<S>, own: Sum<S>, right: Sum<S>) -> Planes<S> {
    let [ones, carried_two] = full_adder::<S>(left[0], own[0], right[0]);
    let [two, four] = full_adder::<S>(left[1], own[1], right[1]);
    let [twos, carried_four] = half_adder::<S>(two, carried_two);
    let [fours, eights] = half_adder::<S>(four, carried_four);
    [ones, twos, fours, eights]
}
