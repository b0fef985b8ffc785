//! What one line of the opening looks like.

use crate::format::token::Kind;
use crate::format::{Format, header};

pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    text: &'a [u8],
    /// The first byte of each character that is no blank.
    pub characters: Vec<u8>,
    /// It says which characters are blanks.
    format: Format,
}

impl<'a> Line<'a> {
    pub fn unless_blank(number: u64, text: &'a [u8], format: Format) -> Option<Self> {
        let tokens = format.tokens(text).filter(|token| token.kind == Kind::Text);
        let characters: Vec<u8> = tokens.map(|token| token.bytes[0]).collect();
        if characters.is_empty() {
            return None;
        }
        Some(Self {
            number,
            text,
            characters,
            format,
        })
    }

    pub fn is_row_of(&self, format: Format) -> bool {
        self.characters.iter().all(|&byte| format.is_cell(byte))
    }

    pub fn is_header(&self) -> bool {
        header::numbers_of(self.text, self.format).is_some()
    }

    pub fn is_bits(&self) -> bool {
        self.is_row_of(Format::CHEESE_BREAD)
    }

    /// Whether the start of a line leaves [`Self::is_bits`] possible. A byte past ASCII may begin a blank.
    pub fn may_be_bits(&self) -> bool {
        let may_fit = |byte: &u8| matches!(byte, b'0' | b'1') || !byte.is_ascii();
        self.characters.iter().all(may_fit)
    }

    /// Whether it is numbers, and one of them has a decimal point between digits.
    pub fn has_decimals(&self) -> bool {
        let is_numeric = |byte: &u8| byte.is_ascii_digit() || b".eE+-".contains(byte);
        let is_point = |three: &[u8]| matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9']);
        let has_one_point = |word: &[u8]| word.iter().filter(|&&byte| byte == b'.').count() <= 1;
        self.characters.iter().all(is_numeric)
            && self.text.windows(3).any(is_point)
            && self.words().all(has_one_point)
    }

    /// Whether it is one or two numbers and no words, as `5`, `3 4` and `3x4` are.
    pub fn may_give_sides(&self) -> bool {
        let fits = |byte: &u8| byte.is_ascii_digit() || *byte == b'x';
        let numbers = self.text.split(|byte| !byte.is_ascii_digit());
        let count = numbers.filter(|number| !number.is_empty()).count();
        self.characters[0].is_ascii_digit() && self.characters.iter().all(fits) && count <= 2
    }

    /// Whether it opens `0,1,2`, as the column names that pandas gives a table do.
    pub fn counts_columns(&self) -> bool {
        self.characters.starts_with(b"012")
    }

    pub fn is_code_fence(&self) -> bool {
        self.characters.starts_with(b"```")
    }

    /// Whether it has letters, and too many kinds of character to be a row in any cells.
    pub fn is_prose(&self) -> bool {
        self.characters.iter().any(u8::is_ascii_alphabetic) && kinds(&self.characters).len() > 2
    }

    fn words(&self) -> impl Iterator<Item = &[u8]> {
        self.text.split(|&byte| self.format.is_ascii_blank(byte))
    }
}

/// Each character once.
pub fn kinds(characters: &[u8]) -> Vec<u8> {
    let mut kinds = characters.to_vec();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}
