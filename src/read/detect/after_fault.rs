//! The probe has met a fault, but the format is still needed: to answer whole fields of dots before
//! the fault, or to list the faults after it. With no probe to say where cells belong, any mark or `0 0`
//! that follows must tell it.

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Rules;
use crate::format::token::{Kind, Token};

pub struct AfterFault {
    fault: Error,
    has_dots: bool,
    /// The first bytes of the last four tokens that were not blanks, with LF for any line end.
    recent: [u8; 4],
}

impl AfterFault {
    pub fn new(fault: Error, has_dots: bool) -> Self {
        Self {
            fault,
            has_dots,
            recent: [b'\n'; 4],
        }
    }

    /// Returns the judge's format, once it shows.
    pub fn look(&mut self, token: Token<'_>) -> Option<Format> {
        let byte = match token.kind {
            Kind::Blank => return None,
            Kind::LineEnd => b'\n',
            Kind::Text => token.bytes[0],
        };
        self.recent.rotate_left(1);
        self.recent[3] = byte;
        self.has_dots |= byte == b'.';
        match self.recent {
            [b'\n', b'0', b'0', b'\n'] if self.has_dots => Some(Format::MINESWEEPER),
            // The `#` of a pasted `Field #1:` is no cell.
            [.., before, _] if before.is_ascii_alphabetic() => None,
            [.., b'*'] => Some(Format::MINESWEEPER),
            [.., b'#'] => Some(Format::ADJACENT_COUNT),
            _ => None,
        }
    }

    /// Decides with no more to go on. To list all the faults, any format is better than none.
    pub fn decide(self, rules: &Rules) -> Result<Format, Error> {
        if !rules.reports_all {
            Err(self.fault)
        } else if self.has_dots {
            Ok(Format::MINESWEEPER)
        } else {
            Ok(Format::CHEESE_BREAD)
        }
    }
}
