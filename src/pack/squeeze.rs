//! Bit operations that x86 has an instruction for, with plain versions for other CPUs.
//!
//! The instructions are BMI2's, which the `Avx2` token also proves.

use fearless_simd::Simd;

/// Closes the gaps in a word: keeps the chosen bits and moves them down, in order.
///
/// ```text
/// word       a b c d e f
/// kept       1 0 1 0 0 1
/// squeezed   a c f 0 0 0
/// ```
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn squeeze<S: Simd>(simd: S, word: u64, kept: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return pext(avx2, word, kept);
    }
    let mut squeezed = 0;
    for (byte, kept) in word.to_be_bytes().into_iter().zip(kept.to_be_bytes()) {
        let squeezed_byte = SQUEEZED_BYTES[usize::from(kept)][usize::from(byte)];
        squeezed = (squeezed << kept.count_ones()) | u64::from(squeezed_byte);
    }
    squeezed
}

/// The place of the set bit that has `before` set bits below it. The word must have such a bit.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn nth_one<S: Simd>(simd: S, mut word: u64, before: usize) -> usize {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return pdep(avx2, 1 << before, word).trailing_zeros() as usize;
    }
    for _ in 0..before {
        // This clears the lowest set bit.
        word &= word - 1;
    }
    word.trailing_zeros() as usize
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn pext(avx2: Avx2, word: u64, kept: u64) -> u64 {
        std::arch::x86_64::_pext_u64(word, kept)
    }
);

// The reverse of squeezing: it spreads a word's low bits over the chosen places.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn pdep(avx2: Avx2, word: u64, places: u64) -> u64 {
        std::arch::x86_64::_pdep_u64(word, places)
    }
);

/// Indexed by the bits to keep, and then by the byte.
static SQUEEZED_BYTES: [[u8; 256]; 256] = {
    let mut table = [[0; 256]; 256];
    // The first row keeps no bits, and is all zeros.
    let mut index = 256;
    while index < 256 * 256 {
        let kept = index / 256;
        let byte = index % 256;
        // An earlier row has all but the lowest bit squeezed already.
        let higher_bits = table[kept / 2][byte / 2];
        table[kept][byte] = if kept % 2 == 1 {
            (higher_bits << 1) | (byte % 2) as u8
        } else {
            higher_bits
        };
        index += 1;
    }
    table
};
