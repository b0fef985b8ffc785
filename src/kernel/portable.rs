//! Pack and unpack with nothing but `u64`, eight bytes at a time.

use super::WORD;
use super::unpack::{LINE_END, MARK, Symbols};

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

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

/// The reverse of [`gather`], for every byte.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte / 2] << 8 | (byte % 2) as u64;
        byte += 1;
    }
    table
};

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

/// Eight table look-ups cost more than adding the codes to the digit before 1 and painting over the rest.
#[inline(always)]
pub fn unpack(planes: [&[u64]; 4], symbols: &Symbols, text: &mut [u8]) {
    let planes: [&[u8]; 4] = planes.map(bytemuck::cast_slice);
    // Zero alone may print something out of line with the other counts.
    let [before_one, zero, line_end, mark] =
        [symbols[1] - 1, symbols[0], symbols[LINE_END], symbols[MARK]].map(u64::from);
    for (at, eight) in text.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let codes = planes
            .iter()
            .rev()
            .fold(0, |codes, plane| 2 * codes + SPREAD[usize::from(plane[at])]);
        // A byte carries into its fifth bit just when it holds that code or more.
        let at_least = |code: usize| (codes + (16 - code as u64) * EVERY_BYTE) >> 4 & EVERY_BYTE;
        let counts = ((codes + before_one * EVERY_BYTE)
            ^ ((at_least(1) ^ EVERY_BYTE) * (before_one ^ zero)))
            & !(at_least(LINE_END) * 0xff);
        let others = (at_least(LINE_END) * line_end) ^ (at_least(MARK) * (line_end ^ mark));
        *eight = (counts | others).to_le_bytes();
    }
}
