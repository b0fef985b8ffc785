//! Reads a block without knowing what came before it.
//!
//! ```text
//! block   ..*␊ .*..␊ ....␊ *...␊ 2 3␊ *..␊ ...␊ 4 5␊ .*...␊ ..*
//!         └─ seam ─┘ └─ leading ┘└─ whole fields, and more┘ └tail
//! ```
//!
//! The quick reader starts at a line that looks like a header, or like a row in the middle of a field.
//! Later, in order, the true reader reads the seam, and so learns whether the guess was right.

use memchr::{memchr_iter, memchr2_iter};

use crate::format::token::find_line_end;
use crate::format::{Format, header};
use crate::kernel::buffer::Text;
use crate::read::batch::Batch;
use crate::read::bookmark::Bookmark;
use crate::read::gaps;
use crate::read::quick::QuickReader;

/// A header is the surer start, so one is looked for this far. A judge's tallest field whose rows could be
/// taken for headers has 100 rows of two cells. That is 600 bytes with a blank and a CRLF after each row,
/// and the rest is to spare.
const HEADER_SEARCH: usize = 704;

/// If no start shows among this many line ends, the block is left to the true reader. The value
/// matters little: it only bounds the search in a long run of empty lines.
const MOST_LINE_ENDS: usize = 1024;

pub struct Guess {
    /// Where in the block the text that it took begins and ends.
    pub start: usize,
    pub end: usize,
    leading: Option<LeadingRows>,
    /// Its lines and fields are counted from its start.
    bookmark: Bookmark,
}

/// The rows that a guess took before any header.
#[derive(Clone, Copy)]
struct LeadingRows {
    count: u64,
    columns: usize,
    indent: u64,
    /// Whether a header came next, so that they were taken to end their field.
    end_field: bool,
}

/// Where in a block a guess begins.
enum Start {
    Header(usize),
    Row(usize),
}

impl Guess {
    /// Packs what it can into an empty batch.
    pub fn new(quick: &mut QuickReader, text: Text<'_>, batch: &mut Batch) -> Option<Self> {
        let mut guess = match find_start(quick, &text)? {
            Start::Header(start) => Self {
                start,
                end: start,
                leading: None,
                bookmark: Bookmark::default(),
            },
            Start::Row(start) => Self::of_leading_rows(quick, text, start, batch)?,
        };
        if !guess.bookmark.is_in_field() {
            // How many fields may come is not known here, so `is_right` sees to that.
            let rest = text.after(guess.end);
            guess.end += quick.read(rest, u64::MAX, &mut guess.bookmark, batch);
        }
        Some(guess)
    }

    /// Takes the line at `start` for a row, and packs it and the rows like it that follow.
    fn of_leading_rows(
        quick: &mut QuickReader,
        text: Text<'_>,
        start: usize,
        batch: &mut Batch,
    ) -> Option<Self> {
        let format = quick.rules.format;
        let rows = text.after(start);
        let first_row = &rows[..find_line_end(&rows)?];
        let columns = count_cells(first_row, format);
        if columns == 0 {
            return None;
        }
        let indent = gaps::indent(first_row, format)?;

        let mut bookmark = Bookmark::inside_field(columns, indent);
        let rows_before = bookmark.field.rows_read;
        let mut end = start + quick.read(rows, 0, &mut bookmark, batch);
        if bookmark.field.rows_read == rows_before {
            return None;
        }
        if quick.header(&text[end..]).is_some() {
            bookmark.end_field(batch);
        } else {
            // One more row can be taken only if it is fused with a header, and so is the last.
            bookmark.field.rows = bookmark.field.rows_read + 1;
            end += quick.read(text.after(end), 0, &mut bookmark, batch);
        }
        let leading = LeadingRows {
            count: bookmark.field.rows_read - rows_before,
            columns,
            indent,
            end_field: !bookmark.is_in_field(),
        };
        Some(Self {
            start,
            end,
            leading: Some(leading),
            bookmark,
        })
    }

    /// Whether the true reader, which has come to the guess's start and allows so many more fields,
    /// would have read the same.
    pub fn is_right(&self, truth: &Bookmark, fields_left: u64) -> bool {
        if self.bookmark.tally.fields > fields_left {
            return false;
        }
        let Some(leading) = self.leading else {
            return !truth.is_in_field();
        };
        let field = truth.field;
        let are_alike = field.columns == leading.columns && field.indent == leading.indent;
        // The guess left room for a row that was held back.
        let holds_a_row = field.rows_read > 0;
        let fit_height = if leading.end_field {
            leading.count == field.rows_left()
        } else {
            leading.count <= field.rows_left()
        };
        are_alike && holds_a_row && fit_height
    }

    /// Moves the true reader's bookmark to the end of a right guess, which packed `batch`.
    pub fn hand_over(self, truth: &mut Bookmark, batch: &mut Batch) {
        let leading_rows = self.leading.map_or(0, |leading| leading.count);
        truth.adopt(self.bookmark, leading_rows, batch);
    }
}

/// Finds a line that can only be a header, or else a row that comes after another.
fn find_start(quick: &QuickReader, text: &[u8]) -> Option<Start> {
    // All that comes before the start is left to the true reader, so a short block is searched less far.
    let header_search = HEADER_SEARCH.min(text.len() / 4);
    // A field's first row would make a wrong guess, since no row is held back before it.
    let mut follows_header = false;
    for line_end in memchr2_iter(b'\n', b'\r', text).take(MOST_LINE_ENDS) {
        let start = line_end + 1;
        let line = &text[start..];
        if is_blank_line(line, quick.rules.format) {
            continue;
        }
        match quick.header(line) {
            Some(header) if !header::may_be_row(header.numbers, quick.rules.format) => {
                return Some(Start::Header(start));
            }
            Some(_) => follows_header = true,
            None if start > header_search && !follows_header => return Some(Start::Row(start)),
            None => follows_header = false,
        }
    }
    None
}

/// The LF of a CRLF passes for a blank line too, so no guess starts between the two.
fn is_blank_line(line: &[u8], format: Format) -> bool {
    let first_text = line.iter().find(|&&byte| !format.is_ascii_blank(byte));
    matches!(first_text, None | Some(b'\n' | b'\r'))
}

fn count_cells(line: &[u8], format: Format) -> usize {
    memchr_iter(format.marked, line).count() + memchr_iter(format.empty, line).count()
}
