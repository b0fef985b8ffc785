//! Finds the marks among 64 bytes, and checks the other bytes against a template.
//!
//! Rub the marks out of well-formed rows, and what is left equals the template.
//!
//! ```text
//! text      * . . ␊ . * . ␊
//! template  . . . ␊ . . . ␊
//! marks     1 0 0 0 0 1 0 0
//! ```

use fearless_simd::{prelude::*, u8x64, u64x8};

use super::portable;
use crate::format::layout::Layout;
use crate::kernel::WORD;

/// The most bytes that [`leading_ones`] covers.
pub const LONGEST_MASK: usize = 4 * WORD;

/// A mask for the first `len` bytes of `N` words' text. `len` is less than [`LONGEST_MASK`].
#[inline(always)]
pub fn leading_ones<const N: usize>(len: usize) -> &'static [[u8; WORD]; N] {
    static ONES_THEN_ZEROS: [[u8; LONGEST_MASK]; 2] = [[!0; LONGEST_MASK], [0; LONGEST_MASK]];
    // The remainder changes nothing, but spares a check of the bounds.
    let start = LONGEST_MASK - len % LONGEST_MASK;
    let bytes = &ONES_THEN_ZEROS.as_flattened()[start..];
    let words = bytes.as_chunks::<WORD>().0;
    &words.as_chunks::<N>().0[0]
}

/// Remembers whether any byte broke the template.
pub struct Matcher<S: Simd> {
    pub simd: S,
    marked: u8,
    empty: u8,
    faults: u64x8<S>,
}

impl<S: Simd> Matcher<S> {
    #[inline(always)]
    pub fn new(simd: S, layout: Layout) -> Self {
        Self {
            simd,
            marked: layout.marked,
            empty: layout.empty,
            faults: u64x8::splat(simd, 0),
        }
    }

    #[inline(always)]
    pub fn all_fitted(&self) -> bool {
        self.faults.simd_eq(0).all_true()
    }

    /// Returns a bit for each mark.
    #[inline(always)]
    pub fn marks(&mut self, text: &[u8; WORD], template: &[u8; WORD]) -> u64 {
        self.marks_checking(text, template, &[!0; WORD])
    }

    /// Looks only at the bytes that `inside` sets.
    #[inline(always)]
    pub fn marks_inside(
        &mut self,
        text: &[u8; WORD],
        template: &[u8; WORD],
        inside: &[u8; WORD],
    ) -> u64 {
        let (marks, rubbed) = self.rub_out(self.load(text) & self.load(inside));
        self.faults |= rubbed ^ (self.load(template) & self.load(inside));
        marks
    }

    /// Checks only the bytes that `inside` sets, but finds the marks of all.
    #[inline(always)]
    pub fn marks_checking(
        &mut self,
        text: &[u8; WORD],
        template: &[u8; WORD],
        inside: &[u8; WORD],
    ) -> u64 {
        let (marks, rubbed) = self.rub_out(self.load(text));
        self.faults |= (rubbed ^ self.load(template)) & self.load(inside);
        marks
    }

    #[inline(always)]
    fn load(&self, bytes: &[u8; WORD]) -> u64x8<S> {
        u8x64::load_array_ref(self.simd, bytes).bitcast()
    }

    /// Returns a bit for each mark, and the text with an empty cell in place of each.
    #[inline(always)]
    fn rub_out(&self, text: u64x8<S>) -> (u64, u64x8<S>) {
        if self.simd.level().is_fallback() {
            let (marks, rubbed) = portable::rub_out(*text, self.marked, self.empty);
            return (marks, u64x8::load_array(self.simd, rubbed));
        }
        let bytes = text.to_bytes();
        let marks = bytes.simd_eq(self.marked);
        let rubbed = marks.select(u8x64::splat(self.simd, self.empty), bytes);
        (marks.to_bitmask(), rubbed.bitcast())
    }
}
