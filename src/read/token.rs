//! Sorts characters into line ends, blanks and the rest.

use crate::format::{Format, WIDE_BLANKS};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    LineEnd,
    Blank,
    /// Any other character, or a byte that is not UTF-8.
    Text,
}

/// The first token and its length, or nothing if more bytes are needed to tell.
#[inline(always)]
pub fn first_token(text: &[u8], is_last: bool, classes: &Classes) -> Option<(Token, usize)> {
    match *text {
        [] => None,
        [b'\r', b'\n', ..] => Some((Token::LineEnd, 2)),
        [b'\r' | b'\n', ..] => Some((Token::LineEnd, 1)),
        [byte @ ..0x80, ..] => Some((
            if classes.is_blank(byte) {
                Token::Blank
            } else {
                Token::Text
            },
            1,
        )),
        _ => wide_token(text, is_last),
    }
}

fn wide_token(text: &[u8], is_last: bool) -> Option<(Token, usize)> {
    if let Some(len) = wide_blank(text) {
        return Some((Token::Blank, len));
    }
    let front = &text[..text.len().min(4)];
    let is_cut = || str::from_utf8(front).is_err_and(|error| error.error_len().is_none());
    match front.utf8_chunks().next()?.valid().chars().next() {
        Some(character) => Some((Token::Text, character.len_utf8())),
        None => (is_last || !is_cut()).then_some((Token::Text, 1)),
    }
}

/// The length of a blank that is not ASCII, found without decoding.
#[inline(always)]
fn wide_blank(text: &[u8]) -> Option<usize> {
    WIDE_BLANKS
        .into_iter()
        .find(|blank| text.starts_with(blank.as_bytes()))
        .map(str::len)
}

/// What each byte is in one format, so that cells and blanks are read without a branch for each.
pub struct Classes([u8; 256]);

/// What [`Classes::scan`] took.
pub struct Stretch {
    pub marks: u64,
    pub cells: usize,
    /// The cells that do not follow another directly.
    pub cells_apart: usize,
    pub bytes: usize,
    pub characters: usize,
    pub after_blank: bool,
}

/// What a stretch of cells may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Any,
    NoBlanks,
    CellsApart,
}

impl Classes {
    const MARK: u8 = 1;
    const CELL: u8 = 2;
    const BLANK: u8 = 4;
    const OTHER: u8 = 8;

    pub fn new(format: Format) -> Self {
        Self(std::array::from_fn(|byte| match byte as u8 {
            byte if byte == format.marked => Self::CELL | Self::MARK,
            byte if byte == format.empty => Self::CELL,
            byte if format.is_ascii_blank(byte) => Self::BLANK,
            _ => Self::OTHER,
        }))
    }

    #[inline(always)]
    pub fn is_blank(&self, byte: u8) -> bool {
        self.0[usize::from(byte)] == Self::BLANK
    }

    /// Takes up to `most` cells, which is at most 64, and the blanks before each.
    #[inline(always)]
    pub fn scan(&self, text: &[u8], most: usize, spacing: Spacing, after_blank: bool) -> Stretch {
        let stop = if spacing == Spacing::NoBlanks {
            Self::OTHER | Self::BLANK
        } else {
            Self::OTHER
        };
        let never_twice = if spacing == Spacing::CellsApart {
            Self::CELL
        } else {
            0
        };
        let (mut marks, mut cells, mut bytes, mut extra_bytes, mut cells_apart) = (0, 0, 0, 0, 0);
        let mut last = if after_blank { Self::BLANK } else { Self::CELL };
        while cells < most && bytes < text.len() {
            let class = self.0[usize::from(text[bytes])];
            if class & (stop | last & never_twice) == 0 {
                marks |= u64::from(class & Self::MARK) << cells;
                cells_apart += usize::from(class & !last & Self::CELL != 0);
                (cells, bytes, last) = (
                    cells + usize::from(class & Self::CELL != 0),
                    bytes + 1,
                    class,
                );
            } else if let Some(len) =
                wide_blank(&text[bytes..]).filter(|_| spacing != Spacing::NoBlanks)
            {
                (bytes, extra_bytes, last) = (bytes + len, extra_bytes + len - 1, Self::BLANK);
            } else {
                break;
            }
        }
        Stretch {
            marks,
            cells,
            cells_apart,
            bytes,
            characters: bytes - extra_bytes,
            after_blank: last == Self::BLANK,
        }
    }
}
