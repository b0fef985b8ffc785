//! Closes the gaps in a word: keeps the chosen bits and moves them down, in order.

use fearless_simd::Simd;

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn squeeze<S: Simd>(simd: S, word: u64, kept: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return pext(avx2, word, kept);
    }
    by_table(word, kept)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn pext(avx2: Avx2, word: u64, kept: u64) -> u64 {
        std::arch::x86_64::_pext_u64(word, kept)
    }
);

#[inline(always)]
fn by_table(word: u64, kept: u64) -> u64 {
    let bytes = word.to_be_bytes().into_iter().zip(kept.to_be_bytes());
    bytes.fold(0, |squeezed, (byte, kept)| {
        squeezed << kept.count_ones() | u64::from(SQUEEZED[usize::from(kept)][usize::from(byte)])
    })
}

/// Indexed by the bits to keep, then by the byte. A layout touches only a few of its rows.
static SQUEEZED: [[u8; 256]; 256] = {
    let mut table = [[0; 256]; 256];
    let mut index = 256;
    while index < 256 * 256 {
        let (kept, byte) = (index / 256, index % 256);
        let higher = table[kept / 2][byte / 2];
        table[kept][byte] = if kept % 2 == 1 {
            higher << 1 | (byte % 2) as u8
        } else {
            higher
        };
        index += 1;
    }
    table
};
