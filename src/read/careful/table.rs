//! What the parser watches in a bare grid, which is often a table from a spreadsheet. No header vouches
//! for the sides, so what could be misread is refused.

use super::fault;
use crate::error::{Error, Position};
use crate::read::bookmark::OpenField;
use crate::read::gaps::Gaps;

#[derive(Default)]
pub struct Table {
    /// The gaps of the current line.
    gaps: Gaps,
    first_row_may_hide_a_cell: bool,
    /// The first line with no cells after a row. It is a fault only if another row follows.
    blank_line: Option<BlankLine>,
}

#[derive(Clone, Copy)]
struct BlankLine {
    line: u64,
    has_separators: bool,
}

impl Table {
    pub fn take_blank(&mut self, blank: &[u8]) {
        self.gaps.take_blank(blank);
    }

    /// Checks what comes before a cell at this position.
    pub fn take_cell(&mut self, position: Position, field: &mut OpenField) -> Result<(), Error> {
        if let Some(blank) = self.blank_line {
            let position = Position::new(blank.line, 1);
            return Err(fault::blank_line_between_rows(
                position,
                blank.has_separators,
            ));
        }
        if let Err(misfit) = self.gaps.take_cell() {
            return Err(fault::odd_gap(position, misfit));
        }
        let indent = self.gaps.indent();
        if field.rows_read == 0 {
            field.indent = indent;
        } else if indent != field.indent {
            return Err(fault::other_indent(position, indent, field.indent));
        }
        Ok(())
    }

    /// Ends a line that has no cells.
    pub fn end_blank_line(&mut self, line: u64, follows_a_row: bool) {
        if follows_a_row && self.blank_line.is_none() {
            let has_separators = self.gaps.indent() > 0;
            self.blank_line = Some(BlankLine {
                line,
                has_separators,
            });
        }
        self.gaps = Gaps::default();
    }

    pub fn end_row(&mut self, is_first: bool) {
        if is_first {
            self.first_row_may_hide_a_cell = self.gaps.may_hide_a_cell();
        }
        self.gaps = Gaps::default();
    }

    pub fn is_past_blank_line(&self) -> bool {
        self.blank_line.is_some()
    }

    /// Whether a cell that was left empty would explain why the current row has the wrong length.
    pub fn may_lack_a_cell(&self, is_row_short: bool) -> bool {
        if is_row_short {
            self.gaps.may_hide_a_cell()
        } else {
            self.first_row_may_hide_a_cell
        }
    }
}
