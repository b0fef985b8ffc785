//! Packs a board in memory. It has a byte for each cell and no line ends, so there is nothing to check.

use fearless_simd::{prelude::*, u8x64};

use super::portable;
use crate::kernel::{Kernel, WORD, with_simd};

/// Sets a bit for each byte that is not zero. The last word is filled up with zeros.
pub fn nonzero(kernel: Kernel, cells: &[u8], words: &mut [u64]) {
    with_simd!(kernel, simd => pack(simd, cells, words));
}

#[inline(always)]
fn pack<S: Simd>(simd: S, cells: &[u8], words: &mut [u64]) {
    let (whole, rest) = cells.as_chunks();
    for (word, cells) in words.iter_mut().zip(whole) {
        *word = pack_word(simd, cells);
    }
    if rest.is_empty() {
        return;
    }
    words[whole.len()] = if let Some(last) = cells.last_chunk() {
        // Reading some cells again and shifting them out is quicker than copying the rest.
        pack_word(simd, last) >> (WORD - rest.len())
    } else {
        let mut filled = [0; WORD];
        filled[..rest.len()].copy_from_slice(rest);
        pack_word(simd, &filled)
    };
}

#[inline(always)]
fn pack_word<S: Simd>(simd: S, cells: &[u8; WORD]) -> u64 {
    if simd.level().is_fallback() {
        return portable::nonzero(cells);
    }
    !u8x64::load_array_ref(simd, cells).simd_eq(0).to_bitmask()
}
