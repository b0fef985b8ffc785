//! The careful reader: takes every tolerated spelling, and finds the first error.
//!
//! It can stop after any character, and keeps no text, so a line may be of any length.

mod fault;
mod header;
mod rows;
mod short;
mod telling;

use super::Progress;
use super::bander::Bander;
use super::batch::Batch;
use super::token::{CellTable, Token, Words, first_token, is_ascii_blank};
use crate::error::{Error, Position};
use crate::kernel::bits::Bits;
use crate::text::format::Format;
use header::Header;
use telling::LineSoFar;
pub use telling::TELLING_BYTES;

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
    /// Before or in a header.
    Header,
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
    /// After an error that is held back until the format shows.
    Telling(LineSoFar),
    /// After the final `0 0`.
    Terminated,
    Done {
        ignored_line: Option<u64>,
    },
}

pub struct CarefulReader {
    format: Option<Format>,
    at_terminator: AtTerminator,
    words: Words,
    table: CellTable,
    state: State,
    /// The place of the next character.
    line: u64,
    column: u64,
    after_cr: bool,
    after_blank: bool,
    last_text_line: u64,
    /// While the format is unknown: the first dot, and the bytes since.
    dots: Option<(Position, usize)>,
    held_error: Option<Error>,
    header: Header,
    field: Progress,
    fields: u64,
    /// The cells of the row so far.
    row: Bits,
}

impl CarefulReader {
    pub fn new(format: Option<Format>, at_terminator: AtTerminator) -> Self {
        Self {
            format,
            at_terminator,
            words: Words::DoNotMatter,
            table: CellTable::new(
                format.map(|format| format.marked),
                format.map(|format| format.empty),
                Words::DoNotMatter,
            ),
            state: State::Header,
            line: 1,
            column: 1,
            after_cr: false,
            after_blank: true,
            last_text_line: 1,
            dots: None,
            held_error: None,
            header: Header::default(),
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
        self.column == 1 && !self.after_cr && !self.is_flattened() && matches!(self.state, State::Header | State::Row)
    }

    /// The field whose rows are being read.
    pub fn open_field(&self) -> Option<Progress> {
        matches!(self.state, State::Row).then_some(self.field)
    }

    /// Moves past whole fields that the quick reader took.
    pub fn skip_fields(&mut self, fields: u64, rows: u64) {
        self.fields += fields;
        self.field.number += fields;
        self.skip_lines(fields + rows);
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

    /// Reads to the first line end past `at_least` bytes, or as far as the text goes. Returns the
    /// bytes used.
    pub fn read(
        &mut self,
        text: &[u8],
        at_least: usize,
        is_last: bool,
        bander: &mut Bander,
        batch: &mut Batch,
    ) -> Result<usize, Error> {
        let mut at = 0;
        if !text.is_empty() && std::mem::take(&mut self.after_cr) && text[0] == b'\n' {
            return self.count_undecided(1).map(|()| 1);
        }
        while !self.is_done() {
            if at < at_least && self.after_blank {
                at += self.read_short_lines(&text[at..], at_least - at, bander, batch);
            }
            if matches!(self.state, State::Row) {
                at += self.read_cells(&text[at..])?;
            }
            let Some((token, mut len)) = first_token(&text[at..], is_last) else { break };
            if let Err(error) = self.read_token(token, &text[at..at + len], bander, batch) {
                self.hold_back(error, token)?;
            }
            self.column += 1;
            self.after_blank = token != Token::Text;
            if token == Token::Blank && !self.header.is_quoting() {
                let more = text[at + len..].iter().take_while(|&&byte| is_ascii_blank(byte)).count();
                (len, self.column) = (len + more, self.column + more as u64);
            }
            self.count_undecided(len)?;
            at += len;
            if token == Token::LineEnd {
                (self.line, self.column) = (self.line + 1, 1);
                self.after_cr = at == text.len() && text[at - 1] == b'\r';
                if at > at_least {
                    break;
                }
            }
        }
        Ok(at)
    }

    /// Ends the last line, and checks that the input may end here.
    pub fn finish(&mut self, bander: &mut Bander, batch: &mut Batch) -> Result<(), Error> {
        self.read_token(Token::LineEnd, b"", bander, batch)?;
        self.held_error.take().map_or(Ok(()), Err)?;
        if let Some(field) = self.open_field() {
            return Err(fault::ends_in_field(Position::new(self.last_text_line, 1), field));
        }
        if let (None, Some((first_dot, _))) = (self.format, self.dots) {
            return Err(fault::only_dots(first_dot));
        }
        self.state = State::Done { ignored_line: self.ignored_line() };
        Ok(())
    }

    #[inline(always)]
    fn read_token(&mut self, token: Token, bytes: &[u8], bander: &mut Bander, batch: &mut Batch) -> Result<(), Error> {
        if token == Token::Text {
            if self.is_past_flattened_line() && !matches!(self.state, State::Terminated | State::Telling(_)) {
                return Err(fault::after_flattened(self.here(), self.last_text_line));
            }
            self.last_text_line = self.line;
        }
        let ends_word = token == Token::LineEnd || token == Token::Blank && self.is_flattened();
        match self.state {
            State::Row if token == Token::Text => return self.read_cell(bytes),
            State::Row if ends_word => return self.end_row(bander, batch),
            State::Header => return self.read_header(token, bytes),
            State::NoHeader { column } => return self.read_no_header(column, token, bytes),
            State::LongRow { column, cells } => return self.read_long_row(column, cells, token, ends_word, bytes),
            State::Telling(line) => return self.look_for_format(line, token, bytes),
            State::Terminated if token == Token::Text => self.state = State::Done { ignored_line: Some(self.line) },
            _ => {}
        }
        Ok(())
    }

    /// Follows a change in what is known of the format, or in whether the input is flattened.
    fn update_table(&mut self, is_flattened: bool) {
        self.words = match self.format.and_then(|format| format.separator) {
            _ if !is_flattened => Words::DoNotMatter,
            None => Words::AreRows,
            Some(_) => Words::AreCells,
        };
        let empty = self.format.map(|format| format.empty).or(self.dots.map(|_| b'.'));
        self.table = CellTable::new(self.format.map(|format| format.marked), empty, self.words);
    }

    fn is_cell(&self, byte: u8) -> bool {
        self.format.map_or(byte == b'.', |format| format.is_cell(byte))
    }

    pub fn is_flattened(&self) -> bool {
        self.words != Words::DoNotMatter
    }

    fn is_past_flattened_line(&self) -> bool {
        self.is_flattened() && self.line != self.last_text_line
    }

    fn here(&self) -> Position {
        Position::new(self.line, self.column)
    }
}
