//! The careful reader's short cut through small fields, where the work for each row would outweigh its cells.

use super::CarefulReader;
use crate::kernel::WORD;
use crate::parse::bander::Bander;
use crate::parse::batch::Batch;
use crate::parse::token::{Stretch, Words, is_ascii_blank};

impl CarefulReader {
    /// Takes empty lines and whole rows of under a word, until `len` bytes are used. It stops
    /// before the first row that is anything else. Returns the bytes used.
    #[inline(never)]
    pub(super) fn read_short_rows(&mut self, text: &[u8], len: usize, bander: &mut Bander, batch: &mut Batch) -> usize {
        let (columns, rows_left) = (self.field.columns, self.field.rows - self.field.rows_read);
        let is_in_row = self.row.len() > 0 || self.is_past_flattened_line();
        if columns >= WORD || is_in_row || self.format.is_none() {
            return 0;
        }
        let is_flattened = self.is_flattened();
        let (mut used, mut rows, mut lines, mut text_lines) = (0, 0, 0, 0);
        while (used < len || is_flattened) && rows < rows_left {
            let (marks, cells, bytes) = if self.words == Words::AreCells {
                let stretch = self.table.scan(&text[used..], columns, self.after_blank);
                let Stretch { marks, cells, bytes, extra_bytes: 0, .. } = stretch else { break };
                (marks, cells, bytes)
            } else {
                self.table.scan_row(&text[used..])
            };
            let row_end = match (&text[used + bytes..], is_flattened) {
                ([b'\r', b'\n', ..], false) => 2,
                // A CR that ends the text may be half of a CRLF.
                ([b'\n', ..] | [b'\r', _, ..], false) => 1,
                (&[byte, ..], true) if is_ascii_blank(byte) => 1,
                _ => break,
            };
            if cells != columns && cells != 0 {
                break;
            }
            (used, lines, self.after_blank) = (used + bytes + row_end, lines + 1, true);
            if cells > 0 {
                bander.bits(self.field, batch).push(marks, columns + 1);
                (rows, text_lines) = (rows + 1, lines);
            }
        }
        if is_flattened {
            self.column += used as u64;
        } else if lines > 0 {
            self.last_text_line = if rows > 0 { self.line + text_lines - 1 } else { self.last_text_line };
            (self.line, self.column) = (self.line + lines, 1);
        }
        self.count_rows(rows);
        bander.count_rows(rows as usize, rows == rows_left, batch);
        used
    }
}
