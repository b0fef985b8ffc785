//! The careful reader's short cut through small fields, where the work for each line would outweigh its cells.
//!
//! It takes only whole, well-formed lines, and leaves all else to be read a character at a time.

use super::{CarefulReader, State};
use crate::kernel::WORD;
use crate::text::bander::Bander;
use crate::text::batch::Batch;
use crate::text::header;
use crate::text::token::{Stretch, Words, is_ascii_blank};

impl CarefulReader {
    /// Takes plain headers, empty lines and rows of under a word, until `len` bytes are used. Returns
    /// the bytes used.
    #[inline(never)]
    pub(super) fn read_short_lines(
        &mut self,
        text: &[u8],
        len: usize,
        bander: &mut Bander,
        batch: &mut Batch,
    ) -> usize {
        let mut used = 0;
        while used < len && self.format.is_some() && !self.is_past_flattened_line() {
            let line = match self.state {
                State::Header if self.header.is_empty() => self.read_short_header(&text[used..]),
                State::Row if self.row.len() == 0 && self.field.columns < WORD => {
                    self.read_short_row(&text[used..], bander, batch)
                }
                _ => None,
            };
            let Some(bytes) = line else { break };
            (used, self.after_blank) = (used + bytes, true);
            (self.line, self.column) =
                if self.is_flattened() { (self.line, self.column + bytes as u64) } else { (self.line + 1, 1) };
        }
        used
    }

    #[inline(always)]
    fn read_short_header(&mut self, text: &[u8]) -> Option<usize> {
        let Some((rows, columns, bytes)) = header::short_sides(text.first_chunk()?) else {
            return self.past_end(text, 0);
        };
        let bytes = self.past_end(text, bytes)?;
        self.state = self.begin_field(rows as u64, columns);
        self.last_text_line = self.line;
        Some(bytes)
    }

    #[inline(always)]
    fn read_short_row(&mut self, text: &[u8], bander: &mut Bander, batch: &mut Batch) -> Option<usize> {
        let columns = self.field.columns;
        let (marks, cells, bytes) = if self.words == Words::AreCells {
            let stretch = self.table.scan(text, columns, self.after_blank);
            let Stretch { marks, cells, bytes, extra_bytes: 0, .. } = stretch else { return None };
            (marks, cells, bytes)
        } else {
            self.table.scan_row(text)
        };
        let bytes = self.past_end(text, bytes).filter(|_| cells == columns || cells == 0)?;
        if cells > 0 {
            bander.bits(self.field, batch).push(marks, columns + 1);
            self.count_rows(1);
            bander.count_rows(1, self.field.rows_read == self.field.rows, batch);
            self.last_text_line = self.line;
        }
        Some(bytes)
    }

    /// The place after the line end at `at`, or after the blank that stands for one.
    #[inline(always)]
    fn past_end(&self, text: &[u8], at: usize) -> Option<usize> {
        match (&text[at..], self.is_flattened()) {
            ([b'\r', b'\n', ..], false) => Some(at + 2),
            // A CR that ends the text may be half of a CRLF.
            ([b'\n', ..] | [b'\r', _, ..], false) => Some(at + 1),
            (&[byte, ..], true) if is_ascii_blank(byte) => Some(at + 1),
            _ => None,
        }
    }
}
