//! Bits to text in the clean layout: the reverse of reading.

use super::format::Format;
use crate::kernel::WORD;
use crate::kernel::buffer::Buffer;

pub struct Speller {
    format: Format,
    /// The text of every eight cells. Without separators it fills only the first half.
    eights: [[u8; 16]; 256],
    cell_len: usize,
}

impl Speller {
    pub fn new(format: Format) -> Self {
        let cell_len = 1 + format.separator.as_slice().len();
        let spell = |marks: usize, at: usize| match format.separator {
            Some(separator) if at % 2 == 1 => separator,
            _ => format.cell(marks >> (at / cell_len) & 1 == 1),
        };
        Self { format, eights: std::array::from_fn(|marks| std::array::from_fn(|at| spell(marks, at))), cell_len }
    }

    #[inline(always)]
    pub fn header(&self, rows: u64, columns: u64, text: &mut Buffer<u8>) {
        if self.format.is_bare() {
            return;
        }
        for (mut number, after) in self.format.in_order([rows, columns]).into_iter().zip(*b" \n") {
            let len = number.max(1).ilog10() as usize + 1;
            let place = text.spare(len + 1);
            for digit in place[..len].iter_mut().rev() {
                (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
            }
            place[len] = after;
            text.advance(len + 1);
        }
    }

    /// Appends up to 64 cells, each with any separator after it.
    #[inline(always)]
    pub fn cells(&self, marks: u64, count: usize, text: &mut Buffer<u8>) {
        let (place, step) = (text.spare(2 * WORD), 8 * self.cell_len);
        for (index, eight) in marks.to_le_bytes().into_iter().enumerate().take(if count <= 8 { 1 } else { 8 }) {
            place[index * step..][..16].copy_from_slice(&self.eights[usize::from(eight)]);
        }
        text.advance(count * self.cell_len);
    }

    /// The line end takes the place of the last separator.
    #[inline(always)]
    pub fn end_row(&self, text: &mut Buffer<u8>) {
        let end = text.len() + 1 - self.cell_len;
        text.set_len(end + 1);
        text[end] = b'\n';
    }

    pub fn terminator(&self) -> &'static [u8] {
        if self.format.has_terminator() { b"0 0\n" } else { b"" }
    }
}
