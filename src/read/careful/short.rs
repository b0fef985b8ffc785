//! The careful reader's short cut through small fields. `mines-tiny` with lone CRs is twice as fast for it.
//!
//! It takes only whole, well-formed lines, and leaves all else to be read a character at a time.

use super::{CarefulReader, State};
use crate::format::header;
use crate::format::rules::Limits;
use crate::kernel::{Kernel, WORD};
use crate::read::batch::Batch;
use crate::read::token::Spacing;

impl CarefulReader {
    /// Takes empty lines, plain headers and rows of under a word, to the first that ends past `at_least`
    /// bytes. Returns the bytes used.
    #[inline(never)]
    pub(super) fn read_short_lines(
        &mut self,
        text: &[u8],
        at_least: usize,
        batch: &mut Batch,
    ) -> usize {
        let is_between =
            self.state == State::Reading && self.header.begun == 0 && self.row.len() == 0;
        let is_lenient = !self.rules.is_strict
            && !self.rules.allows_one_field_only()
            && self.progress.fields > 0;
        if !is_between
            || !is_lenient
            || self.rules.kernel == Kernel::SCALAR
            || self.is_past_flattened_line()
        {
            return 0;
        }
        let mut used = 0;
        while used <= at_least
            && let Some(len) = self.read_short_line(&text[used..], batch)
        {
            used += len;
            match self.is_flattened {
                true => self.column += len as u64,
                false => (self.progress.lines, self.column) = (self.progress.lines + 1, 1),
            }
        }
        used
    }

    #[inline(always)]
    fn read_short_line(&mut self, text: &[u8], batch: &mut Batch) -> Option<usize> {
        if let Some(len) = self.past_end(text, 0) {
            return Some(len);
        }
        let (len, columns) = (
            |at: usize| self.past_end(text, at),
            self.progress.field.columns,
        );
        let len = if self.progress.is_in_field() {
            let row = match self.rules.format.separator {
                _ if columns >= WORD => return None,
                None => self.classes.scan(text, columns, Spacing::NoBlanks, true),
                Some(_) => self.classes.scan(text, columns, Spacing::CellsApart, true),
            };
            let len =
                len(row.bytes).filter(|_| row.cells == columns && row.bytes == row.characters)?;
            self.progress.bits(batch).push(row.marks, columns + 1);
            self.progress.count_rows(1, batch);
            len
        } else {
            let (numbers, digits) = header::numbers(text)?;
            let [rows, columns] = self.rules.format.in_order(numbers);
            let len = len(digits).filter(|_| Limits::WIDEST.allow(rows, columns))?;
            self.progress.begin_field(rows, columns as usize);
            len
        };
        self.last_text_line = self.line();
        Some(len)
    }

    /// The place after the line end at `at`, or after the blank that stands for one.
    #[inline(always)]
    fn past_end(&self, text: &[u8], at: usize) -> Option<usize> {
        match (&text[at..], self.is_flattened) {
            ([b'\r', b'\n', ..], false) => Some(at + 2),
            // A CR that ends the text may be half of a CRLF.
            ([b'\n', ..] | [b'\r', _, ..], false) => Some(at + 1),
            (&[byte, ..], true) if self.classes.is_blank(byte) => Some(at + 1),
            _ => None,
        }
    }
}
