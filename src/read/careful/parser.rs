//! Makes fields of tokens, in any tolerated spelling.
//!
//! An input is **flattened** if it is all on one line. There a blank ends a header or a row, as a line
//! end does elsewhere.

use super::fault::Fault;
use super::header::HeaderSoFar;
use crate::error::Position;
use crate::format::Format;
use crate::format::header::{may_be_row, past_blanks};
use crate::format::rules::Rules;
use crate::format::token::{Kind, Token};
use crate::framing::{MAX_COLUMNS, Meaning, Number, Place};
use crate::kernel::WORD;
use crate::kernel::bits::Bits;
use crate::read::batch::Batch;
use crate::read::bookmark::Bookmark;
use crate::read::gaps::Gaps;
use crate::read::stretch::{Spacing, Stretch};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// Before or in a header or a row.
    Reading,
    /// In a line that stopped being a header at this column. Enough of it is gathered to quote.
    NoHeader {
        column: u64,
    },
    /// In a row that has a cell too many at this column. Its cells are counted for the message.
    LongRow {
        column: u64,
        cells: u64,
    },
    /// In digits that follow a field's last cell from this column on. They are a header, or else they
    /// give the row so many cells.
    PastLastCell {
        column: u64,
        cells: u64,
    },
    /// After the final `0 0`, in a line that may yet be a header.
    Terminated,
    /// After it, in a line that has had only cells since this column.
    LaterCells {
        column: u64,
        has_empty_cell: bool,
    },
    /// After it, in a line that is neither.
    Ignoring,
    Done,
}

pub struct Parser {
    pub rules: Rules,
    pub bookmark: Bookmark,
    /// For hints: the format before the input told anything, and the start of the first line that is not blank.
    pub(super) given_format: Format,
    pub first_line: Vec<u8>,
    pub(super) state: State,
    pub(super) is_flattened: bool,
    /// The column of the next character, and whether a blank or a line end came before it.
    pub(super) column: u64,
    pub(super) after_blank: bool,
    /// The last line that was not blank.
    pub(super) last_text_line: u64,
    /// The line of any text that follows the final `0 0`.
    pub ignored_line: Option<u64>,
    /// Whether the text was decoded from UTF-16.
    pub is_decoded: bool,
    pub(super) header: HeaderSoFar,
    /// The cells of the row so far.
    pub(super) row: Bits,
    /// In a bare grid: the gaps of the row so far, and what those of the first row showed.
    pub(super) gaps: Gaps,
    pub(super) first_row_has_spare_blank: bool,
    /// In a bare grid: the first line with no cells after a row. It is a fault only if another row follows.
    blank_line: Option<u64>,
}

/// Where the parser is.
impl Parser {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            bookmark: Bookmark::default(),
            given_format: rules.format,
            first_line: Vec::new(),
            state: State::Reading,
            is_flattened: false,
            column: 1,
            after_blank: true,
            last_text_line: 1,
            ignored_line: None,
            is_decoded: false,
            header: HeaderSoFar::default(),
            row: Bits::default(),
            gaps: Gaps::default(),
            first_row_has_spare_blank: false,
            blank_line: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.state == State::Done
    }

    /// Whether the lines from here on can be read without knowing more than the bookmark does.
    pub(super) fn is_at_line_start(&self) -> bool {
        self.column == 1
            && self.state == State::Reading
            && !self.is_flattened
            && self.blank_line.is_none()
            && !self.is_learning_width()
    }

    /// How many more fields may begin.
    pub fn fields_left(&self) -> u64 {
        self.rules.fields_left(self.bookmark.tally)
    }

    /// Takes note that the quick reader took some lines. It never ends on a blank one.
    pub fn follow_quick_reader(&mut self) {
        self.last_text_line = self.bookmark.lines;
    }

    /// Whether it is in the first line that is not blank, or before it.
    pub(super) fn is_in_first_line(&self) -> bool {
        let tally = self.bookmark.tally;
        let is_before_any_header = tally.fields == 0 && tally.ended_files == 0;
        let is_on_flattened_line = self.is_flattened && !self.is_past_flattened_line();
        is_before_any_header || is_on_flattened_line || self.is_learning_width()
    }

    /// Whether it has not come past the first header and the first row.
    pub(super) fn is_before_second_row(&self) -> bool {
        let tally = self.bookmark.tally;
        // Between fields the count of rows says nothing, since the quick reader does not keep it.
        let is_in_first_row = self.bookmark.is_in_field() && self.bookmark.field.rows_read == 0;
        tally.ended_files == 0 && (tally.fields == 0 || (tally.fields == 1 && is_in_first_row))
    }

    /// The open field, or else the next one.
    pub fn place(&self) -> Place {
        self.bookmark.place(self.rules.framing())
    }

    /// The numbers of a header, in the order in which they are written.
    pub(super) fn header_numbers(&self) -> &'static [Number] {
        self.rules.framing().numbers()
    }

    /// The position of the next character.
    pub(super) fn here(&self) -> Position {
        self.in_line(self.column)
    }

    pub(super) fn in_line(&self, column: u64) -> Position {
        self.in_field(column).in_no_field()
    }

    pub(super) fn in_field(&self, column: u64) -> Position {
        Position::new(self.line(), column).in_field(self.place())
    }

    pub(super) fn in_row(&self, column: u64) -> Position {
        let row = self.bookmark.field.rows_read + 1;
        self.in_field(column).in_row(row)
    }

    pub(super) fn line(&self) -> u64 {
        self.bookmark.lines + 1
    }

    /// Whether a field has ended, and no header has begun since.
    fn is_between_fields(&self) -> bool {
        let has_ended_a_field = self.bookmark.tally.fields > 0 && !self.bookmark.is_in_field();
        let is_in_order = matches!(self.state, State::Reading | State::Terminated);
        has_ended_a_field && is_in_order && self.header.begun == 0
    }

    /// Whether a bare grid's first row, which gives the width, has yet to end.
    pub(super) fn is_learning_width(&self) -> bool {
        self.rules.format.is_bare() && self.bookmark.field.rows_read == 0
    }

    /// Whether the open field has all its cells, and lacks only its last line end.
    pub(super) fn has_last_cell(&self) -> bool {
        let field = self.bookmark.field;
        field.rows_left() == 1 && self.row.len() == field.columns
    }

    fn is_past_flattened_line(&self) -> bool {
        self.is_flattened && self.line() != self.last_text_line
    }

    fn spacing(&self) -> Spacing {
        match (self.is_flattened, self.rules.format.spacer) {
            (false, _) => Spacing::Anywhere,
            (true, None) => Spacing::Nowhere,
            (true, Some(_)) => Spacing::BetweenCells,
        }
    }
}

/// Taking tokens.
impl Parser {
    /// Takes the next token. [`Self::advance`] must follow.
    pub(super) fn take(&mut self, token: Token<'_>, batch: &mut Batch) -> Result<(), Fault> {
        if token.kind == Kind::Text {
            if self.is_past_flattened_line() && self.state == State::Reading {
                return Err(Fault::AfterFlattenedLine);
            }
            self.last_text_line = self.line();
        }
        match self.state {
            State::Reading if self.rules.format.is_bare() => self.take_in_bare_grid(token, batch),
            State::Reading if self.bookmark.is_in_field() => self.take_in_row(token, batch),
            State::Reading => self.take_in_header(token, batch),
            State::NoHeader { column } => self.take_in_no_header(token, column),
            State::LongRow { column, cells } => self.take_in_long_row(token, column, cells),
            State::PastLastCell { column, cells } => {
                self.take_past_last_cell(token, column, cells, batch)
            }
            State::Terminated | State::LaterCells { .. } | State::Ignoring => {
                self.take_after_terminator(token)
            }
            State::Done => Ok(()),
        }
    }

    /// Moves past a token.
    #[inline(always)]
    pub(super) fn advance(&mut self, token: Token<'_>) {
        self.after_blank = token.kind != Kind::Text;
        if token.kind == Kind::LineEnd {
            self.bookmark.lines += 1;
            self.column = 1;
        } else {
            self.column += 1;
        }
    }

    /// Takes, and moves past, the cells and blanks ahead that can end nothing and break no rule.
    /// Returns their bytes.
    #[inline(always)]
    pub(super) fn take_stretch(&mut self, text: &[u8]) -> usize {
        let format = self.rules.format;
        // In a bare grid any blank may break a rule.
        if format.is_bare() {
            return 0;
        }
        if self.state == State::Ignoring {
            return memchr::memchr3(b'\n', b'\r', 0, text).unwrap_or(text.len());
        }
        if self.is_between_fields() {
            return self.skip_blanks(text);
        }
        let is_in_row = self.state == State::Reading && self.bookmark.is_in_field();
        if !is_in_row || self.is_past_flattened_line() {
            return 0;
        }
        let mut at = 0;
        loop {
            let most = WORD.min(self.bookmark.field.columns - self.row.len());
            let stretch = Stretch::at(&text[at..], most, self.spacing(), self.after_blank, format);
            at += stretch.bytes;
            self.column += stretch.bytes as u64;
            self.after_blank = stretch.ends_in_blank;
            if stretch.cells > 0 {
                self.row.push(stretch.marks, stretch.cells);
                self.last_text_line = self.line();
            }
            if stretch.cells < WORD {
                return at;
            }
        }
    }

    /// Moves past the blanks ahead, and returns their bytes.
    fn skip_blanks(&mut self, text: &[u8]) -> usize {
        let blanks = past_blanks(text, 0, self.rules.format);
        self.column += blanks as u64;
        self.after_blank |= blanks > 0;
        blanks
    }

    /// Checks that the input may end here, once its last line has been ended.
    pub(super) fn finish(&mut self, batch: &mut Batch) -> Result<(), Fault> {
        self.stop();
        let tally = self.bookmark.tally;
        let is_blank = tally.fields == 0 && tally.ended_files == 0;
        if is_blank && self.rules.refuses_blank_input {
            return Err(Fault::BlankInput);
        }
        if !self.bookmark.is_in_field() {
            return Ok(());
        }
        // Only the end of the input shows how tall a bare grid is.
        if self.rules.format.is_bare() {
            self.bookmark.end_field(batch);
            return Ok(());
        }
        Err(Fault::EndInField)
    }

    pub(super) fn stop(&mut self) {
        self.state = State::Done;
    }

    /// Forgets a header or a field that had an error, and expects a header again.
    pub(super) fn abandon_field(&mut self) {
        self.bookmark.abandon_field();
        self.header.clear();
        self.row.truncate(0);
        self.is_flattened = false;
        self.state = State::Reading;
    }

    /// Goes back so many characters in the line, to take their tokens again.
    pub(super) fn go_back(&mut self, characters: u64) {
        self.column -= characters;
        self.after_blank = true;
    }

    /// Whether the token ends a header or a row.
    fn is_end(&self, token: Token<'_>) -> bool {
        token.kind == Kind::LineEnd || (token.kind == Kind::Blank && self.is_flattened)
    }
}

/// Between fields.
impl Parser {
    pub(super) fn take_in_header(
        &mut self,
        token: Token<'_>,
        batch: &mut Batch,
    ) -> Result<(), Fault> {
        if self.header.begun == 0 {
            return self.take_before_header(token);
        }
        let has_all_numbers = self.header.begun == self.header_numbers().len();
        match token.kind {
            _ if has_all_numbers && self.is_end(token) => self.end_header(batch),
            Kind::LineEnd => Err(Fault::NoHeader {
                column: self.header.starts[0],
            }),
            Kind::Blank => {
                self.header.keep(token.bytes);
                Ok(())
            }
            Kind::Text if self.is_fused_to_terminator(token) => {
                self.take_after_fused_terminator(token, batch)
            }
            Kind::Text if has_all_numbers && self.after_blank => {
                self.take_past_header(token, batch)
            }
            Kind::Text => self.take_digit(token),
        }
    }

    fn take_before_header(&mut self, token: Token<'_>) -> Result<(), Fault> {
        if token.kind != Kind::Text {
            return Ok(());
        }
        // The judge's own limit on fields is left to the strict rules.
        if self.rules.framing().fields_left(self.bookmark.tally) == 0 {
            return Err(Fault::AfterSingleField);
        }
        self.take_digit(token)
    }

    /// Takes text where a header has a digit.
    fn take_digit(&mut self, token: Token<'_>) -> Result<(), Fault> {
        if !token.bytes[0].is_ascii_digit() {
            self.give_up_header(token);
            return Ok(());
        }
        if self.header.begun == 0 || self.after_blank {
            self.header.begin_number(self.column);
        }
        let number = self.header_numbers()[self.header.begun - 1];
        if self.header.push_digit(token.bytes[0]) > number.limit() {
            return Err(Fault::NumberTooLarge(number));
        }
        Ok(())
    }

    /// Takes text that follows a header's last number on its line.
    #[cold]
    fn take_past_header(&mut self, token: Token<'_>, batch: &mut Batch) -> Result<(), Fault> {
        let framing = self.rules.framing();
        if framing.meaning(self.header.numbers) == Meaning::Terminator {
            self.end_header(batch)?;
            return self.take(token, batch);
        }
        let is_cell = self.rules.format.is_cell(token.bytes[0]);
        let is_first_header = self.bookmark.tally.fields == 0;
        // Among damage, such a line is far more likely a row whose header was lost.
        let format = self.rules.format;
        let is_row = self.rules.reads_past_damage && may_be_row(self.header.numbers, format);
        let is_field = self.header.has_sides_above_zero();
        if is_cell && is_first_header && !self.header.is_zeros() && !(is_row && is_field) {
            self.is_flattened = true;
            self.end_header(batch)?;
            return self.take_cell(token);
        }
        self.give_up_header(token);
        Ok(())
    }

    pub(super) fn end_header(&mut self, batch: &mut Batch) -> Result<(), Fault> {
        let framing = self.rules.framing();
        let meaning = framing.meaning(self.header.numbers);
        if let Meaning::Field { rows: 0, .. } | Meaning::Field { columns: 0, .. } = meaning {
            return Err(Fault::ZeroSide);
        }
        if let State::PastLastCell { .. } = self.state {
            self.end_fused_row(batch)?;
        }
        match meaning {
            Meaning::Field { rows, columns } => self.bookmark.begin_field(rows, columns as usize),
            Meaning::Terminator => self.end_file(batch),
        }
        self.header.clear();
        Ok(())
    }

    fn end_file(&mut self, batch: &mut Batch) {
        self.bookmark.end_file(batch);
        if self.rules.framing().goes_on_after_terminator() {
            return;
        }
        self.state = if self.rules.ignores_rest {
            State::Done
        } else {
            State::Terminated
        };
    }

    #[cold]
    fn give_up_header(&mut self, token: Token<'_>) {
        self.header.keep(token.bytes);
        let column = self.column;
        self.state = State::NoHeader { column };
    }

    #[cold]
    fn take_in_no_header(&mut self, token: Token<'_>, column: u64) -> Result<(), Fault> {
        if token.kind == Kind::LineEnd || self.header.has_kept_enough() {
            return Err(Fault::NoHeader { column });
        }
        self.header.keep(token.bytes);
        Ok(())
    }
}

/// Inside a field.
impl Parser {
    fn take_in_row(&mut self, token: Token<'_>, batch: &mut Batch) -> Result<(), Fault> {
        if token.kind == Kind::Text && self.may_be_at_fused_header() {
            self.take_after_last_cell(token, batch)
        } else if token.kind == Kind::Text {
            self.take_cell(token)
        } else if self.is_end(token) {
            self.end_row(batch)
        } else {
            Ok(())
        }
    }

    /// Takes text where a row has a cell.
    pub(super) fn take_cell(&mut self, token: Token<'_>) -> Result<(), Fault> {
        let format = self.rules.format;
        let byte = token.bytes[0];
        let cells = self.row.len();
        if !format.is_cell(byte) {
            return Err(Fault::NoCell);
        }
        if self.spacing() == Spacing::BetweenCells && !self.after_blank {
            return Err(Fault::CellsTouch);
        }
        if cells == self.bookmark.field.columns {
            self.state = State::LongRow {
                column: self.column,
                cells: cells as u64 + 1,
            };
        } else {
            self.row.push(u64::from(byte == format.marked), 1);
        }
        Ok(())
    }

    pub(super) fn end_row(&mut self, batch: &mut Batch) -> Result<(), Fault> {
        let cells = self.row.len();
        if cells == self.bookmark.field.columns {
            // The bit past the last cell is the line end's 0.
            self.bookmark.bits(batch).append(&self.row, cells + 1);
            self.bookmark.count_rows(1, batch);
            self.row.truncate(0);
            return Ok(());
        }
        // A blank line ends no row, and neither does a blank that only parts two cells.
        if cells == 0 || self.spacing() == Spacing::BetweenCells {
            return Ok(());
        }
        Err(Fault::RowLength {
            column: self.column,
            cells: cells as u64,
        })
    }

    #[cold]
    fn take_in_long_row(&mut self, token: Token<'_>, column: u64, cells: u64) -> Result<(), Fault> {
        let is_cell = token.kind == Kind::Text && self.rules.format.is_cell(token.bytes[0]);
        let is_other_text = token.kind == Kind::Text && !is_cell;
        if self.is_end(token) || is_other_text || cells > MAX_COLUMNS {
            return Err(Fault::RowLength { column, cells });
        }
        let cells = cells + u64::from(is_cell);
        self.state = State::LongRow { column, cells };
        Ok(())
    }
}

/// In a bare grid. No header vouches for its sides, so what could be misread is refused.
impl Parser {
    fn take_in_bare_grid(&mut self, token: Token<'_>, batch: &mut Batch) -> Result<(), Fault> {
        match token.kind {
            Kind::Text => self.take_bare_cell(token)?,
            Kind::Blank => self.gaps.take_blank(token.bytes, self.column as usize),
            Kind::LineEnd => {
                self.end_bare_line(batch)?;
                self.gaps = Gaps::default();
            }
        }
        Ok(())
    }

    fn take_bare_cell(&mut self, token: Token<'_>) -> Result<(), Fault> {
        if self.bookmark.tally.fields == 0 {
            // The limits stand in for the sides, until the text shows them.
            let [_, most_rows] = self.rules.limits().rows;
            self.bookmark.begin_field(most_rows, MAX_COLUMNS as usize);
        } else if !self.bookmark.is_in_field() {
            return Err(Fault::TooManyRows);
        }
        if !self.rules.format.is_cell(token.bytes[0]) {
            return Err(Fault::NoCell);
        }
        if let Some(line) = self.blank_line {
            return Err(Fault::BlankLineBetweenRows { line });
        }
        self.gaps.take_cell().map_err(Fault::OddGap)?;
        if self.is_learning_width() {
            self.bookmark.field.indent = self.gaps.indent();
        } else if self.gaps.indent() != self.bookmark.field.indent {
            return Err(Fault::OtherIndent);
        }
        self.take_cell(token)
    }

    fn end_bare_line(&mut self, batch: &mut Batch) -> Result<(), Fault> {
        self.gaps.take_line_end();
        if self.row.len() == 0 {
            // A drawing is known to be one grid, so it may be double spaced.
            let is_harmless = self.rules.drawn_cells.is_some() && self.gaps.indent() == 0;
            if !is_harmless && !self.is_learning_width() && self.blank_line.is_none() {
                self.blank_line = Some(self.line());
            }
            return Ok(());
        }
        if self.is_learning_width() {
            self.bookmark.field.columns = self.row.len();
            self.first_row_has_spare_blank = self.gaps.first_spare.is_some();
        }
        self.end_row(batch)
    }
}
