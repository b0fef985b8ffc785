//! Puts a space between each two cells of an answer.

use fearless_simd::{prelude::*, u8x32, u8x64};

use crate::kernel::WORD;
use crate::kernel::buffer::Buffer;
use crate::kernel::narrow::{MOST_COLUMNS, Shape};

/// Appends the first `len` bytes of some rows.
#[inline(always)]
pub fn rows<S: Simd>(simd: S, rows: &[u8], len: usize, pitch: usize, output: &mut Buffer<u8>) {
    const STEP: usize = 32;
    let (text, row_len, mut from, mut to) = (output.spare(2 * len), 2 * (pitch - 1), 0, 0);
    while from < len {
        for done in (0..pitch - 1).step_by(STEP) {
            let (low, high) = u8x32::from_slice(simd, &rows[from + done..][..STEP])
                .interleave(u8x32::splat(simd, b' '));
            low.combine(high)
                .store_slice(&mut text[to + 2 * done..][..2 * STEP]);
        }
        (from, to) = (from + pitch, to + row_len);
        text[to - 1] = b'\n';
    }
    output.advance(to);
}

/// Writes a narrow word's rows all at once, and returns their length. `mines-tiny` gains 25% by it.
#[inline(always)]
pub fn word<S: Simd>(simd: S, rows: &[u8], shape: Shape, text: &mut [u8]) -> usize {
    let (rows, Spread { sources, ends }) = (
        u8x64::from_slice(simd, &rows[..WORD]),
        &SPREADS[shape.pitch()],
    );
    let len = usize::from(ends[shape.answer_len()]);
    for (sources, text) in sources.iter().zip(text[..2 * WORD].as_chunks_mut().0) {
        let sources = u8x64::load_array_ref(simd, sources);
        sources
            .simd_eq(SPACE)
            .select(u8x64::splat(simd, b' '), rows.swizzle_dyn(sources))
            .store_array(text);
    }
    len
}

/// For each byte of the result, the byte that it copies. For each length of whole rows, the result's.
struct Spread {
    sources: [[u8; WORD]; 2],
    ends: [u8; WORD + 1],
}

const SPACE: u8 = u8::MAX;

/// By pitch.
static SPREADS: [Spread; MOST_COLUMNS + 2] = {
    let mut spreads = [const {
        Spread {
            sources: [[SPACE; WORD]; 2],
            ends: [0; _],
        }
    }; MOST_COLUMNS + 2];
    let mut index = 2 * WORD;
    while index < spreads.len() * WORD {
        let (pitch, from) = (index / WORD, index % WORD);
        // A line end takes the place of its row's last space.
        let to = 2 * (from - from / pitch) - (from % pitch == pitch - 1) as usize;
        spreads[pitch].sources[to / WORD][to % WORD] = from as u8;
        spreads[pitch].ends[from + 1] = to as u8 + 1;
        index += 1;
    }
    spreads
};
