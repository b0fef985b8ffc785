//! Planes to bytes: a transposition, and then a table look-up.
//!
//! ```text
//! ones    a0 b0 c0 d0        a0 a1 a2 a3
//! twos    a1 b1 c1 d1   ─►   b0 b1 b2 b3   ─►   a b c d …   ─►   "10*\n"
//! fours   a2 b2 c2 d2        c0 c1 c2 c3        one byte         symbols
//! eights  a3 b3 c3 d3        d0 d1 d2 d3        each
//! ```

use fearless_simd::{prelude::*, u8x16, u8x32, u32x8};

use super::add::Planes;
use super::{GROUP, Plane, portable};
use crate::text::format::Format;

/// The byte that each four-bit code prints: ten counts in a row, a line end twice, and a mark.
pub type Symbols = [u8; 16];

/// The first code of a line end, and of a mark.
pub const LINE_END: usize = 0b1010;
pub const MARK: usize = 0b1100;

/// Counts as numbers, not digits.
pub const NUMBERS: Symbols = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0];

/// No count passes 9, so the higher codes are free for the other bytes of an answer.
pub fn symbols(format: Format) -> Symbols {
    let mut symbols = *b"0123456789??????";
    symbols[LINE_END..MARK].fill(b'\n');
    symbols[MARK..].fill(format.marked_symbol().unwrap_or_default());
    symbols
}

/// Replaces the counts at line ends with `0b101_`, and at shown marks with `0b11__`.
#[inline(always)]
pub fn overprint<S: Simd>([ones, twos, fours, eights]: Planes<S>, marks: Plane<S>, line_ends: Plane<S>) -> Planes<S> {
    [ones, twos | line_ends, fours & !line_ends | marks, eights | line_ends | marks]
}

/// Writes each cell's symbol.
#[inline(always)]
pub fn unpack<S: Simd>(simd: S, planes: Planes<S>, symbols: &Symbols, text: &mut [u8; GROUP]) {
    if simd.level().is_fallback() {
        return portable::unpack([*planes[0], *planes[1], *planes[2], *planes[3]], symbols, text);
    }
    #[cfg(target_arch = "x86_64")]
    if simd.level().as_avx512().is_some() {
        return look_up_by_gathering(simd, transpose(planes), symbols, text);
    }
    look_up_by_riffling(simd, transpose(planes), symbols, text);
}

/// Transposes each 4×4 square of bits: the first register gets the codes of cells 0, 4, 8…, the
/// second those of 1, 5, 9…
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: Planes<S>) -> [u8x32<S>; 4] {
    let ((a, b), (c, d)) = (trade(a, b, 1, 0x5555_5555_5555_5555), trade(c, d, 1, 0x5555_5555_5555_5555));
    let ((a, c), (b, d)) = (trade(a, c, 2, 0x3333_3333_3333_3333), trade(b, d, 2, 0x3333_3333_3333_3333));
    [a.to_bytes(), b.to_bytes(), c.to_bytes(), d.to_bytes()]
}

/// Trades the bits of `b` under the mask for those of `a` that lie `distance` higher.
#[inline(always)]
fn trade<S: Simd>(a: Plane<S>, b: Plane<S>, distance: u32, mask: u64) -> (Plane<S>, Plane<S>) {
    let differing = (a >> distance ^ b) & mask;
    (a ^ differing << distance, b ^ differing)
}

#[inline(always)]
fn look_up_by_riffling<S: Simd>(simd: S, [a, b, c, d]: [u8x32<S>; 4], symbols: &Symbols, text: &mut [u8; GROUP]) {
    // Riffle the bytes, so that four of them hold eight cells in a row: 0 to 3 in the low nibbles.
    let (ac, bd) = (riffle_halves(a, c), riffle_halves(b, d));
    let (front, back) = (riffle_halves(ac.0, bd.0), riffle_halves(ac.1, bd.1));
    let symbols = u8x32::block_splat(u8x16::load_array_ref(simd, symbols));
    let text = text.as_chunks_mut().0;
    for (at, codes) in [front.0, front.1, back.0, back.1].into_iter().enumerate() {
        let codes: u32x8<S> = codes.bitcast();
        let (first, second) = (codes & 0x0f0f_0f0f).interleave(codes >> 4 & 0x0f0f_0f0f);
        symbols.swizzle_dyn_within_blocks(first.to_bytes()).store_array(&mut text[at]);
        symbols.swizzle_dyn_within_blocks(second.to_bytes()).store_array(&mut text[at + 4]);
    }
}

/// Interleaves the bytes of two registers, in each half by itself, which AVX2 does twice as fast.
#[inline(always)]
fn riffle_halves<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> (u8x32<S>, u8x32<S>) {
    let (low, high) = a.interleave(b);
    let (low, high) = (low.split(), high.split());
    (low.0.combine(high.0), low.1.combine(high.1))
}

/// AVX-512 picks any 64 of 128 bytes in one instruction, so each cell fetches the byte with its code.
#[inline(always)]
#[cfg(any(test, target_arch = "x86_64"))]
fn look_up_by_gathering<S: Simd>(simd: S, [a, b, c, d]: [u8x32<S>; 4], symbols: &Symbols, text: &mut [u8; GROUP]) {
    use fearless_simd::{u8x64, u32x16};
    let places = u8x64::from_fn(simd, inlined!(|cell: usize| (cell % 4 * 32 + cell / 8) as u8));
    let nibbles = u32x16::from_fn(simd, inlined!(|four_cells: usize| four_cells as u32 % 2 * 4));
    let symbols = u8x64::block_splat(u8x16::load_array_ref(simd, symbols));
    for (lane, text) in text.as_chunks_mut().0.iter_mut().enumerate() {
        let bytes: u32x16<S> = a.combine(b).concat_swizzle_dyn(c.combine(d), places + 8 * lane as u8).bitcast();
        symbols.swizzle_dyn_within_blocks((bytes >> nibbles & 0x0f0f_0f0f).to_bytes()).store_array(text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{Kernel, WORD, with_simd};

    /// Runs AVX-512's way of unpacking on the CPUs that lack it, too.
    #[test]
    fn both_ways_unpack_every_code_at_every_position() {
        let symbols = b"0123456789abcdef";
        for (kernel, offset) in Kernel::available().into_iter().flat_map(|kernel| (0..16).map(move |n| (kernel, n))) {
            let code = |cell: usize| (cell + cell / 16 + offset) % 16;
            let word = |plane: usize, lane: usize| {
                (0..WORD).map(|bit| ((code(lane * WORD + bit) >> plane & 1) as u64) << bit).sum()
            };
            let (mut gathered, mut riffled) = ([0; GROUP], [0; GROUP]);
            with_simd!(kernel, simd => {
                let planes = std::array::from_fn(|plane| Plane::from_fn(simd, |lane| word(plane, lane)));
                look_up_by_gathering(simd, transpose(planes), symbols, &mut gathered);
                look_up_by_riffling(simd, transpose(planes), symbols, &mut riffled);
            });
            let expected = std::array::from_fn(|cell| symbols[code(cell)]);
            assert_eq!((gathered, riffled), (expected, expected), "{kernel}");
        }
    }
}
