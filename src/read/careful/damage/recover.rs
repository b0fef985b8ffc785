//! After a line that the parser cannot read, finds the next header, a line at a time.
//!
//! Where cells are digits, a line such as `1 1` may be a header or a row. While a header still vouches
//! for more rows, it is taken for one of them.

use crate::format::Format;
use crate::format::header;
use crate::format::layout::Layout;
use crate::format::rules::{Limits, Rules};
use crate::format::token::{Kind, Token};
use crate::framing::Meaning;
use crate::read::bookmark::Bookmark;

/// What is needed of a line to tell a header from a row.
#[derive(Default)]
pub struct LineSoFar {
    /// As much of it as a header can take, without its line end.
    start: Vec<u8>,
    characters: u64,
    cells: u64,
    /// The characters that are neither cells nor blanks.
    strays: u64,
}

impl LineSoFar {
    pub fn clear(&mut self) {
        self.start.clear();
        self.characters = 0;
        self.cells = 0;
        self.strays = 0;
    }

    pub fn push(&mut self, token: Token<'_>, format: Format) {
        match token.kind {
            Kind::LineEnd => return,
            Kind::Blank => {}
            Kind::Text if format.is_cell(token.bytes[0]) => self.cells += 1,
            Kind::Text => self.strays += 1,
        }
        self.characters += 1;
        if self.start.len() < header::LONGEST {
            self.start.extend_from_slice(token.bytes);
        }
    }

    pub fn start(&self) -> &[u8] {
        &self.start
    }

    fn is_blank(&self) -> bool {
        self.cells == 0 && self.strays == 0
    }

    fn has_only_cells(&self) -> bool {
        self.strays == 0
    }

    fn is_row_of(&self, columns: u64) -> bool {
        self.has_only_cells() && self.cells == columns
    }

    /// Whether it is as long as a clean row, and has one wrong character.
    fn is_nearly_row_of(&self, columns: usize, format: Format) -> bool {
        let row_len = Layout::clean(format).row_len(columns);
        self.strays == 1 && self.characters + 1 == row_len as u64
    }

    /// Whether the parser would take it for a header.
    fn is_header(&self, rules: &Rules) -> bool {
        if self.start.len() >= header::LONGEST {
            return false;
        }
        let Some(numbers) = header::numbers_of(&self.start, rules.format) else {
            return false;
        };
        match rules.framing().meaning(numbers) {
            Meaning::Field { rows, columns } => Limits::WIDEST.allow(rows, columns),
            Meaning::Terminator => true,
        }
    }
}

/// What a line turned out to be.
pub enum Step {
    /// A line that settles nothing.
    Skip,
    /// A row after the last that the field before should have.
    RowTooMany,
    /// The first row of a field whose header is damaged or missing.
    RowOfNewField,
    /// The faulty field's last row. The parser goes on after it.
    LastRow,
    /// A header. The parser goes on at it.
    Header,
}

#[derive(Clone, Copy)]
enum Stage {
    /// In a field whose header vouches for so many more rows.
    InField { rows_left: u64, columns: usize },
    /// At the faulty line, which stands where a header belongs.
    AtFault { follows_a_field: bool },
    /// After a line that is a damaged header, if rows follow, or else a title.
    AfterStrayLine,
    /// Among rows of this width that no header vouches for. They `are_too_many` if they come straight
    /// after a field, and are otherwise a new one.
    InLooseRows { columns: u64, are_too_many: bool },
}

pub struct Recovery {
    stage: Stage,
    /// Whether a line that could have been a header was taken for a row of the faulty field.
    has_skipped_header: bool,
    has_lost_count: bool,
}

impl Recovery {
    /// Begins in the line at which the parser failed.
    pub fn new(bookmark: &Bookmark) -> Self {
        let stage = if bookmark.is_in_field() {
            Stage::InField {
                rows_left: bookmark.field.rows_left(),
                columns: bookmark.field.columns,
            }
        } else {
            let follows_a_field = bookmark.tally.fields_in_file() > 0;
            Stage::AtFault { follows_a_field }
        };
        Self {
            stage,
            has_skipped_header: false,
            has_lost_count: false,
        }
    }

    /// Whether the lines that were skipped may hold more fields, or fewer, than were counted.
    pub fn has_lost_count(&self) -> bool {
        self.has_lost_count
    }

    /// Takes the next whole line.
    pub fn step(&mut self, line: &LineSoFar, rules: &Rules) -> Step {
        if line.is_blank() {
            return Step::Skip;
        }
        let is_header = line.is_header(rules);
        match self.stage {
            Stage::InField { rows_left, columns } => {
                let may_be_row =
                    line.has_only_cells() || line.is_nearly_row_of(columns, rules.format);
                if is_header && !may_be_row {
                    // The field has ended early, and so it may have ended earlier still.
                    self.has_lost_count = self.has_skipped_header;
                    return Step::Header;
                }
                self.has_skipped_header |= is_header;
                let rows_left = rows_left - 1;
                self.stage = Stage::InField { rows_left, columns };
                if rows_left == 0 {
                    Step::LastRow
                } else {
                    Step::Skip
                }
            }
            Stage::AtFault { follows_a_field } if line.has_only_cells() => {
                self.begin_loose_rows(line, follows_a_field)
            }
            Stage::AtFault { .. } => {
                self.stage = Stage::AfterStrayLine;
                Step::Skip
            }
            Stage::AfterStrayLine if is_header && !line.is_row_of(2) => Step::Header,
            Stage::AfterStrayLine if line.has_only_cells() => {
                self.has_lost_count = is_header;
                self.begin_loose_rows(line, false)
            }
            Stage::AfterStrayLine => Step::Skip,
            Stage::InLooseRows { columns, .. } if is_header && !line.is_row_of(columns) => {
                Step::Header
            }
            Stage::InLooseRows {
                columns,
                are_too_many,
            } => {
                // Several rows too many may as well be a field that has lost its header.
                self.has_lost_count |= are_too_many || is_header || !line.is_row_of(columns);
                Step::Skip
            }
        }
    }

    fn begin_loose_rows(&mut self, first: &LineSoFar, are_too_many: bool) -> Step {
        self.stage = Stage::InLooseRows {
            columns: first.cells,
            are_too_many,
        };
        if are_too_many {
            Step::RowTooMany
        } else {
            Step::RowOfNewField
        }
    }
}
