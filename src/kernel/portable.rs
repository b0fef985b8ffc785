//! Unpacks with nothing but `u64`, eight bytes at a time.

use super::EVERY_BYTE;
use super::unpack::{LINE_END, MARK, Symbols};

/// Turns eight bits into eight bytes of 0 or 1.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte / 2] << 8 | (byte % 2) as u64;
        byte += 1;
    }
    table
};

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
