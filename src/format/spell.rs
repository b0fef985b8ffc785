//! Bits to text in the clean layout: the reverse of reading.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::format::Format;
use crate::format::layout::Layout;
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

    /// Appends a field's header, if the framing has one.
    #[inline(always)]
    pub fn header(&self, rows: u64, columns: u64, text: &mut Buffer<u8>) {
        let framing = self.format.framing();
        if framing.is_bare() {
            return;
        }
        let [first, second] = framing.in_order([rows, columns]);
        append_number(first, b' ', text);
        append_number(second, b'\n', text);
    }

    /// Appends the next 64 of the cells that are `left` in a row, and after the last of them a line end.
    #[inline(always)]
    pub fn cells<S: Simd>(&self, simd: S, marks: u64, left: usize, text: &mut Buffer<u8>) {
        let cells = self.cells_of(simd, marks);
        let count = left.min(WORD);
        let line_ends = usize::from(left <= WORD);
        let place = text.spare(2 * WORD);
        let len = if let Some(spacer) = self.format.spacer {
            let (first, second) = cells.interleave(u8x64::splat(simd, spacer));
            first.store_slice(&mut place[..WORD]);
            second.store_slice(&mut place[WORD..2 * WORD]);
            // The line end takes the place of the last spacer.
            2 * count - line_ends
        } else {
            cells.store_slice(&mut place[..WORD]);
            count
        };
        // If the row goes on, the next cells cover this. That is cheaper than a branch.
        place[len] = b'\n';
        text.advance(len + line_ends);
    }

    /// Whether its rows have a byte for each bit of their packed form.
    pub fn is_flat(&self) -> bool {
        self.format.spacer.is_none()
    }

    /// Appends the first `len` bits of a word as flat rows, which end at the bits of `line_ends`.
    #[inline(always)]
    pub fn flat_word<S: Simd>(
        &self,
        simd: S,
        marks: u64,
        line_ends: u64,
        len: usize,
        text: &mut Buffer<u8>,
    ) {
        let line_end = u8x64::splat(simd, b'\n');
        let cells = self.cells_of(simd, marks);
        let bytes = mask8x64::from_bitmask(simd, line_ends).select(line_end, cells);
        bytes.store_slice(&mut text.spare(WORD)[..WORD]);
        text.advance(len);
    }

    #[inline(always)]
    fn cells_of<S: Simd>(&self, simd: S, marks: u64) -> u8x64<S> {
        let marked = u8x64::splat(simd, self.format.marked);
        let empty = u8x64::splat(simd, self.format.empty);
        mask8x64::from_bitmask(simd, marks).select(marked, empty)
    }

    /// The bytes of a field's header.
    #[inline(always)]
    pub fn header_len(&self, rows: u64, columns: u64) -> usize {
        if self.format.is_bare() {
            return 0;
        }
        digits(rows) + digits(columns) + " \n".len()
    }

    #[inline(always)]
    pub fn row_len(&self, columns: usize) -> usize {
        Layout::clean(self.format).row_len(columns)
    }

    pub fn terminator(&self) -> &'static [u8] {
        self.format.framing().terminator()
    }
}

/// Appends a number in decimal, and one byte after it.
#[inline(always)]
fn append_number(mut number: u64, after: u8, text: &mut Buffer<u8>) {
    let len = digits(number);
    let place = text.spare(len + 1);
    for digit in place[..len].iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
    }
    place[len] = after;
    text.advance(len + 1);
}

#[inline(always)]
fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}
