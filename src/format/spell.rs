//! Bits to text in the clean layout: the reverse of reading.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::format::Format;
use crate::kernel::WORD;
use crate::kernel::buffer::Buffer;

#[derive(Clone, Copy)]
pub struct Speller {
    format: Format,
}

impl Speller {
    pub fn new(format: Format) -> Self {
        Self { format }
    }

    #[inline(always)]
    pub fn header(&self, rows: u64, columns: u64, text: &mut Buffer<u8>) {
        if self.format.is_bare() {
            return;
        }
        for (mut number, after) in self
            .format
            .in_order([rows, columns])
            .into_iter()
            .zip(*b" \n")
        {
            let len = number.max(1).ilog10() as usize + 1;
            let place = text.spare(len + 1);
            for digit in place[..len].iter_mut().rev() {
                (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
            }
            place[len] = after;
            text.advance(len + 1);
        }
    }

    /// Appends the next 64 of the cells that are `left` in a row, and after the last of them a line end.
    #[inline(always)]
    pub fn cells<S: Simd>(&self, simd: S, marks: u64, left: usize, text: &mut Buffer<u8>) {
        let Format {
            marked,
            empty,
            separator,
            ..
        } = self.format;
        let cells = mask8x64::from_bitmask(simd, marks)
            .select(u8x64::splat(simd, marked), u8x64::splat(simd, empty));
        let (place, count, ends_row) = (
            text.spare(2 * WORD),
            left.min(WORD),
            usize::from(left <= WORD),
        );
        let len = if let Some(separator) = separator {
            let (first, second) = cells.interleave(u8x64::splat(simd, separator));
            first.store_slice(&mut place[..WORD]);
            second.store_slice(&mut place[WORD..2 * WORD]);
            2 * count - ends_row
        } else {
            cells.store_slice(&mut place[..WORD]);
            count
        };
        place[len] = b'\n';
        text.advance(len + ends_row);
    }

    pub fn terminator(&self) -> &'static [u8] {
        if self.format.has_terminator() {
            b"0 0\n"
        } else {
            b""
        }
    }
}
