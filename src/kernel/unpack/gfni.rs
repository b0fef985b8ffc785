//! Unpacks with AVX-512's GFNI, which transposes eight squares of 8×8 bits in one instruction.
//! `mines-100` gains 10% by it.
//!
//! A square has eight rows and there are only four planes. So it takes eight cells `a` to `h` from
//! one lane, and the eight cells `A` to `H` at the same place in the next lane.
//!
//! ```text
//!           a byte of each plane                a byte for two cells
//!           bit 0 … bit 7                       bit 7 … bit 0
//! eights    A3 B3 C3 … H3                       A3 A2 A1 A0  a3 a2 a1 a0
//! fours     A2 B2 C2 … H2                       B3 B2 B1 B0  b3 b2 b1 b0
//! twos      A1 B1 C1 … H1                       C3 C2 C1 C0  c3 c2 c1 c0
//! ones      A0 B0 C0 … H0      transpose        ⋮
//! eights    a3 b3 c3 … h3     ───────────►      ⋮
//! fours     a2 b2 c2 … h2                       ⋮
//! twos      a1 b1 c1 … h1                       ⋮
//! ones      a0 b0 c0 … h0                       H3 H2 H1 H0  h3 h2 h1 h0
//! ```
//!
//! A register's eight squares cover both lanes. The low halves of its 64 bytes are then the first
//! lane's codes, in order, and the high halves are the second lane's.

use std::arch::x86_64::{_mm512_gf2p8affine_epi64_epi8, _mm512_set1_epi64};

use fearless_simd::{Avx512, prelude::*, u8x16, u8x64, u64x8};

use crate::kernel::WORD;
use crate::kernel::codes::Symbols;

/// Where the first square's rows lie in two registers, whose planes are interleaved lane by lane.
/// Each later square's rows lie one byte further on.
///
/// ```text
///      lane 0          lane 1          lanes 2 and 3
///  0   ones    twos    ones    twos    …               the first register
/// 64   fours   eights  fours   eights  …               the second
///      +0      +8      +16     +24     +32
/// ```
const FIRST_SQUARE: [usize; 8] = [88, 80, 24, 16, 72, 64, 8, 0];

/// How much further on the squares of lanes 2 and 3 lie.
const NEXT_LANES: u8 = 32;

/// Writes each cell's symbol.
#[inline(always)]
pub fn unpack(simd: Avx512, planes: [&[u64]; 4], symbols: &Symbols, text: &mut [u8]) {
    let plane = inlined!(|weight: usize| u64x8::from_slice(simd, planes[weight]));
    // The front registers get lanes 0 to 3, and the back ones lanes 4 to 7.
    let (front_low, back_low) = plane(0).interleave(plane(1));
    let (front_high, back_high) = plane(2).interleave(plane(3));
    let sources = u8x64::from_fn(
        simd,
        inlined!(|at: usize| (FIRST_SQUARE[at % 8] + at / 8) as u8),
    );
    let symbols = u8x64::block_splat(u8x16::load_array_ref(simd, symbols));

    let pairs_of_lanes = &mut text.as_chunks_mut::<{ 2 * WORD }>().0[..4];
    for (pair, text) in pairs_of_lanes.iter_mut().enumerate() {
        let low = if pair < 2 { front_low } else { back_low };
        let high = if pair < 2 { front_high } else { back_high };
        let sources = sources + NEXT_LANES * (pair % 2) as u8;
        let squares = low.to_bytes().concat_swizzle_dyn(high.to_bytes(), sources);
        let codes = transpose(simd, squares);

        let shifted = (codes.bitcast::<u64x8<_>>() >> 4).to_bytes();
        let first = symbols.swizzle_dyn(codes & 0x0f);
        let second = symbols.swizzle_dyn(shifted & 0x0f);
        first.store_slice(&mut text[..WORD]);
        second.store_slice(&mut text[WORD..]);
    }
}

fearless_simd::kernel!(
    /// The instruction multiplies each byte of its first operand by a square, as a matrix of bits.
    /// A byte with one bit set picks out one column, so these eight give the columns in order.
    #[inline(always)]
    fn transpose(simd: Avx512, squares: u8x64<Avx512>) -> u8x64<Avx512> {
        let columns = _mm512_set1_epi64(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
        _mm512_gf2p8affine_epi64_epi8::<0>(columns, squares.into()).simd_into(simd)
    }
);
