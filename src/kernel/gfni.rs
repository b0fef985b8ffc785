//! Unpacks with AVX-512's GFNI, which transposes eight squares of 8×8 bits in one instruction. `mines-100`
//! gains 10% by it.

use std::arch::x86_64::{_mm512_gf2p8affine_epi64_epi8, _mm512_set1_epi64};

use fearless_simd::{Avx512, prelude::*, u8x16, u8x64, u64x8};

use super::unpack::Symbols;

#[inline(always)]
pub fn unpack(simd: Avx512, planes: [&[u64]; 4], symbols: &Symbols, text: &mut [u8]) {
    let plane = inlined!(|weight: usize| u64x8::from_slice(simd, planes[weight]));
    let (low, high) = (plane(0).interleave(plane(1)), plane(2).interleave(plane(3)));
    // A square takes one byte of each plane, eights first, from each of two lanes. So each of its columns
    // is a byte with the codes of two cells, 64 apart.
    let places = u8x64::from_fn(
        simd,
        inlined!(|at: usize| ([88, 80, 24, 16, 72, 64, 8, 0][at % 8] + at / 8) as u8),
    );
    let symbols = u8x64::block_splat(u8x16::load_array_ref(simd, symbols));
    for (pair, text) in text.as_chunks_mut::<128>().0[..4].iter_mut().enumerate() {
        let (low, high) = if pair < 2 {
            (low.0, high.0)
        } else {
            (low.1, high.1)
        };
        let codes = transpose(
            simd,
            low.to_bytes()
                .concat_swizzle_dyn(high.to_bytes(), places + 32 * (pair % 2) as u8),
        );
        // The look-up ignores what lies above the low four bits.
        symbols.swizzle_dyn(codes).store_slice(&mut text[..64]);
        symbols
            .swizzle_dyn((codes.bitcast::<u64x8<_>>() >> 4).to_bytes())
            .store_slice(&mut text[64..]);
    }
}

/// Bochs 2.7, in which CI runs this on other CPUs, inverts the instruction's result.
const INVERTED_BITS: i32 = if option_env!("NEARCOUNT_FOR_BOCHS").is_some() {
    0xff
} else {
    0
};

fearless_simd::kernel!(
    #[inline(always)]
    fn transpose(simd: Avx512, squares: u8x64<Avx512>) -> u8x64<Avx512> {
        let diagonal = _mm512_set1_epi64(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
        _mm512_gf2p8affine_epi64_epi8::<INVERTED_BITS>(diagonal, squares.into()).simd_into(simd)
    }
);
