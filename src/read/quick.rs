//! The quick reader: hops from header to header, and has the packer check the rows between.
//!
//! It expects rows to be laid out like the last ones. It stops at the first line that is not, and
//! leaves that to the careful reader.

use crate::format::header;
use crate::format::layout::{Ending, Layout};
use crate::format::rules::Rules;
use crate::kernel::WORD;
use crate::kernel::buffer::Text;
use crate::kernel::count::margin;
use crate::kernel::narrow::MOST_COLUMNS;
use crate::pack::Packer;
use crate::read::batch::{Batch, Piece};
use crate::read::bookmark::Progress;

pub struct QuickReader {
    pub rules: Rules,
    packer: Packer,
}

/// A plain header, and any empty lines before it.
pub struct HeaderLine {
    sides: [u64; 2],
    empty_lines: u64,
    start: usize,
    len: usize,
    ending: Ending,
}

impl QuickReader {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            packer: Packer::new(rules, Layout::clean(rules.format)),
        }
    }

    /// Takes what it can from the start of a line. Returns the bytes used.
    pub fn read(&mut self, text: Text<'_>, progress: &mut Progress, batch: &mut Batch) -> usize {
        // A new layout needs new templates, so text that keeps changing its layout is not followed.
        let (mut rest, mut may_learn) = (text, true);
        loop {
            if progress.is_in_field() {
                rest = rest.after(self.read_rows(rest, progress, batch));
            }
            if progress.is_in_field() {
                let layout = self.packer.layout;
                let columns = std::mem::take(&mut may_learn).then(|| self.learn_layout(&rest));
                if columns != Some(Some(progress.field.columns)) || layout == self.packer.layout {
                    break;
                }
            } else if let Some(line) = self.header(&rest, progress.fields) {
                progress.lines += line.empty_lines;
                rest = rest.after(line.start);
                let may_hop = !self.rules.allows_one_field_only();
                let used = if may_hop {
                    self.read_whole_fields(rest, line.ending, progress, batch)
                } else {
                    0
                };
                if used == 0 {
                    match line.sides {
                        [0, _] => progress.end_file(batch),
                        [rows, columns] => progress.begin_field(rows, columns as usize),
                    }
                    progress.lines += 1;
                }
                rest = rest.after(if used == 0 { line.len } else { used });
            } else {
                break;
            }
        }
        text.len() - rest.len()
    }

    /// Takes as many of the open field's rows as fit the layout. Returns the bytes used.
    pub fn read_rows(
        &mut self,
        text: Text<'_>,
        progress: &mut Progress,
        batch: &mut Batch,
    ) -> usize {
        let (field, layout) = (progress.field, self.packer.layout);
        let row_len = layout.row_len(field.columns);
        let mut left = field.rows_left() as usize;
        if field.rows_left().saturating_mul(row_len as u64) > text.len() as u64 {
            // A guess does not know the height, but its field has ended by the first line of another length.
            left = text
                .chunks_exact(row_len)
                .take_while(|row| row[row_len - 1] == b'\n')
                .count();
        }
        // If some row does not fit, halving finds those before it.
        let (mut taken, mut step) = (0, left);
        while step > 0 {
            let (rows, bits) = (
                text.after(taken * row_len).before(step * row_len),
                progress.bits(batch),
            );
            let before = bits.len();
            if self.packer.pack(
                rows,
                field.columns,
                bits.grow(step * (field.columns + 1)),
                before % WORD,
            ) {
                (taken, left) = (taken + step, left - step);
                progress.count_rows(step, batch);
                step = step.min(left);
            } else {
                bits.truncate(before);
                step /= 2;
            }
        }
        progress.lines += taken as u64;
        taken * row_len
    }

    /// Takes up the layout of the first line, if that is a regular row. Returns its columns.
    pub fn learn_layout(&mut self, text: &[u8]) -> Option<usize> {
        let (layout, columns) = self.packer.layout.of_row(text, self.rules.format)?;
        if layout != self.packer.layout {
            (!self.rules.is_strict).then_some(())?;
            self.packer = Packer::new(self.rules, layout);
        }
        Some(columns)
    }

    /// Whether a header is also a row, as `1 1` is in `cheese-bread`.
    pub fn may_be_row(&self, header: &[u8]) -> bool {
        let (layout, cells) = (self.packer.layout, header.trim_ascii_start());
        layout.separator.is_some()
            && matches!(*cells, [first, b' ', second, next, ..]
                if self.rules.format.is_cell(first) && self.rules.format.is_cell(second) && !next.is_ascii_digit())
    }

    /// Finds a header that may come after so many fields, or a `0 0` between joined files.
    #[inline(always)]
    pub fn header(&self, text: &[u8], fields: u64) -> Option<HeaderLine> {
        let (rules, mut start, mut empty_lines) = (&self.rules, 0, 0);
        while let (false, [b'\n', ..] | [b'\r', b'\n', ..]) = (rules.is_strict, &text[start..]) {
            (start, empty_lines) = (
                start + 1 + usize::from(text[start] == b'\r'),
                empty_lines + 1,
            );
        }
        let (numbers, len) = header::numbers(&text[start..]).filter(|_| !rules.format.is_bare())?;
        let sides @ [rows, columns] = rules.format.in_order(numbers);
        let ending = Ending::at(&text[start + len..], rules.format)
            .filter(|&ending| ending == Ending::LF || !rules.is_strict)?;
        let is_allowed = match numbers {
            [0, 0] => rules.is_concatenated && rules.format.has_terminator(),
            _ => {
                rules.limits().allow(rows, columns)
                    && (fields == 0 || !rules.allows_one_field_only())
            }
        };
        is_allowed.then_some(HeaderLine {
            sides,
            empty_lines,
            start,
            len: len + ending.len,
            ending,
        })
    }

    /// Takes whole fields with short headers, for as long as they fit the layout. Returns the bytes used.
    /// They could go through [`Self::read_rows`], but fields of 32 to 40 a side would take 7% longer.
    #[inline(always)]
    fn read_whole_fields(
        &mut self,
        text: Text<'_>,
        ending: Ending,
        progress: &mut Progress,
        batch: &mut Batch,
    ) -> usize {
        let (mut rest, limits, mut follows_narrow) = (text, self.rules.limits(), true);
        while let Some((sides @ [rows, columns], header_len)) = header::short(
            &rest.with_room().as_chunks().0[0],
            ending,
            &self.rules.format,
        ) && let len = header_len + rows * self.packer.layout.row_len(columns)
            && (len <= rest.len() && limits.allow(rows as u64, columns as u64))
        {
            let first_word = batch.narrow.marks.len();
            // A narrow field among wide ones is not worth a run.
            if std::mem::replace(&mut follows_narrow, columns <= MOST_COLUMNS) & follows_narrow
                && let used @ 1.. = self.packer.pack_run(rest, sides, ending, &mut batch.narrow)
            {
                let (fields, rows) = batch.narrow.fields_and_rows(first_word);
                (progress.fields, progress.lines) =
                    (progress.fields + fields, progress.lines + fields + rows);
                batch.push_run(first_word);
                rest = rest.after(used);
                continue;
            }
            let (before, margin) = (batch.bits.len(), margin(columns + 1));
            let words = &mut batch
                .bits
                .grow_words(2 * margin + (rows * (columns + 1)).div_ceil(WORD))[margin..];
            if !self
                .packer
                .pack(rest.before(len).after(header_len), columns, words, 0)
            {
                batch.bits.truncate(before);
                break;
            }
            batch.pieces.push(Piece::Band {
                start: before.div_ceil(WORD) + margin,
                rows,
                columns,
            });
            (progress.fields, progress.lines) =
                (progress.fields + 1, progress.lines + 1 + rows as u64);
            rest = rest.after(len);
        }
        text.len() - rest.len()
    }
}
