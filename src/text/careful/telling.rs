//! The careful reader while the input has shown only dots, which two formats share.

use super::{CarefulReader, State, fault};
use crate::error::Error;
use crate::text::format::Format;
use crate::text::token::Token;

/// How far past the first dot the format must show.
pub const TELLING_BYTES: usize = 1 << 20;

/// The format that a cell other than a dot belongs to.
pub fn told_by(byte: u8) -> Option<Format> {
    let cell = if byte.is_ascii_digit() { b'1' } else { byte };
    Format::ALL.iter().copied().find(|format| format.marked == cell)
}

/// What a line holds, blanks aside. Only a row or `0 0` can tell the format.
#[derive(Clone, Copy)]
pub enum LineSoFar {
    Dots,
    Zero,
    TwoZeros,
    Other,
}

impl CarefulReader {
    /// Learns what it can of the format from a character that stands where a cell belongs.
    pub(super) fn learn_from(&mut self, byte: u8) {
        let is_another_dot = byte == b'.' && self.dots.is_some();
        if self.format.is_none() && !is_another_dot {
            // After dots, a digit is far more likely the next header than a cheese-bread cell.
            self.format = told_by(byte).filter(|format| self.dots.is_none() || format.empty == b'.');
            self.dots = self.dots.or((byte == b'.').then(|| (self.here(), 0)));
            self.update_table(self.is_flattened());
        }
    }

    #[inline(always)]
    pub(super) fn count_undecided(&mut self, bytes: usize) -> Result<(), Error> {
        if let (None, Some((first_dot, seen))) = (&self.format, &mut self.dots) {
            *seen += bytes;
            if *seen > TELLING_BYTES {
                return Err(self.held_error.take().unwrap_or_else(|| fault::only_dots(*first_dot)));
            }
        }
        Ok(())
    }

    /// Returns the error, unless whole fields before it still wait for the format to be answered.
    #[cold]
    pub(super) fn hold_back(&mut self, error: Error, token: Token) -> Result<(), Error> {
        let in_field = matches!(self.state, State::Row | State::LongRow { .. });
        if self.format.is_some() || self.fields <= u64::from(in_field) {
            return Err(error);
        }
        self.state =
            State::Telling(if in_field || token == Token::LineEnd { LineSoFar::Dots } else { LineSoFar::Other });
        self.held_error = Some(error);
        Ok(())
    }

    #[cold]
    pub(super) fn look_for_format(&mut self, line: LineSoFar, token: Token, bytes: &[u8]) -> Result<(), Error> {
        self.format = match (line, token, bytes) {
            (LineSoFar::Dots, _, &[mark @ (b'*' | b'#')]) => told_by(mark),
            (LineSoFar::TwoZeros, Token::LineEnd, _) => Some(Format::MINESWEEPER),
            _ => None,
        };
        self.state = State::Telling(match (line, token, bytes) {
            (LineSoFar::Other, Token::Blank, _) if self.is_flattened() => LineSoFar::Dots,
            (_, Token::Blank, _) => line,
            (_, Token::LineEnd, _) | (LineSoFar::Dots, _, b".") => LineSoFar::Dots,
            (LineSoFar::Dots, _, b"0") => LineSoFar::Zero,
            (LineSoFar::Zero, _, b"0") => LineSoFar::TwoZeros,
            _ => LineSoFar::Other,
        });
        self.held_error.take_if(|_| self.format.is_some()).map_or(Ok(()), Err)
    }
}
