//! The rule for the blanks of a bare grid.
//!
//! No header vouches for its width, so blanks that may stand for cells must not be passed over:
//!
//! ```text
//! 1, 0, 0      every gap is the same, spaces aside
//! 1,,0         a separator twice, or quotes round nothing: a cell is left empty
//! 1,0;0,0      two kinds of gap: decimal commas, or several rows on a line
//! 10 01        some cells touch: a whole grid on one line
//! ,1,1,        spare blanks: a margin, unless the grid has no empty cell to show how it writes one
//! ```

use crate::format::Format;
use crate::format::token::{Kind, Token, WIDE_SPACES};

/// The blanks that part a table's cells. Two of them have an empty cell between them.
const SEPARATORS: [u8; 3] = *b",;\t";

/// How a gap breaks the rule.
#[derive(Clone, Copy)]
pub enum OddGap {
    EmptyCell,
    TwoKinds,
    SomeCellsTouch,
}

/// The blanks between two cells, or at one end of a row.
#[derive(Clone, Copy, Default)]
struct Gap {
    has_spaces: bool,
    /// How many bytes the other blanks have, and the last eight of them. No real gap is longer.
    other_len: u64,
    other_bytes: u64,
    /// How often it has each of the [`SEPARATORS`], and where the first of them is.
    separators: [u64; 3],
    first_separator: Option<usize>,
    empty_quotes: u64,
}

impl Gap {
    fn is_empty(self) -> bool {
        !self.has_spaces && self.other_len == 0
    }

    fn has_empty_cell(self) -> bool {
        self.empty_quotes > 0 || self.separators.iter().any(|&count| count > 1)
    }

    fn is_same_but_for_spaces(self, other: Self) -> bool {
        self.other_len == other.other_len && self.other_bytes == other.other_bytes
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Quotes {
    #[default]
    Closed,
    /// A quote has opened, and only spaces have followed.
    Empty,
    Filled,
}

/// Follows one row, a character at a time.
#[derive(Default)]
pub struct Gaps {
    /// The blanks since the last cell.
    open: Gap,
    /// The blanks before the first cell, once that has come.
    leading: Option<Gap>,
    /// The gap after the first cell, which all the others must be like.
    model: Option<Gap>,
    quotes: Quotes,
    after_space: bool,
    /// Where the first blank is that does not just part two cells, or quote one.
    pub first_spare: Option<usize>,
}

impl Gaps {
    /// Takes a blank. The caller may count its place, `at`, in any way.
    pub fn take_blank(&mut self, blank: &[u8], at: usize) {
        let is_space = blank == b" " || WIDE_SPACES.map(str::as_bytes).contains(&blank);
        let is_leading = self.leading.is_none();
        if is_space && (is_leading || self.after_space) {
            self.first_spare.get_or_insert(at);
        }
        self.after_space = is_space;
        if is_space {
            self.open.has_spaces = true;
            return;
        }

        for &byte in blank {
            self.open.other_len += 1;
            self.open.other_bytes = self.open.other_bytes << 8 | u64::from(byte);
        }
        if blank == b"\"" {
            self.take_quote(at);
        } else {
            self.fill_quotes();
        }
        if let Some(kind) = SEPARATORS.iter().position(|&byte| byte == blank[0]) {
            self.open.separators[kind] += 1;
            self.open.first_separator.get_or_insert(at);
            if is_leading {
                self.first_spare.get_or_insert(at);
            }
        }
    }

    /// Ends the gap before a cell.
    pub fn take_cell(&mut self) -> Result<(), OddGap> {
        self.after_space = false;
        self.fill_quotes();
        let gap = std::mem::take(&mut self.open);
        if self.leading.is_none() {
            self.leading = Some(gap);
            return Ok(());
        }
        let model = *self.model.get_or_insert(gap);
        if gap.has_empty_cell() {
            Err(OddGap::EmptyCell)
        } else if gap.is_empty() != model.is_empty() {
            Err(OddGap::SomeCellsTouch)
        } else if !gap.is_same_but_for_spaces(model) {
            Err(OddGap::TwoKinds)
        } else {
            Ok(())
        }
    }

    /// Takes the line end, which shows that a separator after the last cell is spare.
    pub fn take_line_end(&mut self) {
        self.first_spare = self.first_spare.or(self.open.first_separator);
    }

    /// The cells that are left empty before the first one that is written.
    pub fn indent(&self) -> u64 {
        let leading = self.leading.unwrap_or(self.open);
        let separators = leading.separators.iter().sum();
        leading.empty_quotes.max(separators)
    }

    fn take_quote(&mut self, at: usize) {
        if self.quotes == Quotes::Empty {
            self.open.empty_quotes += 1;
            self.first_spare.get_or_insert(at);
        }
        self.quotes = match self.quotes {
            Quotes::Closed => Quotes::Empty,
            Quotes::Empty | Quotes::Filled => Quotes::Closed,
        };
    }

    fn fill_quotes(&mut self) {
        if self.quotes == Quotes::Empty {
            self.quotes = Quotes::Filled;
        }
    }
}

/// The first byte in a grid of only marks that could stand for an empty cell. Where the clean layout has
/// no blanks, any blank could. The text may be only the start of the input.
pub fn first_spare_blank(text: &[u8], is_whole: bool, format: Format) -> Option<usize> {
    let end = is_whole.then_some(Token::END_OF_INPUT);
    let mut gaps = Gaps::default();
    let mut at = 0;
    for token in format.tokens(text).chain(end) {
        match token.kind {
            Kind::Blank if format.spacer.is_none() => return Some(at),
            Kind::Blank => gaps.take_blank(token.bytes, at),
            // An odd gap is the parser's to report.
            Kind::Text => gaps.take_cell().ok()?,
            Kind::LineEnd => gaps.take_line_end(),
        }
        if gaps.first_spare.is_some() {
            return gaps.first_spare;
        }
        if token.kind == Kind::LineEnd {
            gaps = Gaps::default();
        }
        at += token.bytes.len();
    }
    None
}

/// The indent of a row that keeps the rule. It matters only in a bare grid, so elsewhere this is 0.
pub fn indent(row: &[u8], format: Format) -> Option<u64> {
    if !format.is_bare() {
        return Some(0);
    }
    let mut gaps = Gaps::default();
    for token in format.tokens(row) {
        match token.kind {
            Kind::Blank => gaps.take_blank(token.bytes, 0),
            _ if format.is_cell(token.bytes[0]) => gaps.take_cell().ok()?,
            _ => return None,
        }
    }
    Some(gaps.indent())
}

/// Whether whole rows all keep the rule, and have this indent.
pub fn rows_keep_rule(text: &[u8], first_indent: u64, format: Format) -> bool {
    let mut model: &[u8] = &[];
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text) {
        let row = &text[start..end];
        start = end + 1;
        // Most rows have their blanks just where the one before has them, which is far quicker to see.
        if row.is_empty() || have_same_blanks(row, model, format) {
            continue;
        }
        if indent(row, format) != Some(first_indent) {
            return false;
        }
        model = row;
    }
    true
}

fn have_same_blanks(row: &[u8], model: &[u8], format: Format) -> bool {
    // A loop with no early way out lets the compiler compare many bytes at once.
    let mut are_same = row.len() == model.len();
    for (&byte, &other) in row.iter().zip(model) {
        are_same &= (byte == other) | (format.is_cell(byte) & format.is_cell(other));
    }
    are_same
}
