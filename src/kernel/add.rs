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

/// For each cell, the column of three that it is in the middle of.
#[derive(Clone, Copy)]
pub struct Column<S: Simd> {
    pub marks: Plane<S>,
    /// What it adds to the cell's own count.
    pub own: Sum<S>,
    /// What it adds to the counts of the cells to its left and right.
    pub beside: Sum<S>,
}

/// Sums each column of three cells.
#[inline(always)]
pub fn add_down<S: Simd>(
    above: Plane<S>,
    marks: Plane<S>,
    below: Plane<S>,
    neighbours: Neighbours,
) -> Column<S> {
    let outer = half_adder::<S>(above, below);
    let all = full_adder::<S>(above, below, marks);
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

/// Sums three columns into a count.
#[inline(always)]
pub fn add_across<S: Simd>(left: Sum<S>, own: Sum<S>, right: Sum<S>) -> Planes<S> {
    let [ones, carried_two] = full_adder::<S>(left[0], own[0], right[0]);
    let [two, four] = full_adder::<S>(left[1], own[1], right[1]);
    let [twos, carried_four] = half_adder::<S>(two, carried_two);
    let [fours, eights] = half_adder::<S>(four, carried_four);
    [ones, twos, fours, eights]
}

#[cfg(test)]
mod tests {
    use fearless_simd::Fallback;

    use super::*;

    /// A plane with these bits in each lane.
    fn plane(bits: u64) -> Plane<Fallback> {
        Plane::<Fallback>::splat(Fallback::new(), bits)
    }

    #[test]
    fn a_full_adder_makes_eight_sums_at_once() {
        let [ones, twos] = full_adder::<Fallback>(
            plane(0b_1111_0000),
            plane(0b_1100_1100),
            plane(0b_1010_1010),
        );
        // The sums, from the left, are 3 2 2 1, 2 1 1 0.
        assert_eq!(ones[0], 0b_1001_0110);
        assert_eq!(twos[0], 0b_1110_1000);
    }

    #[test]
    fn three_columns_add_up_to_four_planes() {
        // Four cells, whose columns hold these sums.
        let left = [plane(0b1001), plane(0b1100)]; // 3 2 0 1
        let own = [plane(0b1100), plane(0b1010)]; // 3 1 2 0
        let right = [plane(0b1010), plane(0b1100)]; // 3 2 1 0
        let [ones, twos, fours, eights] = add_across::<Fallback>(left, own, right);
        // Read upwards, the bits spell 9, 5, 3 and 1.
        assert_eq!(ones[0], 0b1111);
        assert_eq!(twos[0], 0b0010);
        assert_eq!(fours[0], 0b0100);
        assert_eq!(eights[0], 0b1000);
    }
}
