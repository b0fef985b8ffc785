//! Sorts characters into line ends, blanks and the rest.

use crate::text::format::{WIDE_BLANKS, is_blank};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    LineEnd,
    Blank,
    /// Any other character, or a byte that is not UTF-8.
    Text,
}

/// The first token and its length, or nothing if more bytes are needed to tell.
#[inline(always)]
pub fn first_token(text: &[u8], is_last: bool) -> Option<(Token, usize)> {
    let sort = |character: char| (if is_blank(character) { Token::Blank } else { Token::Text }, character.len_utf8());
    match *text {
        [] => None,
        [b'\r', b'\n', ..] => Some((Token::LineEnd, 2)),
        [b'\r' | b'\n', ..] => Some((Token::LineEnd, 1)),
        [byte @ ..0x80, ..] => Some(sort(char::from(byte))),
        _ => {
            if let Some(len) = wide_blank(text) {
                return Some((Token::Blank, len));
            }
            let front = &text[..text.len().min(4)];
            let is_cut = || str::from_utf8(front).is_err_and(|error| error.error_len().is_none());
            match front.utf8_chunks().next()?.valid().chars().next() {
                Some(character) => Some(sort(character)),
                None => (is_last || !is_cut()).then_some((Token::Text, 1)),
            }
        }
    }
}

/// The length of a blank that is not ASCII, found without decoding.
#[inline(always)]
fn wide_blank(text: &[u8]) -> Option<usize> {
    WIDE_BLANKS
        .into_iter()
        .find(|blank| text.starts_with(blank.encode_utf8(&mut [0; 4]).as_bytes()))
        .map(char::len_utf8)
}

pub fn is_ascii_blank(byte: u8) -> bool {
    byte.is_ascii() && is_blank(char::from(byte))
}

/// Reads stretches of cells and blanks without a branch for each.
pub struct CellTable {
    classes: [u8; 256],
    passes_blanks: bool,
    /// [`Self::CELL`] if a cell may not follow another directly.
    apart: u8,
}

/// What [`CellTable::scan`] took.
pub struct Stretch {
    pub marks: u64,
    pub cells: usize,
    pub bytes: usize,
    /// How many more bytes than characters.
    pub extra_bytes: usize,
    pub after_blank: bool,
}

impl CellTable {
    const BLANK: u8 = 0;
    const MARK: u8 = 1;
    const CELL: u8 = 2;
    const STOP: u8 = 4;

    pub fn new(marked: Option<u8>, empty: Option<u8>, words: Words) -> Self {
        let passes_blanks = words != Words::AreRows;
        let classes = std::array::from_fn(|byte| match byte as u8 {
            byte if Some(byte) == marked => Self::CELL | Self::MARK,
            byte if Some(byte) == empty => Self::CELL,
            byte if passes_blanks && is_ascii_blank(byte) => Self::BLANK,
            _ => Self::STOP,
        });
        Self { classes, passes_blanks, apart: if words == Words::AreCells { Self::CELL } else { 0 } }
    }

    /// Takes every cell and blank ahead, for a row of at most 64 cells. Returns the marks, the cells and
    /// the bytes.
    #[inline(always)]
    pub fn scan_row(&self, text: &[u8]) -> (u64, usize, usize) {
        let (mut marks, mut cells, mut bytes) = (0, 0, 0);
        while let Some(&byte) = text.get(bytes) {
            let class = self.classes[usize::from(byte)];
            if class < Self::STOP {
                marks |= u64::from(class & Self::MARK).wrapping_shl(cells as u32);
                (cells, bytes) = (cells + usize::from(class / Self::CELL), bytes + 1);
            } else if !byte.is_ascii()
                && self.passes_blanks
                && let Some(len) = wide_blank(&text[bytes..])
            {
                bytes += len;
            } else {
                break;
            }
        }
        (marks, cells, bytes)
    }

    /// Takes up to `most` cells, which is at most 64.
    #[inline(never)]
    pub fn scan(&self, text: &[u8], most: usize, after_blank: bool) -> Stretch {
        let (mut marks, mut cells, mut bytes, mut extra_bytes) = (0, 0, 0, 0);
        let mut last = if after_blank { Self::BLANK } else { Self::CELL };
        while cells < most && bytes < text.len() {
            let class = self.classes[usize::from(text[bytes])];
            if class & (Self::STOP | last & self.apart) == 0 {
                marks |= u64::from(class & Self::MARK) << cells;
                (cells, bytes, last) = (cells + usize::from(class / Self::CELL), bytes + 1, class);
            } else if self.passes_blanks
                && let Some(len) = wide_blank(&text[bytes..])
            {
                (bytes, extra_bytes, last) = (bytes + len, extra_bytes + len - 1, Self::BLANK);
            } else {
                break;
            }
        }
        Stretch { marks, cells, bytes, extra_bytes, after_blank: last == Self::BLANK }
    }
}

/// What the blanks among cells mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Words {
    /// Nothing: a row is a line.
    DoNotMatter,
    /// In an input flattened to one line, they part the rows.
    AreRows,
    /// Or they part the cells, if the format's clean layout does so.
    AreCells,
}
