//! Packs with nothing but `u64`, eight bytes at a time.

use crate::kernel::{EVERY_BYTE, WORD};

/// Makes each byte 1 unless it is 0.
#[inline(always)]
fn nonzero_bytes(bytes: u64) -> u64 {
    let low_seven = 0x7f * EVERY_BYTE;
    (((bytes & low_seven) + low_seven) | bytes) >> 7 & EVERY_BYTE
}

/// Turns eight bytes of 0 or 1 into eight bits: the product drops each into the top byte.
#[inline(always)]
fn gather(flags: u64) -> u64 {
    flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
}

#[inline(always)]
pub fn nonzero(cells: &[u8; WORD]) -> u64 {
    let eights: [u64; 8] = bytemuck::cast(*cells);
    eights
        .into_iter()
        .rev()
        .fold(0, |word, eight| word << 8 | gather(nonzero_bytes(eight)))
}

/// Returns a bit for each marked byte, and the text with those bytes made empty.
#[inline(always)]
pub fn rub_out(mut eights: [u64; 8], marked: u8, empty: u8) -> (u64, [u64; 8]) {
    let mut marks = 0;
    for eight in eights.iter_mut().rev() {
        let is_mark = nonzero_bytes(*eight ^ (u64::from(marked) * EVERY_BYTE)) ^ EVERY_BYTE;
        marks = marks << 8 | gather(is_mark);
        *eight ^= is_mark * u64::from(marked ^ empty);
    }
    (marks, eights)
}
