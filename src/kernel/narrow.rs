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
//! another field, and a strip of fields is counted in one loop, with no branch where one ends.

use fearless_simd::prelude::*;

use super::add::{Neighbours, View, add_down};
use super::buffer::Buffer;
use super::{Plane, WORD};

/// Wider rows would leave up to half of each word unused.
pub const MOST_COLUMNS: usize = WORD / 2 - 1;

/// Three lists with an item for each word, kept apart so that a register loads several words at once.
/// They open with an unused word, so that every other has one before it.
#[derive(Default)]
pub struct Words {
    pub marks: Buffer<u64>,
    /// A bit at the end of each row.
    pub line_ends: Buffer<u64>,
    /// The bits of each word's [`Shape`].
    pub shapes: Buffer<u64>,
}

impl Words {
    /// The places for the next `N` marks, line ends and shapes.
    #[inline(always)]
    pub fn spare<const N: usize>(&mut self) -> [&mut [u64; N]; 3] {
        [
            &mut self.marks.spare(N).as_chunks_mut().0[0],
            &mut self.line_ends.spare(N).as_chunks_mut().0[0],
            &mut self.shapes.spare(N).as_chunks_mut().0[0],
        ]
    }

    /// What the words from `first` on hold.
    #[inline(always)]
    pub fn count_from(&self, first: usize) -> Count {
        let shapes = &self.shapes[first..];
        // A shape's rows, its file end and its link lie so far apart that one sum counts all three.
        let sum: u64 = shapes.iter().map(|shape| shape >> ROWS_AT).sum();
        let one_file_end = FILE_END >> ROWS_AT;
        let one_link = LINK >> ROWS_AT;
        Count {
            // Each word with no link opens a field.
            fields: shapes.len() as u64 - sum / one_link,
            rows: sum % one_file_end,
            file_ends: sum % one_link / one_file_end,
        }
    }

    /// The fields from the word `first` on that come after the last file end.
    #[inline(always)]
    pub fn fields_in_last_file(&self, first: usize) -> u64 {
        let from_last = self.shapes[first..].iter().rev().map(|&shape| Shape(shape));
        let in_last_file = from_last.take_while(|shape| !shape.ends_file());
        in_last_file.filter(|shape| shape.opens_field()).count() as u64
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

/// The sums of some words' shapes. They are right for up to 32,767 words.
#[derive(Debug, PartialEq, Eq)]
pub struct Count {
    pub fields: u64,
    pub rows: u64,
    pub file_ends: u64,
}

/// Describes a word, in a form that loads straight into a lane.
///
/// ```text
/// bits  0 to  7   the bits in use, which is also the length of the word's answer, before any spaces
/// bits  8 to 15   the pitch
/// bits 16 to 23   the bit at which a full word's last row begins
/// bits 24 to 31   the field's rows, in its last word, and otherwise 0
/// bit  48         in a field's last word: whether a `0 0` follows
/// bit  63         the link: whether the word before is of the same field
/// ```
#[derive(Clone, Copy)]
pub struct Shape(pub u64);

const PITCH_AT: u32 = 8;
const LAST_ROW_AT: u32 = 16;
const ROWS_AT: u32 = 24;
const FILE_END: u64 = 1 << 48;
const LINK_AT: u32 = 63;
const LINK: u64 = 1 << LINK_AT;

impl Shape {
    /// The shape of a field's first word, as yet with no length.
    pub fn new(pitch: usize, rows_when_full: usize) -> Self {
        let last_row = (rows_when_full - 1) * pitch;
        Self(((last_row << LAST_ROW_AT) | (pitch << PITCH_AT)) as u64)
    }

    /// Sets the bits in use. The shape must have no length yet.
    #[inline(always)]
    pub fn with_len(self, answer_len: usize) -> Self {
        Self(self.0 | answer_len as u64)
    }

    /// Makes this the last word of a field of so many rows.
    #[inline(always)]
    pub fn ending_field(self, rows: usize) -> Self {
        Self(self.0 | (rows as u64) << ROWS_AT)
    }

    /// Has a `0 0` follow this word.
    #[inline(always)]
    pub fn ending_file(self) -> Self {
        Self(self.0 | FILE_END)
    }

    /// Makes this word go on from the one before.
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
        usize::from((self.0 >> PITCH_AT) as u8)
    }

    /// The field's rows if this is its last word, and otherwise 0.
    #[inline(always)]
    pub fn rows_if_last(self) -> usize {
        usize::from((self.0 >> ROWS_AT) as u8)
    }

    #[inline(always)]
    pub fn ends_file(self) -> bool {
        self.0 & FILE_END != 0
    }

    #[inline(always)]
    pub fn opens_field(self) -> bool {
        self.0 & LINK == 0
    }
}

/// Lines up the neighbours of a register of words. Both lists have one more word on each side of those.
#[inline(always)]
pub fn view<S: Simd>(simd: S, marks: &[u64], shapes: &[u64], neighbours: Neighbours) -> View<S> {
    let [marks_before, marks, marks_after] = before_own_and_after(simd, marks);
    let [_, shapes, shapes_after] = before_own_and_after(simd, shapes);
    let pitch = (shapes >> PITCH_AT) & 0xff;
    let last_row = (shapes >> LAST_ROW_AT) & 0xff;

    // A word's first and last rows have their neighbours in the next words, if those are of its field.
    let before = marks_before & where_linked::<S>(shapes);
    let after = marks_after & where_linked::<S>(shapes_after);
    let above = (marks << pitch) | (before >> last_row);
    let below = (marks >> pitch) | (after << last_row);

    // A word holds whole rows and a line end is never marked, so nothing is seen around a side.
    let column = add_down::<S>(above, marks, below, neighbours);
    let [ones, twos] = column.beside;
    View {
        marks,
        left: [ones << 1, twos << 1],
        own: column.own,
        right: [ones >> 1, twos >> 1],
    }
}

/// Loads three registers, each from one word further on.
#[inline(always)]
fn before_own_and_after<S: Simd>(simd: S, words: &[u64]) -> [Plane<S>; 3] {
    let lanes = Plane::<S>::LEN;
    [
        Plane::<S>::from_slice(simd, &words[..lanes]),
        Plane::<S>::from_slice(simd, &words[1..lanes + 1]),
        Plane::<S>::from_slice(simd, &words[2..lanes + 2]),
    ]
}

/// A mask of the lanes whose shapes are linked. A signed shift copies the top bit to all the others.
#[inline(always)]
fn where_linked<S: Simd>(shapes: Plane<S>) -> Plane<S> {
    (shapes.cast_signed() >> LINK_AT).cast_unsigned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_of_eight_by_eight_has_seven_rows_in_one_word_and_one_in_the_next() {
        let pitch = 9;
        let blank = Shape::new(pitch, WORD / pitch);
        let first = blank.with_len(7 * pitch);
        let last = blank.linked().with_len(pitch).ending_field(8);

        assert!(first.opens_field());
        assert_eq!(first.answer_len(), 63);
        assert_eq!(first.rows_if_last(), 0);

        assert!(!last.opens_field());
        assert_eq!(last.answer_len(), 9);
        assert_eq!(last.pitch(), 9);
        assert_eq!(last.rows_if_last(), 8);

        let mut words = Words::default();
        words
            .shapes
            .extend(&[first.0, last.ending_file().0, first.0, last.0]);
        let count = Count {
            fields: 2,
            rows: 16,
            file_ends: 1,
        };
        assert_eq!(words.count_from(0), count);
        assert_eq!(words.fields_in_last_file(0), 1);
    }
}
