//! Packs [narrow](crate::kernel::narrow) rows, as many to a word as fit. Every word of a field then has
//! the same template, and the same bytes to squeeze out.

use fearless_simd::Simd;

use super::compare::{Comparer, leading_ones};
use super::squeeze::squeeze;
use crate::kernel::WORD;
use crate::kernel::narrow::{MOST_COLUMNS, Shape};
use crate::text::layout::Layout;

/// The bytes that are read for a word: two for each cell, if a blank follows each.
pub const REACH: usize = 2 * WORD;

/// One for each width, from 1 up.
pub type Templates = [Template; MOST_COLUMNS];

#[cold]
#[inline(never)]
pub fn templates(layout: Layout) -> Box<Templates> {
    Box::new(std::array::from_fn(|index| Template::new(layout, index + 1)))
}

/// What the rows of a full word look like.
#[derive(Clone, Copy)]
pub struct Template {
    unmarked: [[u8; WORD]; 2],
    /// The bytes that have a place in the answer: the cells and the last of each row.
    kept: [u64; 2],
    pub line_ends: u64,
    shape: Shape,
    text_len: u8,
    answer_len: u8,
}

impl Template {
    fn new(layout: Layout, columns: usize) -> Self {
        let (row, pitch) = (layout.unmarked_row(columns), columns + 1);
        let rows = (WORD / pitch).min(WORD * layout.cell_len() / row.len());
        let is_kept = |at: usize| row[at] == layout.empty || at + 1 == row.len();
        let kept_in_row = (0..row.len()).rev().fold(0, |kept, at| kept << 1 | u128::from(is_kept(at)));
        let mut unmarked = [0; REACH];
        unmarked.chunks_mut(row.len()).for_each(|place| place.copy_from_slice(&row[..place.len()]));
        Self {
            unmarked: bytemuck::cast(unmarked),
            kept: bytemuck::cast::<u128, _>((0..rows).map(|index| kept_in_row << (index * row.len())).sum()),
            line_ends: (0..rows).map(|index| 1 << (index * pitch + columns)).sum(),
            shape: Shape::new(pitch, rows),
            text_len: (rows * row.len()) as u8,
            answer_len: (rows * pitch) as u8,
        }
    }

    /// Hands `take` the words of `text`, which is whole rows and [`REACH`] bytes more. Returns whether
    /// the rows fit.
    #[inline(always)]
    pub fn pack<S: Simd>(
        self,
        simd: S,
        layout: Layout,
        mut text: &[u8],
        mut answer_len: usize,
        mut take: impl FnMut(u64, Shape),
    ) -> bool {
        let (mut comparer, mut shape) = (Comparer::new(simd, layout), self.shape);
        let (step, full) = (usize::from(self.text_len), usize::from(self.answer_len));
        while text.len() > step + REACH {
            // If another word follows, this one's first 64 bytes lie within the field.
            let marks = self.word(&mut comparer, layout, text, [&[!0; WORD], &leading_ones::<2>(step)[1]], full);
            take(marks, shape.with_len(full));
            (text, answer_len, shape) = (&text[step..], answer_len - full, shape.linked());
        }
        let (len, inside) = (text.len() - REACH, leading_ones::<2>(text.len() - REACH));
        // Without padding the two are equal, and the loop need keep only one.
        let answer_len = if layout.is_padded { answer_len } else { len };
        let marks = self.word(&mut comparer, layout, text, [&inside[0], &inside[1]], answer_len);
        take(marks, shape.with_len(answer_len));
        comparer.all_fitted()
    }

    /// Packs a whole field from `text[..len]`, if it is well formed and fills no more than a word.
    #[inline(always)]
    pub fn pack_one_word<S: Simd>(
        &self,
        simd: S,
        layout: Layout,
        text: &[u8],
        len: usize,
        answer_len: usize,
    ) -> Option<(u64, Shape)> {
        if len > WORD * layout.cell_len() || answer_len > WORD {
            return None;
        }
        let (mut comparer, inside) = (Comparer::new(simd, layout), leading_ones::<2>(len));
        let marks = self.word(&mut comparer, layout, text, [&inside[0], &inside[1]], answer_len);
        comparer.all_fitted().then_some((marks, self.shape.with_len(answer_len)))
    }

    #[inline(always)]
    fn word<S: Simd>(
        &self,
        comparer: &mut Comparer<S>,
        layout: Layout,
        text: &[u8],
        inside: [&[u8; WORD]; 2],
        answer_len: usize,
    ) -> u64 {
        let (simd, text) = (comparer.simd, text[..REACH].as_chunks().0);
        let mut marks = comparer.word(&text[0], &self.unmarked[0], inside[0]);
        if layout.is_padded {
            marks = squeeze(simd, marks, self.kept[0]);
        }
        if layout.separator.is_some() {
            let more = squeeze(simd, comparer.word(&text[1], &self.unmarked[1], inside[1]), self.kept[1]);
            // If the first half fills the word, the shift wraps around, but then there is no more.
            marks |= more.wrapping_shl(self.kept[0].count_ones());
        }
        // Clear all from the last line end on.
        marks & !(!0 << ((answer_len - 1) % WORD))
    }
}
