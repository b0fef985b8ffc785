//! Bytes to bits.

use fearless_simd::{prelude::*, u8x64};

use super::portable;
use crate::kernel::{Kernel, WORD, inlined, with_simd};

/// Sets a bit for each byte that is not zero.
pub fn nonzero(kernel: Kernel, cells: &[u8], words: &mut [u64]) {
    with_simd!(kernel, simd => {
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
        if let Some(last) = cells.last_chunk().filter(|_| !rest.is_empty()) {
            words[whole.len()] = nonzero(last) >> (WORD - rest.len());
        } else if !rest.is_empty() {
            let mut filled = [0; WORD];
            filled[..rest.len()].copy_from_slice(rest);
            words[whole.len()] = nonzero(&filled);
        }
    });
}
