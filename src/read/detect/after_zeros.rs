//! An input that opens `0 0` is Minesweeper with no fields, or else a grid of digits with no header.

use crate::error::{Error, Position};
use crate::format::Format;
use crate::format::rules::Rules;
use crate::format::token::{Kind, Token};

pub struct AfterZeros {
    /// The line of the `0 0`, and whether it has ended.
    line: u64,
    has_line_ended: bool,
    /// Whether later lines may be looked at. In a joined file they are the next file's.
    may_look_further: bool,
    /// Whether the next line that is not blank has had a `0` or a `1`.
    has_bits: bool,
}

impl AfterZeros {
    pub fn new(line: u64, rules: &Rules) -> Self {
        Self {
            line,
            has_line_ended: false,
            may_look_further: !rules.is_concatenated && !rules.ignores_rest,
            has_bits: false,
        }
    }

    /// Returns the judge's format, once the input is known to be no grid.
    pub fn look(&mut self, token: Token<'_>) -> Result<Option<Format>, Error> {
        if self.has_line_ended {
            self.look_on_later_line(token)
        } else {
            self.look_on_own_line(token)
        }
    }

    /// Decides with no more to go on.
    pub fn decide(&self) -> Result<Format, Error> {
        if self.has_bits {
            return Err(self.looks_like_a_grid());
        }
        Ok(Format::MINESWEEPER)
    }

    fn look_on_own_line(&mut self, token: Token<'_>) -> Result<Option<Format>, Error> {
        match token.kind {
            Kind::Text if token.bytes[0].is_ascii_digit() => return Err(self.looks_like_a_grid()),
            Kind::LineEnd if !self.may_look_further => return Ok(Some(Format::MINESWEEPER)),
            Kind::LineEnd => self.has_line_ended = true,
            Kind::Text | Kind::Blank => {}
        }
        Ok(None)
    }

    fn look_on_later_line(&mut self, token: Token<'_>) -> Result<Option<Format>, Error> {
        match token.kind {
            Kind::Text if matches!(token.bytes, b"0" | b"1") => self.has_bits = true,
            Kind::Text => return Ok(Some(Format::MINESWEEPER)),
            Kind::LineEnd if self.has_bits => return Err(self.looks_like_a_grid()),
            Kind::LineEnd | Kind::Blank => {}
        }
        Ok(None)
    }

    fn looks_like_a_grid(&self) -> Error {
        let message = "'0 0' would end the input before any field, but digits follow";
        Error::input(Position::new(self.line, 1), message).or_bare()
    }
}
