//! The careful reader: takes every tolerated spelling, and finds the first error.
//!
//! It can stop after any character, and keeps no text, so a line may be of any length.

use super::Progress;
use super::fault;
use super::token::{CellTable, Token, first_token, is_ascii_blank};
use crate::error::{Error, Position, QUOTED_BYTES};
use crate::format::{Format, MAX_COLUMNS, MAX_ROWS};
use crate::kernel::WORD;
use crate::kernel::bits::Bits;

/// How far past the first dot the format must show.
pub const TELLING_BYTES: usize = 1 << 20;

/// What `0 0` does, in a format that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtTerminator {
    /// Ends the input, but reading goes on, to see whether any text is left out.
    LookFurther,
    Stop,
    BeginNextFile,
}

#[derive(Clone, Copy)]
enum State {
    /// Before or in a header, of which so many numbers have begun.
    Header {
        numbers: usize,
    },
    /// In a line that is no header, gathering enough of it to quote.
    NoHeader {
        column: u64,
    },
    /// Before or in a row.
    Row,
    /// In a row that is too long, counting its cells.
    LongRow {
        column: u64,
        cells: u64,
    },
    Terminated,
    Done {
        ignored_line: Option<u64>,
    },
}

pub struct CarefulReader {
    format: Option<Format>,
    at_terminator: AtTerminator,
    table: CellTable,
    state: State,
    /// The place of the next character.
    line: u64,
    column: u64,
    after_cr: bool,
    after_blank: bool,
    last_text_line: u64,
    /// The one line of an input that is flattened.
    flattened: Option<u64>,
    /// While the format is unknown: the first dot, and the bytes since.
    dots: Option<(Position, usize)>,
    sides: [u64; 2],
    header_text: Vec<u8>,
    header_column: u64,
    field: Progress,
    fields: u64,
    row: Bits,
}

impl CarefulReader {
    pub fn new(format: Option<Format>, at_terminator: AtTerminator) -> Self {
        Self {
            format,
            at_terminator,
            table: CellTable::new(format, true),
            state: State::Header { numbers: 0 },
            line: 1,
            column: 1,
            after_cr: false,
            after_blank: true,
            last_text_line: 1,
            flattened: None,
            dots: None,
            sides: [0; 2],
            header_text: Vec::new(),
            header_column: 1,
            field: Progress::default(),
            fields: 0,
            row: Bits::default(),
        }
    }

    pub fn format(&self) -> Option<Format> {
        self.format
    }

    pub fn fields(&self) -> u64 {
        self.fields
    }

    /// The number in the title of the last field that has begun.
    pub fn field_number(&self) -> u64 {
        self.field.number
    }

    pub fn is_done(&self) -> bool {
        matches!(self.state, State::Done { .. })
    }

    pub fn ignored_line(&self) -> Option<u64> {
        if let State::Done { ignored_line } = self.state { ignored_line } else { None }
    }

    /// Whether a header or a row could begin here, and the quick reader may take over.
    pub fn is_at_line_start(&self) -> bool {
        let is_between = matches!(self.state, State::Header { .. } | State::Row);
        is_between && self.column == 1 && !self.after_cr && self.flattened.is_none() && self.format.is_some()
    }

    /// The field whose rows are being read.
    pub fn open_field(&self) -> Option<Progress> {
        matches!(self.state, State::Row).then_some(self.field)
    }

    /// The row that was just completed, and its field.
    pub fn last_row(&self) -> (Progress, &Bits) {
        (self.field, &self.row)
    }

    /// Moves past whole fields that the quick reader took.
    pub fn skip_fields(&mut self, fields: u64, lines: u64) {
        self.fields += fields;
        self.field.number += fields;
        self.skip_lines(lines);
    }

    /// Moves past rows that the quick reader took.
    pub fn skip_rows(&mut self, rows: u64) {
        self.count_rows(rows);
        self.skip_lines(rows);
    }

    fn skip_lines(&mut self, lines: u64) {
        if lines > 0 {
            self.line += lines;
            self.last_text_line = self.line - 1;
        }
    }

    /// Reads to the end of a line or a row, or as far as the text goes. Returns the bytes used and
    /// whether a row is complete.
    pub fn read_line(&mut self, text: &[u8], is_last: bool) -> Result<(usize, bool), Error> {
        if !text.is_empty() && std::mem::take(&mut self.after_cr) && text[0] == b'\n' {
            self.count_undecided(1)?;
            return Ok((1, false));
        }
        let mut at = 0;
        while !self.is_done() {
            at += self.read_stretch(&text[at..])?;
            let Some((token, len)) = first_token(&text[at..], is_last) else { break };
            let has_row =
                self.read_token(token, &text[at..at + len]).inspect_err(|_| self.tell_format_by(&text[at..]))?;
            self.count_undecided(len)?;
            at += len;
            self.column += 1;
            self.after_blank = token != Token::Text;
            if token == Token::LineEnd {
                (self.line, self.column) = (self.line + 1, 1);
                self.after_cr = at == text.len() && text[at - 1] == b'\r';
            }
            if has_row || token == Token::LineEnd {
                return Ok((at, has_row));
            }
        }
        Ok((at, false))
    }

    /// Ends the last line. Returns whether that completes a row.
    pub fn finish(&mut self) -> Result<bool, Error> {
        self.read_token(Token::LineEnd, b"")
    }

    /// Checks that the input may end here.
    pub fn check_complete(&mut self) -> Result<(), Error> {
        if let Some(field) = self.open_field() {
            return Err(fault::ends_in_field(Position::new(self.last_text_line, 1), field));
        }
        if let (None, Some((first_dot, _))) = (self.format, self.dots) {
            return Err(fault::only_dots(first_dot));
        }
        self.state = State::Done { ignored_line: self.ignored_line() };
        Ok(())
    }

    /// Takes the cells and blanks ahead that can end nothing and break no rule.
    #[inline]
    fn read_stretch(&mut self, text: &[u8]) -> Result<usize, Error> {
        let mut at = 0;
        // A row's first cell is left to `read_cell`.
        while matches!(self.state, State::Row) && (1..self.field.columns).contains(&self.row.len()) {
            let wanted = (self.field.columns - self.row.len()).min(WORD).min(text.len() - at);
            let (marks, cells, used) = self.table.scan(&text[at..at + wanted]);
            self.row.push(marks, cells);
            at += used;
            if used < wanted || used == 0 {
                break;
            }
        }
        let is_quoting = (1..QUOTED_BYTES).contains(&self.header_text.len());
        if self.after_blank && !is_quoting {
            at += text[at..].iter().take_while(|&&byte| is_ascii_blank(byte)).count();
        }
        self.column += at as u64;
        self.count_undecided(at)?;
        Ok(at)
    }

    #[inline]
    fn read_token(&mut self, token: Token, bytes: &[u8]) -> Result<bool, Error> {
        if token == Token::Text {
            self.last_text_line = self.line;
            if let Some(line) =
                self.flattened.filter(|&line| line != self.line && !matches!(self.state, State::Terminated))
            {
                return Err(fault::after_flattened(self.here(), line));
            }
        }
        let ends_word = token == Token::LineEnd || token == Token::Blank && self.flattened.is_some();
        match (self.state, token) {
            (State::Row, Token::Text) => self.read_cell(bytes)?,
            (State::Row, _) if ends_word => return self.end_row(),
            (State::Header { numbers }, _) => self.read_header(numbers, token, bytes)?,
            (State::NoHeader { column }, Token::LineEnd) => return Err(self.no_header(column)),
            (State::NoHeader { column }, _) if self.header_text.len() >= QUOTED_BYTES => {
                return Err(self.no_header(column));
            }
            (State::NoHeader { .. }, _) => self.quote(bytes),
            (State::LongRow { column, cells }, _) => {
                let is_cell = token == Token::Text && self.is_cell(bytes[0]);
                if ends_word || token == Token::Text && !is_cell || cells > MAX_COLUMNS {
                    return Err(fault::row_length(self.in_row(column), self.field, cells));
                }
                self.state = State::LongRow { column, cells: cells + u64::from(is_cell) };
            }
            (State::Terminated, Token::Text) => self.state = State::Done { ignored_line: Some(self.line) },
            _ => {}
        }
        Ok(false)
    }

    fn read_header(&mut self, numbers: usize, token: Token, bytes: &[u8]) -> Result<(), Error> {
        match token {
            Token::Blank | Token::LineEnd if numbers == 0 => {}
            Token::LineEnd if numbers == 1 => return Err(self.no_header(self.header_column)),
            Token::LineEnd => self.end_header()?,
            Token::Blank if numbers == 2 && self.flattened.is_some() => self.end_header()?,
            Token::Blank => self.quote(bytes),
            Token::Text if numbers == 2 && self.after_blank => self.read_past_header(bytes)?,
            Token::Text => {
                if numbers == 0 {
                    (self.header_column, self.sides) = (self.column, [0; 2]);
                }
                self.quote(bytes);
                if !bytes[0].is_ascii_digit() {
                    self.state = State::NoHeader { column: self.column };
                    return Ok(());
                }
                let numbers = numbers + usize::from(self.after_blank || numbers == 0);
                self.state = State::Header { numbers };
                let side = &mut self.sides[numbers - 1];
                *side = *side * 10 + u64::from(bytes[0] - b'0');
                if *side > [MAX_ROWS, MAX_COLUMNS][numbers - 1] {
                    return Err(fault::side_too_long(self.in_header(), numbers == 1));
                }
            }
        }
        Ok(())
    }

    /// Takes a third word on a header's line.
    fn read_past_header(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let is_final =
            self.sides == [0; 2] && self.has_terminator() && self.at_terminator != AtTerminator::BeginNextFile;
        let is_cell = self.is_cell(bytes[0])
            || self.format.is_none() && told_by(bytes[0]).is_some_and(|format| format.is_cell(bytes[0]));
        if is_final {
            self.end_header()?;
            self.state = State::Done { ignored_line: Some(self.line) };
        } else if self.fields == 0 && is_cell && self.sides != [0; 2] {
            self.flattened = Some(self.line);
            self.update_table();
            self.end_header()?;
            self.read_cell(bytes)?;
        } else {
            self.quote(bytes);
            self.state = State::NoHeader { column: self.column };
        }
        Ok(())
    }

    fn end_header(&mut self) -> Result<(), Error> {
        self.state = match self.sides {
            [0, 0] if self.has_terminator() => {
                self.set_format(self.format.or(Some(Format::MINESWEEPER)));
                self.field.number = 0;
                match self.at_terminator {
                    AtTerminator::LookFurther => State::Terminated,
                    AtTerminator::Stop => State::Done { ignored_line: None },
                    AtTerminator::BeginNextFile => State::Header { numbers: 0 },
                }
            }
            [0, _] | [_, 0] => {
                return Err(fault::zero_side(self.in_header(), self.sides, self.format, self.fields > 0));
            }
            [rows, columns] => {
                self.field = Progress { number: self.field.number + 1, rows, columns: columns as usize, rows_read: 0 };
                self.fields += 1;
                self.row.truncate(0);
                State::Row
            }
        };
        self.header_text.clear();
        Ok(())
    }

    #[inline]
    fn read_cell(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let byte = bytes[0];
        if self.format.is_none() {
            // After dots, a digit is far more likely the next header than a cheese-bread cell.
            self.set_format(told_by(byte).filter(|format| self.dots.is_none() || format.empty == b'.'));
            if byte == b'.' && self.dots.is_none() {
                self.dots = Some((self.here(), 0));
            }
        }
        if self.row.len() > self.field.columns {
            self.row.truncate(0);
        }
        if !self.is_cell(byte) {
            return Err(fault::no_cell(self.in_row(self.column), bytes, self.format, self.field, self.row.len()));
        }
        if self.has_a_word_per_cell() && !self.after_blank {
            return Err(fault::joined_cells(self.in_row(self.column)));
        }
        if self.row.len() == self.field.columns {
            self.state = State::LongRow { column: self.column, cells: self.row.len() as u64 + 1 };
        } else {
            self.row.push(u64::from(self.format.is_some_and(|format| byte == format.marked)), 1);
        }
        Ok(())
    }

    /// A complete row gets its line end's 0, and stays until the next one begins.
    #[inline]
    fn end_row(&mut self) -> Result<bool, Error> {
        let cells = self.row.len();
        if cells == self.field.columns {
            self.row.push(0, 1);
            self.count_rows(1);
            return Ok(true);
        }
        if cells == 0 || cells > self.field.columns || self.has_a_word_per_cell() {
            return Ok(false);
        }
        Err(fault::row_length(self.in_row(self.column), self.field, cells as u64))
    }

    fn count_rows(&mut self, rows: u64) {
        self.field.rows_read += rows;
        if self.field.rows_read == self.field.rows {
            self.state = State::Header { numbers: 0 };
        }
    }

    #[inline]
    fn count_undecided(&mut self, bytes: usize) -> Result<(), Error> {
        if let (None, Some((first_dot, seen))) = (self.format, &mut self.dots) {
            *seen += bytes;
            if *seen > TELLING_BYTES {
                return Err(fault::only_dots(*first_dot));
            }
        }
        Ok(())
    }

    /// After an error, lets the fields of dots before it be answered if the text at hand allows.
    fn tell_format_by(&mut self, text: &[u8]) {
        self.format = self.format.or_else(|| told_by(text[memchr::memchr2(b'*', b'#', text)?]));
    }

    fn set_format(&mut self, format: Option<Format>) {
        if self.format != format {
            self.format = format;
            self.update_table();
        }
    }

    fn update_table(&mut self) {
        self.table = CellTable::new(self.format.filter(|_| !self.has_a_word_per_cell()), self.flattened.is_none());
    }

    fn is_cell(&self, byte: u8) -> bool {
        self.format.map_or(byte == b'.', |format| format.is_cell(byte))
    }

    fn has_terminator(&self) -> bool {
        self.format.is_none_or(|format| format.terminated)
    }

    fn has_a_word_per_cell(&self) -> bool {
        self.flattened.is_some() && self.format.is_some_and(|format| format.separator.is_some())
    }

    /// Keeps a character for a message, while there is room.
    fn quote(&mut self, bytes: &[u8]) {
        if self.header_text.len() < QUOTED_BYTES {
            self.header_text.extend(bytes.iter().copied());
        }
    }

    fn no_header(&self, column: u64) -> Error {
        let previous = (self.field.number > 0).then_some(self.field.number);
        fault::no_header(Position::new(self.line, column), &self.header_text, self.format, previous)
    }

    fn here(&self) -> Position {
        Position::new(self.line, self.column)
    }

    fn in_header(&self) -> Position {
        Position::new(self.line, self.header_column).in_field(self.field.number + 1)
    }

    fn in_row(&self, column: u64) -> Position {
        Position::new(self.line, column).in_field(self.field.number).in_row(self.field.rows_read + 1)
    }
}

/// The format that a cell other than a dot belongs to.
fn told_by(byte: u8) -> Option<Format> {
    let cell = if byte.is_ascii_digit() { b'1' } else { byte };
    Format::ALL.iter().copied().find(|format| format.marked == cell)
}
