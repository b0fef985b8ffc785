//! Sorts characters into line ends, blanks and the rest.

use crate::format::{Format, is_blank};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    LineEnd,
    Blank,
    /// Any other character, or a byte that is not UTF-8.
    Text,
}

/// The first token and its length, or nothing if more bytes are needed to tell.
#[inline]
pub fn first_token(text: &[u8], is_last: bool) -> Option<(Token, usize)> {
    let sort = |character: char| (if is_blank(character) { Token::Blank } else { Token::Text }, character.len_utf8());
    match *text {
        [] => None,
        [b'\r', b'\n', ..] => Some((Token::LineEnd, 2)),
        [b'\r' | b'\n', ..] => Some((Token::LineEnd, 1)),
        [byte @ ..0x80, ..] => Some(sort(char::from(byte))),
        [0xc2, 0xa0, ..] => Some(sort('\u{a0}')),
        [0xef, 0xbb, 0xbf, ..] => Some(sort('\u{feff}')),
        _ => {
            let front = &text[..text.len().min(4)];
            let is_cut = || str::from_utf8(front).is_err_and(|error| error.error_len().is_none());
            match front.utf8_chunks().next()?.valid().chars().next() {
                Some(character) => Some(sort(character)),
                None => (is_last || !is_cut()).then_some((Token::Text, 1)),
            }
        }
    }
}

pub fn is_ascii_blank(byte: u8) -> bool {
    byte.is_ascii() && is_blank(char::from(byte))
}

/// Reads stretches of cells and ASCII blanks without a branch for each.
pub struct CellTable([u8; 256]);

impl CellTable {
    const MARK: u8 = 1;
    const CELL: u8 = 2;
    const STOP: u8 = 4;

    /// Until the format is known, no byte passes as a cell.
    pub fn new(format: Option<Format>, pass_blanks: bool) -> Self {
        Self(std::array::from_fn(|byte| match (byte as u8, format) {
            (byte, Some(format)) if byte == format.marked => Self::CELL | Self::MARK,
            (byte, Some(format)) if byte == format.empty => Self::CELL,
            (byte, _) if pass_blanks && is_ascii_blank(byte) => 0,
            _ => Self::STOP,
        }))
    }

    /// Takes up to 64 bytes. Returns their marks, the number of cells, and the bytes used.
    #[inline]
    pub fn scan(&self, text: &[u8]) -> (u64, usize, usize) {
        let (mut marks, mut cells) = (0, 0);
        for (at, &byte) in text.iter().enumerate() {
            let class = self.0[usize::from(byte)];
            if class == Self::STOP {
                return (marks, cells, at);
            }
            marks |= u64::from(class & Self::MARK) << cells;
            cells += usize::from(class / Self::CELL);
        }
        (marks, cells, text.len())
    }
}
