//! Reads a block without knowing what came before it.
//!
//! ```text
//! block   ..*␊ .*..␊ ....␊ *...␊ 2 3␊ *..␊ ...␊ 4 5␊ .*...␊ ..*
//!         └─ seam ─┘ └─ leading ┘└─ whole fields, and more┘ └tail
//! ```
//!
//! The quick reader starts at a line that looks like a header, or like a row in the middle of a field.
//! Later, in order, the true reader reads the seam, and so learns whether the guess was right.

use memchr::memchr_iter;

use crate::kernel::buffer::Text;
use crate::read::batch::Batch;
use crate::read::bookmark::Progress;
use crate::read::quick::QuickReader;

/// A header is the surer start, so one is looked for this far. That is longer than 100 rows of two cells,
/// the tallest field of a judge's whose rows could be taken for headers.
const HEADER_SEARCH: usize = 512;

/// If no start shows in this many lines, the block is left to the true reader.
const MOST_LINES: usize = 1024;

pub struct Guess {
    /// The bytes that it took.
    pub start: usize,
    pub end: usize,
    /// The rows that it took before any header, their width, and whether it took them to end their field.
    leading_rows: u64,
    columns: usize,
    ends_field: bool,
    /// With lines and fields counted from its start.
    progress: Progress,
}

impl Guess {
    /// Packs what it can into an empty batch.
    pub fn new(quick: &mut QuickReader, text: Text<'_>, batch: &mut Batch) -> Option<Self> {
        let (start, is_header) = find_start(quick, &text)?;
        let (mut rest, mut progress, mut columns) = (text.after(start), Progress::default(), 0);
        if !is_header {
            columns = quick.learn_layout(&rest)?;
            progress = Progress::inside_field(columns);
            rest = rest.after(quick.read_rows(rest, &mut progress, batch));
        }
        let (leading_rows, ends_field) = (
            progress.lines,
            is_header || quick.header(&rest, 1).is_some(),
        );
        if !is_header && leading_rows == 0 {
            return None;
        }
        if ends_field {
            if progress.is_in_field() {
                progress.end_field(batch);
            }
            rest = rest.after(quick.read(rest, &mut progress, batch));
        }
        Some(Self {
            start,
            end: text.len() - rest.len(),
            leading_rows,
            columns,
            ends_field,
            progress,
        })
    }

    /// Whether it began as the true reader would have, which has come to its start.
    pub fn is_right(&self, truth: &Progress) -> bool {
        let (field, rows_left) = (truth.field, truth.field.rows_left());
        (self.leading_rows == 0 || field.columns == self.columns && field.rows_read > 0)
            && if self.ends_field {
                rows_left == self.leading_rows
            } else {
                rows_left >= self.leading_rows
            }
    }

    pub fn hand_over(self, truth: &mut Progress, batch: &mut Batch) {
        truth.adopt(self.progress, self.leading_rows, batch);
    }
}

/// Returns where a line begins that can only be a header, or else a row that comes after another.
fn find_start(quick: &QuickReader, text: &[u8]) -> Option<(usize, bool)> {
    let mut follows_header = false;
    for start in memchr_iter(b'\n', text)
        .map(|line_end| line_end + 1)
        .take(MOST_LINES)
    {
        let line = &text[start..];
        let is_header = quick.header(line, 1).is_some();
        if is_header && !quick.may_be_row(line) {
            return Some((start, true));
        }
        if start > HEADER_SEARCH.min(text.len() / 4) && !is_header && !follows_header {
            return Some((start, false));
        }
        follows_header = is_header;
    }
    None
}
