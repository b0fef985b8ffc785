//! Packs rows in any ordinary spelling, without knowing their layout.
//!
//! Each 64 bytes are sorted into masks. The cells and the line ends that end a row are kept, and the
//! rest is squeezed out. The rows are whole if their ends then come once in every pitch.
//!
//! ```text
//! text       1 , ␠ 0 ␍ ␊ ␊ 0 1 ␠ ␊
//! marks      1 0 0 0 0 0 0 0 1 0 0
//! cells      1 0 0 1 0 0 0 1 1 0 0
//! row ends   0 0 0 0 0 1 0 0 0 0 1
//!
//! squeezed   1     0   0   0 1   0     the marks
//!            0     0   1   0 0   1     the row ends, which must be every third
//! ```

use fearless_simd::{prelude::*, u8x64};

use super::narrow::{self, every_pitch};
use super::squeeze::{nth_one, squeeze};
use crate::format::Format;
use crate::kernel::bits::low_bits;
use crate::kernel::buffer::Text;
use crate::kernel::narrow::Words;
use crate::kernel::{Kernel, WORD, with_simd};

/// The line ends and the commoner blanks. Rarer blanks are left to the careful reader.
const KNOWN: &[u8] = b" \t,;\"\r\n";

/// Each of those at the place that its low four bits give, repeated for each 16 bytes of a register.
const KNOWN_BY_LOW_BITS: [u8; WORD] = {
    let mut table = [0; WORD];
    let mut index = 0;
    while index < KNOWN.len() {
        let byte = KNOWN[index];
        let mut place = (byte % 16) as usize;
        while place < WORD {
            table[place] = byte;
            place += 16;
        }
        index += 1;
    }
    table
};

/// The most bytes that the sieve allows for a row, which is enough for quoted cells. The bound keeps a
/// long run of blanks from being sifted again and again.
pub fn longest_row(columns: usize) -> usize {
    4 * columns + 128
}

/// The text of some rows.
#[derive(Clone, Copy)]
pub struct Span {
    pub bytes: usize,
    /// Blank lines before or between the rows count too.
    pub lines: u64,
}

#[derive(Clone, Copy)]
pub struct Sieve {
    kernel: Kernel,
    marked: u8,
    empty: u8,
}

impl Sieve {
    pub fn new(kernel: Kernel, format: Format) -> Self {
        Self {
            kernel,
            marked: format.marked,
            empty: format.empty,
        }
    }

    /// Packs exactly so many rows into zeroed words, from bit `used` of the first on. If the text does not
    /// open with that many whole rows, returns nothing, and the words may have been written to.
    pub fn pack(
        &self,
        text: Text<'_>,
        rows: usize,
        columns: usize,
        words: &mut [u64],
        used: usize,
    ) -> Option<Span> {
        let output = Output::new(columns, words, used);
        with_simd!(self.kernel, simd => self.sift(simd, text, rows, output))
    }

    /// Appends a field of a narrow width to the narrow words, if it is not too tall and its rows are whole.
    #[inline(always)]
    pub fn pack_narrow(
        &self,
        text: Text<'_>,
        rows: u64,
        columns: usize,
        words: &mut Words,
    ) -> Option<Span> {
        if rows > narrow::most_rows(columns) as u64 {
            return None;
        }
        let rows = rows as usize;
        // The last word's bits are read and written together with the word after it.
        let mut flat = [0; narrow::MOST_WORDS + 2];
        let span = self.pack(text, rows, columns, &mut flat, 0)?;
        narrow::append_field(&flat, rows, columns, words);
        Some(span)
    }

    #[inline(always)]
    fn sift<S: Simd>(
        self,
        simd: S,
        text: Text<'_>,
        rows: usize,
        mut output: Output<'_>,
    ) -> Option<Span> {
        let limit = text.len().min(rows * longest_row(output.pitch - 1));
        let steps = limit.div_ceil(WORD);
        let own_bytes = &text.with_room().as_chunks::<WORD>().0[..steps];
        let next_bytes = &text.with_room()[1..].as_chunks::<WORD>().0[..steps];

        let mut rows_left = rows;
        let mut lines = 0;
        let mut is_in_row = false;
        for step in 0..steps {
            let masks = self.sort(simd, &own_bytes[step], &next_bytes[step]);
            let row_ends = masks.row_ends(&mut is_in_row);
            let ended_rows = row_ends.count_ones() as usize;
            if ended_rows >= rows_left {
                // What follows the last row is not ours to judge.
                let len = nth_one(simd, row_ends, rows_left - 1) + 1;
                let masks = masks.first(len);
                let fits = output.append(simd, masks, row_ends & low_bits(len));
                let span = Span {
                    bytes: step * WORD + len,
                    lines: lines + u64::from(masks.line_ends.count_ones()),
                };
                // The last step runs on past the limit, perhaps into the room. A row may not end there.
                return (fits && span.bytes <= limit).then_some(span);
            }
            if !output.append(simd, masks, row_ends) {
                return None;
            }
            rows_left -= ended_rows;
            lines += u64::from(masks.line_ends.count_ones());
        }
        None
    }

    /// Sorts 64 bytes. `next_bytes` has the byte after each.
    #[inline(always)]
    fn sort<S: Simd>(self, simd: S, bytes: &[u8; WORD], next_bytes: &[u8; WORD]) -> Masks {
        let bytes = u8x64::load_array_ref(simd, bytes);
        let next_bytes = u8x64::load_array_ref(simd, next_bytes);

        let marks = bytes.simd_eq(self.marked);
        let cells = marks | bytes.simd_eq(self.empty);
        // The CR of a CRLF is dropped like a blank.
        let lone_crs = bytes.simd_eq(b'\r') & !next_bytes.simd_eq(b'\n');
        let line_ends = bytes.simd_eq(b'\n') | lone_crs;
        let table = u8x64::load_array_ref(simd, &KNOWN_BY_LOW_BITS);
        // No two known bytes share their low four bits, so a byte is known if it looks itself up.
        let blanks_and_line_ends = table.swizzle_dyn_within_blocks(bytes & 0x0f).simd_eq(bytes);
        Masks {
            marks: marks.to_bitmask(),
            cells: cells.to_bitmask(),
            line_ends: line_ends.to_bitmask(),
            strays: !(cells | blanks_and_line_ends).to_bitmask(),
        }
    }
}

/// A bit for each of 64 bytes. A byte that is in no mask is a blank.
#[derive(Clone, Copy)]
struct Masks {
    marks: u64,
    cells: u64,
    line_ends: u64,
    /// The bytes that no row may have.
    strays: u64,
}

impl Masks {
    /// The line ends that have a cell before them on their line. `is_in_row` says whether the line that
    /// runs into these bytes has had one, and is left saying so of the line that runs out of them.
    #[inline(always)]
    fn row_ends(self, is_in_row: &mut bool) -> u64 {
        // In this sum a cell starts a carry, a blank passes it on, and a line end catches it.
        let (sum, carry) = self.cells.carrying_add(!self.line_ends, *is_in_row);
        *is_in_row = carry;
        sum & self.line_ends
    }

    /// The same with blanks after the first `len` bytes.
    #[inline(always)]
    fn first(self, len: usize) -> Self {
        let inside = low_bits(len);
        Self {
            marks: self.marks & inside,
            cells: self.cells & inside,
            line_ends: self.line_ends & inside,
            strays: self.strays & inside,
        }
    }
}

/// Where the bits go, and where the rows must end among them.
struct Output<'a> {
    words: &'a mut [u64],
    /// The next bit to write.
    at: usize,
    pitch: usize,
    every_pitch: u64,
    /// The cells that the current row still lacks.
    cells_due: usize,
}

impl<'a> Output<'a> {
    #[inline(always)]
    fn new(columns: usize, words: &'a mut [u64], used: usize) -> Self {
        Self {
            words,
            at: used,
            pitch: columns + 1,
            every_pitch: every_pitch(columns + 1),
            cells_due: columns,
        }
    }

    /// Appends a bit for each cell and each row end. Returns whether the bytes fit rows of the pitch.
    #[inline(always)]
    fn append<S: Simd>(&mut self, simd: S, masks: Masks, row_ends: u64) -> bool {
        let kept = masks.cells | row_ends;
        let len = kept.count_ones() as usize;
        // Once squeezed, the first row end must come after the cells that are due, and the others a
        // pitch apart.
        let due_ends = self.every_pitch.unbounded_shl(self.cells_due as u32);
        let misplaced_ends = squeeze(simd, row_ends, kept) ^ due_ends;
        let first_misplaced = misplaced_ends.trailing_zeros() as usize;
        if first_misplaced < len || masks.strays != 0 {
            return false;
        }
        self.cells_due += row_ends.count_ones() as usize * self.pitch;
        self.cells_due -= len;

        let marks = squeeze(simd, masks.marks, kept);
        let straddling = u128::from(marks) << (self.at % WORD);
        let word = self.at / WORD;
        // The later word goes first, so that one check of the bounds serves both.
        self.words[word + 1] = (straddling >> WORD) as u64;
        self.words[word] |= straddling as u64;
        self.at += len;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::token::Kind;

    #[test]
    fn the_sieve_drops_only_what_the_careful_reader_skips() {
        for byte in 0..=u8::MAX {
            let is_known = KNOWN_BY_LOW_BITS[usize::from(byte % 16)] == byte;
            assert_eq!(is_known, KNOWN.contains(&byte), "{byte}");

            let text = [byte];
            let token = Format::MINESWEEPER.first_token(&text, true).unwrap();
            assert!(!is_known || token.kind != Kind::Text, "{byte}");
        }
    }
}
