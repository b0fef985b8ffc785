//! Packs with nothing but `u64`, eight bytes at a time.
//!
//! Each test on bytes gives **flags**: a word whose bytes are 0 or 1. A multiplication then turns
//! eight flags into eight bits.

use crate::kernel::{EVERY_BYTE, WORD};

/// Sets a bit for each byte that is not zero.
#[inline(always)]
pub fn nonzero(cells: &[u8; WORD]) -> u64 {
    let eights: [u64; 8] = bytemuck::cast(*cells);
    let mut marks = 0;
    for eight in eights.into_iter().rev() {
        marks = marks << 8 | flags_to_bits(flag_nonzero(eight));
    }
    marks
}

/// Returns a bit for each marked byte, and the text with those bytes made empty.
#[inline(always)]
pub fn rub_out(mut eights: [u64; 8], marked: u8, empty: u8) -> (u64, [u64; 8]) {
    let mut marks = 0;
    for eight in eights.iter_mut().rev() {
        let flags = flag_equal(*eight, marked);
        marks = marks << 8 | flags_to_bits(flags);
        // In each flagged byte, flip the bits in which the two cells differ.
        *eight ^= flags * u64::from(marked ^ empty);
    }
    (marks, eights)
}

/// Flags the bytes that are not zero.
#[inline(always)]
fn flag_nonzero(bytes: u64) -> u64 {
    // Adding 127 to a byte's low seven bits carries into its top bit, unless they are all zero.
    let low_seven = 0x7f * EVERY_BYTE;
    let carried = (bytes & low_seven) + low_seven;
    ((carried | bytes) >> 7) & EVERY_BYTE
}

/// Flags the bytes that equal `wanted`.
#[inline(always)]
fn flag_equal(bytes: u64, wanted: u8) -> u64 {
    let differences = bytes ^ (u64::from(wanted) * EVERY_BYTE);
    flag_nonzero(differences) ^ EVERY_BYTE
}

/// Turns eight flags into eight bits, in the same order.
#[inline(always)]
fn flags_to_bits(flags: u64) -> u64 {
    // The product is a sum of eight shifted copies. Each copy drops another flag into the top byte.
    flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
}
