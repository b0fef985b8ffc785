//! Narrow fields, stored with as many whole rows in a word as fit.
//!
//! ```text
//!          word before        this word         word after
//! marks    row 1 2 3 ·        row 4 5 6 ·       row 7 · · ·
//! above                       row 3 4 5
//! below                       row 5 6 7
//! ```
//!
//! Each word has a shape that says how wide its rows are. So the four in a register may come from four
//! fields, and a run of fields is counted in one loop, with no branch where one ends.

use fearless_simd::{i64x4, prelude::*};

use super::add::{Column, add_down};
use super::window::View;
use super::{LANES, Plane, WORD};
use crate::text::format::Neighbours;

/// Wider rows would leave up to half of each word unused.
pub const MOST_COLUMNS: usize = WORD / 2 - 1;

/// Four words, with the one before them and the one after.
pub type Around = [u64; LANES + 2];

/// `words` opens with the one before the first group.
#[inline(always)]
pub fn around(words: &[u64], group: usize) -> &Around {
    &words[group * LANES..group * LANES + LANES + 2].as_chunks().0[0]
}

/// Describes a word, in a form that loads straight into a lane. From the lowest byte up: the bits in
/// use, the pitch, and where a full word's last row begins. The top bit links it to the word before.
#[derive(Clone, Copy)]
pub struct Shape(pub u64);

impl Shape {
    /// Of a word that adds nothing to the field before it.
    pub const EMPTY: Self = Self(0).linked();

    /// Of a field's first word, as yet with no length.
    pub fn new(pitch: usize, rows_when_full: usize) -> Self {
        Self((((rows_when_full - 1) * pitch) << 16 | pitch << 8) as u64)
    }

    #[inline(always)]
    pub fn with_len(self, answer_len: usize) -> Self {
        Self(self.0 | answer_len as u64)
    }

    #[inline(always)]
    pub const fn linked(self) -> Self {
        Self(self.0 | 1 << 63)
    }

    #[inline(always)]
    pub fn answer_len(self) -> usize {
        usize::from(self.0 as u8)
    }

    pub fn pitch(self) -> usize {
        usize::from((self.0 >> 8) as u8)
    }

    #[inline(always)]
    pub fn opens_field(self) -> bool {
        self.0 >> 63 == 0
    }
}

/// Lines up the neighbours of four words.
#[inline(always)]
pub fn view<S: Simd>(simd: S, marks: &Around, shapes: &Around, neighbours: Neighbours) -> View<S> {
    let load = inlined!(|words: &Around, at: usize| Plane::from_slice(simd, &words[at..at + LANES]));
    let links = inlined!(|at: usize| (load(shapes, at).bitcast::<i64x4<S>>() >> 63u32).bitcast::<Plane<S>>());
    let (before, marks, after) = (load(marks, 0) & links(1), load(marks, 1), load(marks, 2) & links(2));
    let (pitch, last_row) = (load(shapes, 1) >> 8 & 0xff, load(shapes, 1) >> 16 & 0xff);
    let (above, below) = (marks << pitch | before >> last_row, marks >> pitch | after << last_row);
    let Column { own, beside: [ones, twos], .. } = add_down(above, marks, below, neighbours);
    View { marks, left: [ones << 1, twos << 1], own, right: [ones >> 1, twos >> 1] }
}
