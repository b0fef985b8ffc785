//! After a line that the parser cannot read, finds the next header, a line at a time.
//!
//! Where cells are digits, a line such as `1 1` may be a header or a row. While a header still vouches
//! for more rows, it is taken for one of them.

use super::blame::Flaw;
use super::line::{Content, LineSoFar};
use crate::format::rules::Rules;
use crate::read::bookmark::Bookmark;

/// What comes after a line.
pub enum Step<'a> {
    /// The line settles nothing.
    Skip,
    /// It was the faulty field's last row, and the parser goes on after it.
    LastRow,
    /// The parser goes on at this header, which is the whole line.
    Header(&'a [u8]),
    /// It goes on at this header, which ends a line that is left out.
    FusedHeader(&'a [u8]),
}

#[derive(Clone, Copy)]
enum Stage {
    /// In a field whose header vouches for so many more rows.
    InField { rows_left: u64, columns: usize },
    /// At the faulty line, which stands where a header belongs, and may follow rows of this width.
    AtFault { columns_before: Option<u64> },
    /// After a line that is a damaged header, if rows follow, or else a title.
    AfterStrayLine,
    /// Among rows of this width that no header vouches for.
    InLooseRows { columns: u64 },
}

pub struct Recovery {
    stage: Stage,
    follows_faulty_field: bool,
    is_at_faulty_line: bool,
    /// The width of the last line that was skipped, if it was a row and not the faulty line.
    last_width: Option<u64>,
    /// Whether a line that could have been a header was taken for a row of the faulty field.
    has_skipped_header: bool,
    /// What is wrong with the last field that the parser began, if anything is.
    pub flaw: Option<Flaw>,
    /// Whether rows were skipped that are a field of their own, whose header is damaged or missing.
    pub has_new_field: bool,
    /// Whether the lines that were skipped are known to be no part of any field.
    pub is_between_fields: bool,
    /// Whether the lines that were skipped may hold more fields, or fewer, than were counted.
    pub has_lost_count: bool,
}

impl Recovery {
    /// Begins in the line at which the parser failed. The last field may be known to be faulty already.
    pub fn new(bookmark: &Bookmark, follows_faulty_field: bool) -> Self {
        let field = bookmark.field;
        let (stage, flaw) = if bookmark.is_in_field() {
            let stage = Stage::InField {
                rows_left: field.rows_left(),
                columns: field.columns,
            };
            let is_first = field.rows_read == 0;
            (
                stage,
                Some(if is_first {
                    Flaw::FirstRow
                } else {
                    Flaw::LaterRow
                }),
            )
        } else {
            let follows_a_field = bookmark.tally.fields_in_file() > 0;
            let columns = bookmark.trail.footprints()[0].columns as u64;
            let columns_before = follows_a_field.then_some(columns);
            (Stage::AtFault { columns_before }, None)
        };
        Self {
            stage,
            follows_faulty_field,
            is_at_faulty_line: true,
            last_width: None,
            has_skipped_header: false,
            flaw,
            has_new_field: false,
            is_between_fields: false,
            has_lost_count: false,
        }
    }

    /// Takes the line before the faulty one for a stray line after all, and not for a header.
    pub fn forget_header(&mut self) {
        self.stage = Stage::AfterStrayLine;
        self.flaw = None;
    }

    pub fn is_after_stray_line(&self) -> bool {
        matches!(self.stage, Stage::AfterStrayLine)
    }

    /// Takes the next whole line, which is not blank.
    pub fn step<'a>(&mut self, line: &'a LineSoFar, rules: &Rules) -> Step<'a> {
        let step = match self.stage {
            Stage::InField { rows_left, columns } => self.in_field(rows_left, columns, line, rules),
            _ => self.outside_field(line, rules),
        };
        let is_row = line.content.has_only_cells();
        let is_faulty_row = self.is_at_faulty_line && matches!(self.stage, Stage::InField { .. });
        self.last_width = (is_row && !is_faulty_row).then_some(line.content.cells);
        self.is_at_faulty_line = false;
        step
    }

    fn in_field<'a>(
        &mut self,
        rows_left: u64,
        columns: usize,
        line: &'a LineSoFar,
        rules: &Rules,
    ) -> Step<'a> {
        let content = line.content;
        let is_whole_row = content.is_row_of(columns as u64);
        let has_wrong_digit =
            rules.format.has_digit_cell() && line.is_nearly_row_of(columns, rules.format);
        let is_damaged_row = content.has_only_cells() || has_wrong_digit;
        let may_be_row = is_whole_row || (self.is_at_faulty_line && is_damaged_row);

        if let Some(header) = line.whole_header(rules) {
            if !may_be_row {
                // The field has ended early, and so it may have ended earlier still.
                self.has_lost_count |= self.has_skipped_header || content.has_only_cells();
                return Step::Header(header);
            }
            self.has_skipped_header = true;
        }
        let header = self.fused_header(Some(columns as u64), line, rules);
        if let Some(header) = header.filter(|_| !may_be_row) {
            self.has_lost_count |= self.has_skipped_header;
            return Step::FusedHeader(header);
        }
        let rows_left = rows_left - 1;
        self.stage = Stage::InField { rows_left, columns };
        if rows_left == 0 {
            Step::LastRow
        } else {
            Step::Skip
        }
    }

    fn outside_field<'a>(&mut self, line: &'a LineSoFar, rules: &Rules) -> Step<'a> {
        let width = match self.stage {
            Stage::AtFault { columns_before } => columns_before,
            _ => self.last_width,
        };
        if let Some(header) = line.whole_header(rules) {
            let may_be_row = match self.stage {
                Stage::InLooseRows { columns } => line.content.is_row_of(columns),
                _ => line.content.is_row_of(2),
            };
            if !may_be_row {
                self.is_between_fields = self.is_after_stray_line();
                return Step::Header(header);
            }
            self.has_lost_count = true;
        }
        let header = self.fused_header(width, line, rules);
        let content = line.before(header.unwrap_or_default(), rules.format);
        self.skip_loose_line(content, rules);
        header.map_or(Step::Skip, Step::FusedHeader)
    }

    /// The row before is the best guide to a row's width, since a field may have been cut short.
    fn fused_header<'a>(
        &self,
        width: Option<u64>,
        line: &'a LineSoFar,
        rules: &Rules,
    ) -> Option<&'a [u8]> {
        let has_digit_cell = rules.format.has_digit_cell();
        let known_width = self.last_width.filter(|_| has_digit_cell);
        let after_row = known_width.and_then(|columns| line.header_after_row(columns, rules));
        after_row.or_else(|| line.fused_header(width, rules))
    }

    fn skip_loose_line(&mut self, content: Content, rules: &Rules) {
        if let Stage::InLooseRows { columns } = self.stage {
            // Several rows too many may as well be a field that has lost its header.
            self.has_lost_count |= self.flaw.is_some() || !content.is_row_of(columns);
            return;
        }
        if !content.has_only_cells() {
            self.stage = Stage::AfterStrayLine;
            return;
        }
        // Where cells are digits, the field before may have taken these rows' header for a row.
        let may_have_any_width = self.follows_faulty_field || rules.format.has_digit_cell();
        match self.stage {
            Stage::AtFault {
                columns_before: Some(columns),
            } => {
                if content.cells == columns || may_have_any_width {
                    self.flaw = Some(Flaw::RowTooMany);
                } else {
                    self.has_new_field = true;
                    self.has_lost_count = true;
                }
            }
            _ => self.has_new_field = true,
        }
        self.stage = Stage::InLooseRows {
            columns: content.cells,
        };
    }
}
