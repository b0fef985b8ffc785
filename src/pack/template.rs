//! What the text of one narrow word looks like, in one layout and width.
//!
//! A word takes as many whole rows as fit. So every word of a field has the same template, and the same
//! bytes to squeeze out.

use std::ops::Range;

use fearless_simd::Simd;

use super::compare::{Matcher, leading_ones};
use super::narrow::{self, MOST_ROWS, MOST_WORDS, every_pitch};
use super::squeeze::squeeze;
use crate::format::layout::Layout;
use crate::format::rules::Limits;
use crate::kernel::WORD;
use crate::kernel::bits::low_bits;
use crate::kernel::narrow::Shape;

/// The alignment makes its size a power of two, so that finding a width's template is one shift.
#[derive(Clone, Copy)]
#[repr(align(256))]
pub struct Template {
    /// Unmarked rows, in two **halves**. Only a layout with a spacer needs the second.
    unmarked: [[u8; WORD]; 2],
    /// The bytes of each half that have a place in the answer: the cells and the last of each row.
    kept: [u64; 2],
    pub line_ends: u64,
    /// The bits in use in a full word.
    pub full_mask: u64,
    pub shape: Shape,
    /// The bytes of a full word's text, and of its answer.
    pub text_len: u8,
    pub answer_len: u8,
    pub heights: Heights,
    /// The heights of a field that fits in one word, and has sides of one digit.
    pub tiny_heights: Heights,
}

/// The numbers of rows that a field may have, in a form that takes one comparison.
#[derive(Clone, Copy)]
pub struct Heights {
    least: usize,
    count: usize,
}

impl Heights {
    const NONE: Self = Self { least: 0, count: 0 };

    fn new(range: Range<usize>) -> Self {
        Self {
            least: range.start,
            count: range.len(),
        }
    }

    #[inline(always)]
    pub fn contain(self, rows: usize) -> bool {
        rows.wrapping_sub(self.least) < self.count
    }
}

impl Template {
    /// Stands in for a width that has not been met, and takes no field.
    pub const UNMADE: Self = Self {
        unmarked: [[0; WORD]; 2],
        kept: [0; 2],
        line_ends: 0,
        full_mask: 0,
        shape: Shape(0),
        text_len: 0,
        answer_len: 0,
        heights: Heights::NONE,
        tiny_heights: Heights::NONE,
    };

    pub fn is_made(&self) -> bool {
        self.text_len > 0
    }

    /// The limits must allow this width, since a strip takes any width that has a template.
    #[cold]
    pub fn new(layout: Layout, limits: Limits, columns: usize) -> Self {
        let row = layout.unmarked_row(columns);
        let pitch = columns + 1;
        // A word's text is at most 64 bytes, or 128 with a spacer. With a long line end, fewer
        // rows may fit there than in the word.
        let rows_in_text = WORD * layout.cell_len() / row.len();
        let rows = narrow::rows_in_word(pitch).min(rows_in_text);
        let text_len = rows * row.len();
        let answer_len = rows * pitch;

        let mut unmarked = [[0; WORD]; 2];
        let mut kept = [0; 2];
        let places_in_row = (0..row.len()).cycle();
        for (at, in_row) in (0..2 * WORD).zip(places_in_row) {
            unmarked[at / WORD][at % WORD] = row[in_row];
            let is_in_answer = row[in_row] == layout.empty || in_row + 1 == row.len();
            kept[at / WORD] |= u64::from(is_in_answer && at < text_len) << (at % WORD);
        }

        // The cap lies past `MOST_ROWS`, so that a least height above that leaves no height at all.
        let [least, most] = limits
            .rows
            .map(|limit| limit.min(MOST_ROWS as u64 + 1) as usize);
        let tallest = most.min(MOST_ROWS).min(MOST_WORDS * rows);
        let tallest_tiny = if columns < 10 {
            most.min(9).min(rows)
        } else {
            0
        };
        Self {
            unmarked,
            kept,
            line_ends: (every_pitch(pitch) << columns) & low_bits(answer_len),
            full_mask: low_bits(answer_len),
            shape: Shape::new(pitch, rows),
            text_len: text_len as u8,
            answer_len: answer_len as u8,
            heights: Heights::new(least..tallest + 1),
            tiny_heights: Heights::new(least..tallest_tiny + 1),
        }
    }

    /// Packs a word that is not its field's last. The bits past the word's own may be anything.
    #[inline(always)]
    pub fn full_word<S: Simd>(&self, matcher: &mut Matcher<S>, layout: Layout, text: &[u8]) -> u64 {
        let halves = text[..2 * WORD].as_chunks().0;
        // Another row follows, so all of the first 64 bytes are the field's own, and fit the template.
        let first = matcher.marks(&halves[0], &self.unmarked[0]);
        let inside = leading_ones::<2>(self.text_len.into());
        self.join(matcher, layout, first, &halves[1], &inside[1])
    }

    /// Packs a field's last `len` bytes. The bits past the word's own may be anything.
    #[inline(always)]
    pub fn last_word<S: Simd>(
        &self,
        matcher: &mut Matcher<S>,
        layout: Layout,
        text: &[u8],
        len: usize,
    ) -> u64 {
        let halves = text[..2 * WORD].as_chunks().0;
        let inside = leading_ones::<2>(len);
        let first = matcher.marks_checking(&halves[0], &self.unmarked[0], &inside[0]);
        self.join(matcher, layout, first, &halves[1], &inside[1])
    }

    /// Squeezes any padding out of the first half's marks, and adds the second half's if the layout has one.
    #[inline(always)]
    fn join<S: Simd>(
        &self,
        matcher: &mut Matcher<S>,
        layout: Layout,
        first: u64,
        second_half: &[u8; WORD],
        inside: &[u8; WORD],
    ) -> u64 {
        if !layout.is_padded {
            return first;
        }
        let first = squeeze(matcher.simd, first, self.kept[0]);
        if layout.spacer.is_none() {
            return first;
        }
        let second = matcher.marks_checking(second_half, &self.unmarked[1], inside);
        let second = squeeze(matcher.simd, second, self.kept[1]);
        // If the first half fills the word, the shift wraps around, but then the second has no bits.
        first | second.wrapping_shl(self.kept[0].count_ones())
    }
}
