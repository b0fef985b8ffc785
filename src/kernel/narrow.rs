//! Narrow fields, stored with as many whole rows in a word as fit.
//!
//! ```text
//!          word before        this word         word after
//! marks    row 1 2 3 ·        row 4 5 6 ·       row 7 · · ·
//! above                       row 3 4 5
//! below                       row 5 6 7
//! ```
//!
//! Each word has a shape that says how wide its rows are. So each lane of a register may come from
//! another field, and a run of fields is counted in one loop, with no branch where one ends.

use fearless_simd::prelude::*;

use super::add::{Column, Neighbours, View, add_down};
use super::buffer::Buffer;
use super::{Plane, WORD};

/// Wider rows would leave up to half of each word unused.
pub const MOST_COLUMNS: usize = WORD / 2 - 1;

/// Lists side by side, so that a register loads several words at once. They open with an unused word,
/// so that every other has one before it.
#[derive(Default)]
pub struct Words {
    pub marks: Buffer<u64>,
    pub line_ends: Buffer<u64>,
    pub shapes: Buffer<u64>,
}

impl Words {
    /// The places for the next `N` words.
    #[inline(always)]
    pub fn spare<const N: usize>(&mut self) -> [&mut [u64; N]; 3] {
        [
            &mut self.marks.spare(N).as_chunks_mut().0[0],
            &mut self.line_ends.spare(N).as_chunks_mut().0[0],
            &mut self.shapes.spare(N).as_chunks_mut().0[0],
        ]
    }

    /// The fields from the word `first` on, and the rows that they have in all.
    #[inline(always)]
    pub fn fields_and_rows(&self, first: usize) -> (u64, u64) {
        // The links lie so far above the rows that one sum counts both.
        let (shapes, link) = (&self.shapes[first..], LINK >> ROWS_AT);
        let sum: u64 = shapes.iter().map(|shape| shape >> ROWS_AT).sum();
        (shapes.len() as u64 - sum / link, sum % link)
    }

    /// Ends the lists after `len` words.
    #[inline(always)]
    pub fn set_len(&mut self, len: usize) {
        for list in [&mut self.marks, &mut self.line_ends, &mut self.shapes] {
            list.set_len(len);
        }
        // What is left from before must not pass for more rows of the last field.
        self.shapes.with_room_mut()[len] = 0;
    }
}

/// Describes a word, in a form that loads straight into a lane. From the lowest byte up: the bits in use, the
/// pitch, where a full word's last row begins and, in a field's last word, the field's rows. The top bit links
/// it to the word before.
#[derive(Clone, Copy)]
pub struct Shape(pub u64);

const ROWS_AT: u32 = 24;
const LINK: u64 = 1 << 63;

impl Shape {
    /// Of a field's first word, as yet with no length.
    pub fn new(pitch: usize, rows_when_full: usize) -> Self {
        Self((((rows_when_full - 1) * pitch) << 16 | pitch << 8) as u64)
    }

    #[inline(always)]
    pub fn with_len(self, answer_len: usize) -> Self {
        Self(self.0 | answer_len as u64)
    }

    #[inline(always)]
    pub fn ending_field(self, rows: usize) -> Self {
        Self(self.0 | (rows as u64) << ROWS_AT)
    }

    #[inline(always)]
    pub fn linked(self) -> Self {
        Self(self.0 | LINK)
    }

    #[inline(always)]
    pub fn answer_len(self) -> usize {
        usize::from(self.0 as u8)
    }

    #[inline(always)]
    pub fn pitch(self) -> usize {
        usize::from((self.0 >> 8) as u8)
    }

    #[inline(always)]
    pub fn rows(self) -> usize {
        usize::from((self.0 >> ROWS_AT) as u8)
    }

    #[inline(always)]
    pub fn opens_field(self) -> bool {
        self.0 & LINK == 0
    }
}

/// Lines up the neighbours of a register of words. Both lists open with the word before those.
#[inline(always)]
pub fn view<S: Simd>(simd: S, marks: &[u64], shapes: &[u64], neighbours: Neighbours) -> View<S> {
    let load = inlined!(|words: &[u64], at: usize| Plane::<S>::from_slice(
        simd,
        &words[at..at + Plane::<S>::LEN]
    ));
    let links = inlined!(|at: usize| (load(shapes, at).cast_signed() >> 63_u32).cast_unsigned());
    let (before, marks, after) = (
        load(marks, 0) & links(1),
        load(marks, 1),
        load(marks, 2) & links(2),
    );
    let (pitch, last_row) = (load(shapes, 1) >> 8 & 0xff, load(shapes, 1) >> 16 & 0xff);
    let (above, below) = (
        marks << pitch | before >> last_row,
        marks >> pitch | after << last_row,
    );
    let Column {
        own,
        beside: [ones, twos],
        ..
    } = add_down::<S>(above, marks, below, neighbours);
    View {
        marks,
        left: [ones << 1, twos << 1],
        own,
        right: [ones >> 1, twos >> 1],
    }
}
