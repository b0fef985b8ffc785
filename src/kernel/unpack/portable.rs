//! Unpacks with nothing but `u64`, eight cells at a time.
//!
//! A table gives each bit of a plane a byte of its own. Four such words, added up with their
//! planes' weights, hold a code in each byte.
//!
//! ```text
//! ones   10110000  ─►  1 0 1 1 0 0 0 0   × 1
//! twos   01100000  ─►  0 1 1 0 0 0 0 0   × 2
//!                      ───────────────
//! codes                1 2 3 1 0 0 0 0
//! ```

use crate::kernel::EVERY_BYTE;
use crate::kernel::codes::{LINE_END, MARK, Symbols};

/// Writes each cell's symbol.
#[inline(always)]
pub fn unpack(planes: [&[u64]; 4], symbols: &Symbols, text: &mut [u8]) {
    let [ones, twos, fours, eights]: [&[u8]; 4] = planes.map(bytemuck::cast_slice);
    for (at, place) in text.as_chunks_mut().0.iter_mut().enumerate() {
        let widened = |plane: &[u8]| BITS_TO_BYTES[usize::from(plane[at])];
        let codes = widened(ones) + 2 * widened(twos) + 4 * widened(fours) + 8 * widened(eights);
        *place = to_symbols(codes, symbols).to_le_bytes();
    }
}

/// For any eight bits, the eight bytes of 0 or 1 that spell them.
static BITS_TO_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        // The lowest bit fills the lowest byte, and an earlier entry spells the others.
        table[bits] = (bits % 2) as u64 | table[bits / 2] << 8;
        bits += 1;
    }
    table
};

/// Gives what eight look-ups in `symbols` would, in less time.
#[inline(always)]
fn to_symbols(codes: u64, symbols: &Symbols) -> u64 {
    // One addition is right for the counts 1 to 9. The other codes are painted over.
    let mut text = codes + u64::from(symbols[1] - 1) * EVERY_BYTE;
    text = paint(text, !at_least(codes, 1), symbols[0]);
    text = paint(text, at_least(codes, LINE_END), symbols[LINE_END]);
    paint(text, at_least(codes, MARK), symbols[MARK])
}

/// A mask of the bytes whose code is `least` or more.
#[inline(always)]
fn at_least(codes: u64, least: usize) -> u64 {
    // Just those codes reach 16 in this sum, and so carry into their byte's fifth bit.
    let sums = codes + (16 - least as u64) * EVERY_BYTE;
    let carries = (sums >> 4) & EVERY_BYTE;
    carries * 0xff
}

/// Puts a symbol in the bytes under the mask.
#[inline(always)]
fn paint(text: u64, mask: u64, symbol: u8) -> u64 {
    let painted = u64::from(symbol) * EVERY_BYTE;
    (text & !mask) | (painted & mask)
}
