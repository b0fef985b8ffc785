//! The rules for the blanks in a row of a bare grid.
//!
//! No header vouches for a bare grid's width, so blanks that may stand for cells must not be passed over:
//!
//! ```text
//! 1, 0, 0      every gap is the same, spaces aside
//! 1,,0         a separator twice: a cell may have been left empty
//! 1,0;0,0      two kinds of gap: decimal commas, or several rows on a line
//! 10 01        some cells touch: a whole grid on one line
//! ```

use crate::format::Format;
use crate::format::token::{Kind, NO_BREAK_SPACE};

/// The blanks that part a table's cells. Two of them may have an empty cell between them.
///
/// Messages call these separators.
const SEPARATORS: [u8; 3] = *b",;\t";

pub fn is_separator(blank: &[u8]) -> bool {
    SEPARATORS.contains(&blank[0])
}

pub fn is_space(blank: &[u8]) -> bool {
    blank == b" " || blank == NO_BREAK_SPACE.as_bytes()
}

/// How a gap breaks the rules.
#[derive(Clone, Copy)]
pub enum Misfit {
    SeparatorTwice,
    TwoKinds,
    SomeCellsTouch,
}

/// The blanks between two cells, or at one end of a row.
#[derive(Clone, Copy, Default)]
struct Gap {
    spaces: u64,
    /// How many bytes the other blanks have, and the last eight of them. No real gap is longer.
    other_len: u64,
    other_bytes: u64,
    /// How often it has each of the [`SEPARATORS`].
    separators: [u64; 3],
}

impl Gap {
    fn is_empty(self) -> bool {
        self.spaces == 0 && self.other_len == 0
    }

    fn separator_count(self) -> u64 {
        self.separators.iter().sum()
    }

    fn is_same_but_for_spaces(self, other: Self) -> bool {
        self.other_len == other.other_len && self.other_bytes == other.other_bytes
    }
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
    /// Whether a space came before the first cell, or two came in one gap.
    has_spare_spaces: bool,
}

impl Gaps {
    pub fn take_blank(&mut self, blank: &[u8]) {
        if is_space(blank) {
            self.open.spaces += 1;
            let is_leading = self.leading.is_none();
            self.has_spare_spaces |= is_leading || self.open.spaces > 1;
            return;
        }
        for &byte in blank {
            self.open.other_len += 1;
            self.open.other_bytes = self.open.other_bytes << 8 | u64::from(byte);
        }
        if let Some(kind) = SEPARATORS.iter().position(|&byte| byte == blank[0]) {
            self.open.separators[kind] += 1;
        }
    }

    /// Ends the gap before a cell.
    pub fn take_cell(&mut self) -> Result<(), Misfit> {
        let gap = std::mem::take(&mut self.open);
        if self.leading.is_none() {
            self.leading = Some(gap);
            return Ok(());
        }
        let model = *self.model.get_or_insert(gap);
        if gap.separators.iter().any(|&count| count > 1) {
            Err(Misfit::SeparatorTwice)
        } else if gap.is_empty() != model.is_empty() {
            Err(Misfit::SomeCellsTouch)
        } else if !gap.is_same_but_for_spaces(model) {
            Err(Misfit::TwoKinds)
        } else {
            Ok(())
        }
    }

    /// The separators before the first cell.
    pub fn indent(&self) -> u64 {
        self.leading.unwrap_or(self.open).separator_count()
    }

    /// Whether a row that has ended has blanks where a cell could have stood.
    pub fn may_hide_a_cell(&self) -> bool {
        let ends_in_blanks = self.open.separator_count() > 0 || self.open.spaces > 0;
        // Where cells touch, a blank is no cell that was left empty.
        let is_spaced = self.model.is_none_or(|gap| !gap.is_empty());
        is_spaced && (ends_in_blanks || self.has_spare_spaces)
    }
}

/// The separators before the first cell of a line. They matter only in a bare grid, so elsewhere this is 0.
pub fn indent(line: &[u8], format: Format) -> u64 {
    if !format.is_bare() {
        return 0;
    }
    let blanks = format
        .tokens(line)
        .take_while(|token| token.kind == Kind::Blank);
    blanks.filter(|token| is_separator(token.bytes)).count() as u64
}

/// Whether whole lines of cells and blanks all keep the rules, and have this indent.
pub fn lines_keep_rules(text: &[u8], indent: u64, format: Format) -> bool {
    let mut model: &[u8] = &[];
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text) {
        let line = &text[start..end];
        start = end + 1;
        // Most rows have their blanks just where the one before has them, which is far quicker to see.
        if line.is_empty() || have_same_blanks(line, model, format) {
            continue;
        }
        if !row_keeps_rules(line, indent, format) {
            return false;
        }
        model = line;
    }
    true
}

fn have_same_blanks(line: &[u8], model: &[u8], format: Format) -> bool {
    // A loop with no early way out lets the compiler compare many bytes at once.
    let mut are_same = line.len() == model.len();
    for (&byte, &other) in line.iter().zip(model) {
        are_same &= (byte == other) | (format.is_cell(byte) & format.is_cell(other));
    }
    are_same
}

fn row_keeps_rules(line: &[u8], indent: u64, format: Format) -> bool {
    let mut gaps = Gaps::default();
    for token in format.tokens(line) {
        if token.kind == Kind::Blank {
            gaps.take_blank(token.bytes);
        } else if gaps.take_cell().is_err() {
            return false;
        }
    }
    gaps.indent() == indent
}
