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

use crate::kernel::{GROUP, WORD, inlined, portable};
use crate::text::layout::Layout;

/// The 64 bytes behind one word.
type Text<S> = u64x8<S>;

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8; WORD]) -> Text<S> {
    Text::load_array(simd, bytemuck::cast(*bytes))
}

/// A mask for the first `len` bytes, which are fewer than a group's.
#[inline(always)]
pub fn leading_ones<const N: usize>(len: usize) -> &'static [[u8; WORD]; N] {
    static ONES_THEN_ZEROS: [[u8; GROUP]; 2] = [[!0; GROUP], [0; GROUP]];
    &ONES_THEN_ZEROS.as_flattened()[GROUP - len % GROUP..].as_chunks().0.as_chunks().0[0]
}

/// Remembers whether any byte broke the template.
pub struct Comparer<S: Simd> {
    pub simd: S,
    marked: u8,
    empty: u8,
    faults: Text<S>,
}

impl<S: Simd> Comparer<S> {
    #[inline(always)]
    pub fn new(simd: S, layout: Layout) -> Self {
        Self { simd, marked: layout.marked, empty: layout.empty, faults: Text::splat(simd, 0) }
    }

    #[inline(always)]
    pub fn all_fitted(&self) -> bool {
        self.faults.simd_eq(0).all_true()
    }

    /// Returns a bit for each mark. Checks only the bytes that `inside` sets.
    #[inline(always)]
    pub fn word(&mut self, text: &[u8; WORD], unmarked: &[u8; WORD], inside: &[u8; WORD]) -> u64 {
        let simd = self.simd;
        let (marks, rubbed) = if simd.level().is_fallback() {
            let (marks, rubbed) = portable::rub_out(text, self.marked, self.empty);
            (marks, Text::load_array(simd, rubbed))
        } else {
            let text = u8x64::load_array_ref(simd, text);
            let marks = text.simd_eq(self.marked);
            (marks.to_bitmask(), marks.select(u8x64::splat(simd, self.empty), text).bitcast())
        };
        self.faults |= (rubbed ^ load(simd, unmarked)) & load(simd, inside);
        marks
    }
}

/// Sets a bit for each byte that is not zero.
#[inline(always)]
pub fn pack_bytes<S: Simd>(simd: S, cells: &[u8], words: &mut [u64]) {
    let nonzero = inlined!(|cells: &[u8; WORD]| {
        if simd.level().is_fallback() {
            return portable::nonzero(cells);
        }
        !u8x64::load_array_ref(simd, cells).simd_eq(0).to_bitmask()
    });
    let (whole, rest) = cells.as_chunks();
    for (word, cells) in words.iter_mut().zip(whole) {
        *word = nonzero(cells);
    }
    if !rest.is_empty() {
        words[whole.len()] = nonzero(&zero_filled(rest));
    }
}

#[cold]
pub fn zero_filled<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut filled = [0; N];
    filled[..bytes.len()].copy_from_slice(bytes);
    filled
}
