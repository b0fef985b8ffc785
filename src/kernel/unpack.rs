//! Planes to bytes: a transposition, and then a table look-up.
//!
//! ```text
//! ones    a0 b0 c0 d0        a0 a1 a2 a3
//! twos    a1 b1 c1 d1   ─►   b0 b1 b2 b3   ─►   a b c d …   ─►   "10*\n"
//! fours   a2 b2 c2 d2        c0 c1 c2 c3        one byte         symbols
//! eights  a3 b3 c3 d3        d0 d1 d2 d3        each
//! ```

use fearless_simd::{prelude::*, u8x16};

use super::add::Planes;
use super::{Plane, portable};

/// The byte that each four-bit code prints: ten counts, a line end twice, and a mark four times.
pub type Symbols = [u8; 16];

/// The first code of a line end, and of a mark. No count passes 9, so these are free.
pub const LINE_END: usize = 0b1010;
pub const MARK: usize = 0b1100;

/// Replaces the counts at line ends with `0b101_`, and at shown marks with `0b11__`.
#[inline(always)]
pub fn overprint<S: Simd>(
    [ones, twos, fours, eights]: Planes<S>,
    marks: Plane<S>,
    line_ends: Plane<S>,
) -> Planes<S> {
    [
        ones,
        twos | line_ends,
        fours & !line_ends | marks,
        eights | line_ends | marks,
    ]
}

/// Writes each cell's symbol.
#[inline(always)]
pub fn unpack<S: Simd>(simd: S, planes: Planes<S>, symbols: &Symbols, text: &mut [u8]) {
    if simd.level().is_fallback() {
        let [a, b, c, d] = &planes;
        return portable::unpack(
            [a.as_slice(), b.as_slice(), c.as_slice(), d.as_slice()],
            symbols,
            text,
        );
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        let [a, b, c, d] = &planes;
        return super::gfni::unpack(
            avx512,
            [a.as_slice(), b.as_slice(), c.as_slice(), d.as_slice()],
            symbols,
            text,
        );
    }
    // Riffle the bytes, so that four of them hold eight cells in a row: 0 to 3 in the low nibbles.
    let [a, b, c, d] = transpose::<S>(planes);
    let (ac, bd) = (riffle::<S>(a, c), riffle::<S>(b, d));
    let (front, back) = (riffle::<S>(ac.0, bd.0), riffle::<S>(ac.1, bd.1));
    let symbols = S::u8s::block_splat(u8x16::load_array_ref(simd, symbols));
    let text = &mut text.as_chunks_mut::<BLOCK>().0[..8 * S::u8s::LEN / BLOCK];
    for (at, codes) in [front.0, front.1, back.0, back.1].into_iter().enumerate() {
        let codes: S::u32s = codes.bitcast();
        let (first, second) = (codes & 0x0f0f_0f0f).interleave(codes >> 4 & 0x0f0f_0f0f);
        // Each block of the planes has the cells of eight blocks of text.
        for (block, codes) in [first, second].into_iter().enumerate() {
            let bytes = symbols.swizzle_dyn_within_blocks(codes.to_bytes());
            let start = 2 * at + block * if S::u8s::LEN == BLOCK { 1 } else { 8 };
            bytes.store_slice(&mut text[start..].as_flattened_mut()[..S::u8s::LEN]);
        }
    }
}

/// Bytes in a 128-bit block.
const BLOCK: usize = 16;

/// Interleaves the bytes of two registers, block by block. Crossing blocks makes AVX2 twice as slow.
#[inline(always)]
fn riffle<S: Simd>(a: S::u8s, b: S::u8s) -> (S::u8s, S::u8s) {
    let (mut low, mut high) = a.interleave(b);
    low.as_mut_slice()[BLOCK..].swap_with_slice(&mut high.as_mut_slice()[..S::u8s::LEN - BLOCK]);
    (low, high)
}

/// Transposes each 4×4 square of bits: the first register gets the codes of cells 0, 4, 8…, the
/// second those of 1, 5, 9…
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: Planes<S>) -> [S::u8s; 4] {
    let ([a, b], [c, d]) = (
        trade::<S>(a, b, 1, 0x5555_5555_5555_5555),
        trade::<S>(c, d, 1, 0x5555_5555_5555_5555),
    );
    let ([a, c], [b, d]) = (
        trade::<S>(a, c, 2, 0x3333_3333_3333_3333),
        trade::<S>(b, d, 2, 0x3333_3333_3333_3333),
    );
    [a.to_bytes(), b.to_bytes(), c.to_bytes(), d.to_bytes()]
}

/// Trades the bits of `b` under the mask for those of `a` that lie `distance` higher.
#[inline(always)]
fn trade<S: Simd>(a: Plane<S>, b: Plane<S>, distance: u32, mask: u64) -> [Plane<S>; 2] {
    let differing = (a >> distance ^ b) & mask;
    [a ^ differing << distance, b ^ differing]
}
