//! One pass of the quick reader over a text: headers, whole fields and rows.

use super::header::{allowed_header, is_fused_header};
use crate::format::header::{self, ShortHeader};
use crate::format::layout::Ending;
use crate::format::rules::Rules;
use crate::format::token::BYTE_ORDER_MARK;
use crate::framing::Meaning;
use crate::kernel::WORD;
use crate::kernel::buffer::Text;
use crate::kernel::count::margin;
use crate::kernel::narrow::MOST_COLUMNS;
use crate::pack::Packer;
use crate::pack::sieve::{self, Sieve, Span};
use crate::read::batch::{Batch, Piece};
use crate::read::bookmark::Bookmark;
use crate::read::gaps;
use crate::read::stretch::{Spacing, Stretch};

/// The sieve is given rows of about this many cells at once, so that little is lost when one does not fit.
const CELLS_SIFTED_AT_ONCE: usize = 1 << 14;

/// How rows are packed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Templates,
    Sieve,
}

pub struct Pass<'a> {
    pub rules: &'a Rules,
    pub packer: &'a mut Packer,
    pub sieve: &'a Sieve,
    /// The number of the last field that may begin.
    pub last_field: u64,
    /// The text that is yet to be taken. It starts at the start of a line, or at a fused header.
    pub rest: Text<'a>,
    pub bookmark: &'a mut Bookmark,
    pub batch: &'a mut Batch,
    /// A strip does not show where its misfit is, and the next would only meet it again. So after one,
    /// fields are taken singly.
    pub has_failed_strip: bool,
}

impl Pass<'_> {
    /// Takes lines for as long as their rows can be packed in this way.
    pub fn read(&mut self, way: Way) {
        let mut follows_narrow = true;
        loop {
            if self.bookmark.is_in_field() {
                self.take_rows(way);
            }
            if self.bookmark.field.rows_left() == 1 {
                self.take_fused_row();
            }
            if self.bookmark.is_in_field() || self.fields_left() == 0 {
                return;
            }
            let Some(header) = allowed_header(&self.rest, self.rules) else {
                return;
            };
            let ending_at = header.numbers_end - header.start;
            let header_len = header.end - header.start;
            self.skip(header.start, header.blank_lines);

            let Meaning::Field { rows, columns } = self.rules.framing().meaning(header.numbers)
            else {
                self.bookmark.end_file(self.batch);
                self.skip(header_len, header.ends_line().into());
                continue;
            };
            let columns = columns as usize;
            let has_taken_field = match way {
                Way::Templates => {
                    self.follow_layout(header_len, columns);
                    self.take_whole_fields(ending_at)
                }
                Way::Sieve => {
                    belongs_in_strip(columns, &mut follows_narrow)
                        && self.sift_narrow_field(header_len, rows, columns)
                }
            };
            if !has_taken_field {
                self.bookmark.begin_field(rows, columns);
                self.skip(header_len, 1);
            }
        }
    }

    fn fields_left(&self) -> u64 {
        self.last_field - self.bookmark.tally.fields
    }

    #[inline(always)]
    fn skip(&mut self, bytes: usize, lines: u64) {
        self.rest = self.rest.after(bytes);
        self.bookmark.lines += lines;
    }

    /// Takes up another layout if the row after a header does not end where the current one has it.
    /// An archive whose files each have their own line end gains a quarter by keeping to the templates.
    #[inline(always)]
    fn follow_layout(&mut self, header_len: usize, columns: usize) {
        let row = &self.rest[header_len..];
        if !self.rules.needs_clean_layout && !self.packer.layout.may_be_of_row(row, columns) {
            self.packer.learn_layout(row, columns);
        }
    }

    /// Takes as many of the open field's rows as fit.
    fn take_rows(&mut self, way: Way) {
        let mut left = self.rows_worth_trying(way);
        let mut step = left;
        let pitch = self.bookmark.field.pitch();
        if way == Way::Sieve && step * pitch > CELLS_SIFTED_AT_ONCE {
            step = CELLS_SIFTED_AT_ONCE.div_ceil(pitch);
        }
        // A packer takes all the rows that it is given, or none. Halving finds those before a misfit.
        while step > 0 {
            if self.take_exactly(step, way) {
                left -= step;
                step = step.min(left);
            } else {
                step /= 2;
            }
        }
    }

    /// The open field's rows that the text could hold.
    #[inline(always)]
    fn rows_worth_trying(&self, way: Way) -> usize {
        let field = self.bookmark.field;
        let shortest_row = match way {
            // No template has blanks before the first cell.
            Way::Templates if field.indent > 0 => return 0,
            Way::Templates => self.packer.layout.row_len(field.columns),
            Way::Sieve => field.pitch(),
        };
        let shortest_field = field.rows_left().saturating_mul(shortest_row as u64);
        if shortest_field <= self.rest.len() as u64 {
            // A fused row would spoil all those that were tried with it.
            let ends_line = self.rest[shortest_field as usize - 1] == b'\n';
            let is_last_left_out = way == Way::Templates && !ends_line;
            return field.rows_left() as usize - usize::from(is_last_left_out);
        }
        let rows = self.rest.chunks_exact(shortest_row);
        match way {
            // A guess does not know the height, but its field has ended by the first line of another length.
            Way::Templates => rows.take_while(|row| row.ends_with(b"\n")).count(),
            Way::Sieve => rows.len(),
        }
    }

    /// Takes so many of the open field's rows, if they all fit.
    #[inline(always)]
    fn take_exactly(&mut self, rows: usize, way: Way) -> bool {
        let field = self.bookmark.field;
        let bits = self.bookmark.bits(self.batch);
        let len_before = bits.len();
        let words = bits.grow(rows * field.pitch());
        let used = len_before % WORD;
        let span = match way {
            Way::Templates => {
                let bytes = rows * self.packer.layout.row_len(field.columns);
                let text = self.rest.before(bytes);
                let lines = rows as u64;
                let fits = self.packer.pack(text, field.columns, words, used);
                fits.then_some(Span { bytes, lines })
            }
            Way::Sieve => {
                let span = self.sieve.pack(self.rest, rows, field.columns, words, used);
                span.filter(|&span| self.allows_blanks_of(span, rows))
            }
        };
        let Some(span) = span else {
            self.batch.bits.truncate(len_before);
            return false;
        };
        self.bookmark.count_rows(rows, self.batch);
        self.skip(span.bytes, span.lines);
        true
    }

    /// Takes the open field's last row, if a header follows on its line.
    fn take_fused_row(&mut self) {
        if !self.rules.allows_quick_joints() {
            return;
        }
        let columns = self.bookmark.field.columns;
        let text = &self.rest[..self.rest.len().min(sieve::longest_row(columns))];
        let bits = self.bookmark.bits(self.batch);
        let len_before = bits.len();
        let mut bytes = 0;
        for column in (0..columns).step_by(WORD) {
            let most = WORD.min(columns - column);
            let rest = &text[bytes..];
            let stretch = Stretch::at(rest, most, Spacing::Anywhere, true, self.rules.format);
            if stretch.cells < most {
                return bits.truncate(len_before);
            }
            bits.push(stretch.marks, most);
            bytes += stretch.bytes;
        }
        if !is_fused_header(&self.rest[bytes..], self.rules) {
            return bits.truncate(len_before);
        }
        // The line end that is missing has its 0 all the same.
        bits.push(0, 1);
        self.bookmark.count_rows(1, self.batch);
        self.bookmark.note_fused_row();
        self.skip(bytes, 0);
    }

    /// The sieve drops any blanks, but those of a bare grid have a rule to keep.
    #[inline(always)]
    fn allows_blanks_of(&self, span: Span, rows: usize) -> bool {
        let format = self.rules.format;
        if !format.is_bare() {
            return true;
        }
        let has_no_blank_line = span.lines == rows as u64;
        let indent = self.bookmark.field.indent;
        has_no_blank_line && gaps::rows_keep_rule(&self.rest[..span.bytes], indent, format)
    }

    /// Takes a header and its whole field into a strip, if the field fits one.
    #[inline(always)]
    fn sift_narrow_field(&mut self, header_len: usize, rows: u64, columns: usize) -> bool {
        let first_word = self.batch.narrow.marks.len();
        let body = self.rest.after(header_len);
        let words = &mut self.batch.narrow;
        let Some(span) = self.sieve.pack_narrow(body, rows, columns, words) else {
            return false;
        };
        self.batch.push_strip(first_word);
        self.bookmark.count_whole_field(rows, columns, span.lines);
        self.rest = body.after(span.bytes);
        true
    }

    /// Takes whole fields for as long as their rows fit the layout, and their headers are short and end
    /// like the first, whose ending is at this byte. Returns whether it took any.
    #[inline(never)]
    fn take_whole_fields(&mut self, ending_at: usize) -> bool {
        // The loop below never asks how many fields are left, so they must be more than the text can hold.
        if self.fields_left() <= self.rest.len() as u64 {
            return false;
        }
        let Some(ending) = Ending::at(&self.rest[ending_at..], self.rules.format) else {
            return false;
        };
        let fields_before = self.bookmark.tally.fields;
        let framing = self.rules.framing();
        let limits = self.rules.limits();
        let mut follows_narrow = true;
        while let Some(front) = self.rest.with_room().first_chunk()
            && let Some(header) = header::short(front, ending, framing)
        {
            let len = header.len + header.rows * self.packer.layout.row_len(header.columns);
            if len > self.rest.len() || !limits.allow(header.rows as u64, header.columns as u64) {
                break;
            }
            if belongs_in_strip(header.columns, &mut follows_narrow)
                && !self.has_failed_strip
                && self.take_strip(header, ending)
            {
                continue;
            }
            if !self.take_whole_band(header, len) {
                break;
            }
        }
        self.bookmark.tally.fields > fields_before
    }

    /// Takes a strip of narrow fields, if one can open with this header.
    #[inline(always)]
    fn take_strip(&mut self, first: ShortHeader, ending: Ending) -> bool {
        let words = &mut self.batch.narrow;
        let first_word = words.marks.len();
        let Some(taken) = self.packer.pack_strip(self.rest, first, ending, words) else {
            self.has_failed_strip = true;
            return false;
        };
        if taken.bytes == 0 {
            return false;
        }
        let text = &self.rest[..taken.bytes];
        let text = text
            .strip_suffix(BYTE_ORDER_MARK.as_bytes())
            .unwrap_or(text);
        let ends_line = text.ends_with(b"\n");
        self.bookmark
            .count_strip(words, first_word, taken.fused_lines, ends_line);
        self.batch.push_strip(first_word);
        self.rest = self.rest.after(taken.bytes);
        true
    }

    /// Takes a header and its field, which are `len` bytes, into a band of their own, if the rows fit.
    #[inline(always)]
    fn take_whole_band(&mut self, header: ShortHeader, len: usize) -> bool {
        let ShortHeader { rows, columns, .. } = header;
        let bits = &mut self.batch.bits;
        let len_before = bits.len();
        let margin = margin(columns + 1);
        let row_words = (rows * (columns + 1)).div_ceil(WORD);
        let words = &mut bits.grow_words(margin + row_words + margin)[margin..];
        let text = self.rest.before(len).after(header.len);
        if !self.packer.pack(text, columns, words, 0) {
            bits.truncate(len_before);
            return false;
        }
        self.batch.pieces.push(Piece::Band {
            start: len_before.div_ceil(WORD) + margin,
            rows,
            columns,
        });
        self.bookmark
            .count_whole_field(rows as u64, columns, rows as u64);
        self.rest = self.rest.after(len);
        true
    }
}

/// A narrow field among wide ones is not worth a strip, so it takes two in a row to begin one.
#[inline(always)]
fn belongs_in_strip(columns: usize, follows_narrow: &mut bool) -> bool {
    let is_narrow = columns <= MOST_COLUMNS;
    // Among mixed widths each of the two is a toss-up, so `&` spares a branch that is often mispredicted.
    let belongs = is_narrow & *follows_narrow;
    *follows_narrow = is_narrow;
    belongs
}
