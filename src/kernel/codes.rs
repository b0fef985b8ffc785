//! Gives each byte of an answer a code of four bits, so that one table look-up prints them all.
//!
//! No count passes 9, which leaves six codes free for the bytes that are not counts.
//!
//! ```text
//! 0000 to 1001   a count
//! 101_           a line end
//! 11__           a mark
//! ```

use fearless_simd::prelude::*;

use super::Plane;
use super::add::Planes;

/// The bits in a code, each of which has a plane.
pub const PLANES: usize = 4;

/// The byte that each code prints.
///
/// The portable unpack works these out without a look-up. It needs those of the counts 1 to 9 to be
/// consecutive, and prints every line end and every mark as it does the first code of that kind.
pub type Symbols = [u8; 16];

/// The first code of a line end.
pub const LINE_END: usize = 0b1010;

/// The first code of a mark.
pub const MARK: usize = 0b1100;

/// Replaces the counts at these marks and line ends with their codes.
#[inline(always)]
pub fn overprint<S: Simd>(counts: Planes<S>, marks: Plane<S>, line_ends: Plane<S>) -> Planes<S> {
    let [ones, twos, fours, eights] = counts;
    [
        ones,
        twos | line_ends,
        (fours & !line_ends) | marks,
        eights | line_ends | marks,
    ]
}

/// Stores the planes one after another.
#[inline(always)]
pub fn store_planes<S: Simd>(planes: Planes<S>, words: &mut [u64]) {
    let lanes = Plane::<S>::LEN;
    for (weight, plane) in planes.into_iter().enumerate() {
        plane.store_slice(&mut words[weight * lanes..][..lanes]);
    }
}

/// Loads what [`store_planes`] stored.
#[inline(always)]
pub fn load_planes<S: Simd>(simd: S, words: &[u64]) -> Planes<S> {
    let lanes = Plane::<S>::LEN;
    let plane = inlined!(|weight: usize| {
        Plane::<S>::from_slice(simd, &words[weight * lanes..][..lanes])
    });
    [plane(0), plane(1), plane(2), plane(3)]
}
