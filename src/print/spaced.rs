//! Puts a space between each two cells of an answer.

use fearless_simd::{prelude::*, u8x32};

use crate::kernel::buffer::Buffer;

/// The cells that are spaced at once.
const STEP: usize = 32;

/// Appends the first `len` bytes of `rows` with spaces put in. They must be whole rows, and a step's
/// worth of bytes must follow them.
#[inline(always)]
pub fn append<S: Simd>(simd: S, rows: &[u8], len: usize, pitch: usize, output: &mut Buffer<u8>) {
    let columns = pitch - 1;
    let spaces = u8x32::splat(simd, b' ');
    let text = output.spare(2 * len);
    let mut read = 0;
    let mut written = 0;
    while read < len {
        for column in (0..columns).step_by(STEP) {
            let cells = u8x32::from_slice(simd, &rows[read + column..][..STEP]);
            let (front, back) = cells.interleave(spaces);
            let place = &mut text[written + 2 * column..][..2 * STEP];
            front.combine(back).store_slice(place);
        }
        read += pitch;
        written += 2 * columns;
        // The line end takes the place of the row's last space.
        text[written - 1] = b'\n';
    }
    output.advance(written);
}
