//! The careful reader: takes every tolerated spelling, and finds the first error.
//!
//! It can stop after any character, and keeps no text, so a line may be of any length.

mod bare;
mod fault;
mod header;
mod recover;
mod rows;
mod short;
mod strict;

use super::batch::Batch;
use super::bookmark::Progress;
use super::token::{Classes, Token, first_token};
use crate::error::{Error, Position};
use crate::format::Format;
use crate::format::rules::Rules;
use crate::kernel::bits::Bits;
use header::HeaderSoFar;
use recover::Recovery;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Before or in a header or a row.
    Reading,
    /// In a line that is no header, gathering enough of it to quote.
    NoHeader {
        column: u64,
    },
    /// In a row that is too long, counting its cells.
    LongRow {
        column: u64,
        cells: u64,
    },
    /// After a fault, looking for a header to go on from.
    Skipping,
    /// After the final `0 0`.
    Terminated,
    Done {
        ignored_line: Option<u64>,
    },
}

pub struct CarefulReader {
    pub rules: Rules,
    pub progress: Progress,
    pub classes: Classes,
    state: State,
    /// Whether the whole input is on one line.
    is_flattened: bool,
    /// Of the next character.
    column: u64,
    after_cr: bool,
    after_blank: bool,
    last_text_line: u64,
    header: HeaderSoFar,
    /// The cells of the row so far.
    row: Bits,
    /// How many of them do not follow another directly.
    cells_apart: usize,
    /// The first line with no cells after a row of a bare input.
    gap: Option<u64>,
    recovery: Recovery,
}

impl CarefulReader {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            progress: Progress::default(),
            classes: Classes::new(rules.format),
            state: State::Reading,
            is_flattened: false,
            column: 1,
            after_cr: false,
            after_blank: true,
            last_text_line: 1,
            header: HeaderSoFar::default(),
            row: Bits::default(),
            cells_apart: 0,
            gap: None,
            recovery: Recovery::default(),
        }
    }

    pub fn set_format(&mut self, format: Format) {
        self.rules.format = format;
        self.classes = Classes::new(format);
    }

    pub fn is_done(&self) -> bool {
        matches!(self.state, State::Done { .. })
    }

    pub fn ignored_line(&self) -> Option<u64> {
        if let State::Done { ignored_line } = self.state {
            ignored_line
        } else {
            None
        }
    }

    pub fn is_flattened(&self) -> bool {
        self.is_flattened
    }

    /// Whether a header or a row could begin here, and the quick reader may take over.
    pub fn is_at_line_start(&self) -> bool {
        let is_plain = !self.is_flattened && self.gap.is_none() && !self.is_learning_width();
        self.column == 1 && !self.after_cr && self.state == State::Reading && is_plain
    }

    /// Takes note that the quick reader took some lines. It never ends on an empty one.
    pub fn follow_quick_reader(&mut self) {
        self.last_text_line = self.progress.lines;
    }

    /// The place of the next character.
    pub fn here(&self) -> Position {
        Position::new(self.line(), self.column)
    }

    /// Reads to the first line end past `at_least` bytes, or as far as the text goes. Returns the
    /// bytes used.
    pub fn read(
        &mut self,
        text: &[u8],
        at_least: usize,
        is_last: bool,
        batch: &mut Batch,
    ) -> Result<usize, Error> {
        if !text.is_empty() && std::mem::take(&mut self.after_cr) && text[0] == b'\n' {
            if at_least == 0 {
                return Ok(1);
            }
            return Ok(1 + self.read(&text[1..], at_least, is_last, batch)?);
        }
        let mut at = 0;
        while !self.is_done() {
            if self.state == State::Reading
                && self.progress.is_in_field()
                && !self.rules.is_strict
                && self.gap.is_none()
            {
                at += self.read_cells(&text[at..]);
            }
            let Some((token, mut len)) = first_token(&text[at..], is_last, &self.classes) else {
                break;
            };
            self.read_token(token, &text[at..at + len], batch)
                .or_else(|error| self.recover(error, token, batch))?;
            self.column += 1;
            self.after_blank = token != Token::Text;
            if token == Token::Blank && !self.header.is_quoting() && !self.rules.is_strict {
                let more = text[at + len..]
                    .iter()
                    .take_while(|&&byte| self.classes.is_blank(byte))
                    .count();
                (len, self.column) = (len + more, self.column + more as u64);
            }
            at += len;
            if token == Token::LineEnd {
                (self.progress.lines, self.column) = (self.progress.lines + 1, 1);
                self.recovery.forget_line();
                self.after_cr = at == text.len() && text[at - 1] == b'\r';
            }
            if token == Token::LineEnd && at > at_least {
                break;
            }
            if token == Token::LineEnd || token == Token::Blank && self.is_flattened {
                at += self.read_short_lines(&text[at..], at_least.saturating_sub(at), batch);
                if self.column == 1 && at > at_least {
                    break;
                }
            }
        }
        Ok(at)
    }

    /// Ends the last line, and checks that the input may end here.
    pub fn finish(&mut self, batch: &mut Batch) -> Result<(), Error> {
        self.read_token(Token::LineEnd, b"", batch)
            .or_else(|error| self.recover(error, Token::LineEnd, batch))?;
        if self.is_done() {
            return Ok(());
        }
        if self.progress.is_in_field() && self.rules.format.is_bare() {
            self.progress.end_field(batch);
        } else if self.progress.is_in_field() {
            let position = self
                .progress
                .in_field(Position::new(self.last_text_line, 1));
            return Err(fault::ends_in_field(position, self.progress.field));
        }
        self.state = State::Done {
            ignored_line: self.ignored_line(),
        };
        Ok(())
    }

    /// The end of the input is a line end with no bytes.
    #[inline(always)]
    fn read_token(&mut self, token: Token, bytes: &[u8], batch: &mut Batch) -> Result<(), Error> {
        if self.rules.is_strict {
            self.recovery.remember(bytes);
            self.check_clean(bytes)?;
        }
        if token == Token::Text {
            if self.is_past_flattened_line() && self.state != State::Terminated {
                return Err(fault::after_flattened(self.here(), self.last_text_line));
            }
            self.last_text_line = self.line();
        }
        let ends_word = token == Token::LineEnd || token == Token::Blank && self.is_flattened;
        match self.state {
            State::Reading if self.rules.format.is_bare() => {
                return self.read_bare(token, bytes, batch);
            }
            State::Reading if !self.progress.is_in_field() => {
                return self.read_header(token, bytes, batch);
            }
            State::Reading if token == Token::Text => return self.read_cell(bytes),
            State::Reading if ends_word => return self.end_row(batch),
            State::NoHeader { column } => return self.read_no_header(column, token, bytes),
            State::LongRow { column, cells } => {
                return self.read_long_row(column, cells, token, ends_word, bytes);
            }
            State::Skipping if token == Token::LineEnd => return self.end_skipped_line(batch),
            State::Terminated if token == Token::Text => {
                self.state = State::Done {
                    ignored_line: Some(self.line()),
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn is_past_flattened_line(&self) -> bool {
        self.is_flattened && self.line() != self.last_text_line
    }

    fn line_start(&self) -> Position {
        Position::new(self.line(), 1)
    }

    fn line(&self) -> u64 {
        self.progress.lines + 1
    }
}
