//! Planes to bytes: a transposition, and then a table look-up.
//!
//! ```text
//! ones    a0 b0 c0 d0        a0 a1 a2 a3
//! twos    a1 b1 c1 d1   ─►   b0 b1 b2 b3   ─►   a b c d …   ─►   "10*\n"
//! fours   a2 b2 c2 d2        c0 c1 c2 c3        one byte         symbols
//! eights  a3 b3 c3 d3        d0 d1 d2 d3        each
//! ```
//!
//! This is the one stage that instruction sets do in different ways. Read [`portable`] first.

#[cfg(target_arch = "x86_64")]
mod gfni;
mod portable;
mod shuffle;

use fearless_simd::prelude::*;

use super::add::Planes;
use super::codes::Symbols;

/// Writes each cell's symbol. `text` has a byte for each cell of a plane.
#[inline(always)]
pub fn unpack<S: Simd>(simd: S, codes: Planes<S>, symbols: &Symbols, text: &mut [u8]) {
    if simd.level().is_fallback() {
        return portable::unpack(as_words::<S>(&codes), symbols, text);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return gfni::unpack(avx512, as_words::<S>(&codes), symbols, text);
    }
    shuffle::unpack(simd, codes, symbols, text);
}

/// Sheds the planes' type, for code that is written for one instruction set.
#[inline(always)]
fn as_words<S: Simd>([ones, twos, fours, eights]: &Planes<S>) -> [&[u64]; 4] {
    [
        ones.as_slice(),
        twos.as_slice(),
        fours.as_slice(),
        eights.as_slice(),
    ]
}
