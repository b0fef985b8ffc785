//! Sorts the characters of an input into line ends, blanks and the rest.

use super::Format;

/// The blanks that are not ASCII: two spaces, and the byte order mark of a file that was joined to another.
const WIDE_BLANKS: [&str; 3] = [WIDE_SPACES[0], WIDE_SPACES[1], BYTE_ORDER_MARK];

/// The no-break space of web pages, and the ideographic one of Chinese, Japanese and Korean keyboards.
pub const WIDE_SPACES: [&str; 2] = ["\u{a0}", "\u{3000}"];
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// LF, CRLF or a lone CR.
    LineEnd,
    /// A character that only pads the numbers of a header or the cells of a row.
    Blank,
    /// Any other character, or a byte that is not UTF-8.
    Text,
}

/// One character, or a CRLF.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub bytes: &'a [u8],
}

impl Token<'_> {
    /// The end of the input is a line end with no bytes.
    pub const END_OF_INPUT: Self = Self {
        kind: Kind::LineEnd,
        bytes: b"",
    };
}

/// Commas, semicolons and quotes come from spreadsheets, and form feeds and Ctrl-Z from files that
/// were joined.
#[inline(always)]
fn pads(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'"' | b'\x0c' | b'\x1a')
}

/// Whether a character is a blank in some format.
pub fn is_blank(character: &[u8]) -> bool {
    character.first().is_some_and(|&byte| pads(byte)) || wide_blank_len(character).is_some()
}

impl Format {
    /// Where a space is a cell, any other blank could be meant for one, and so none may vanish.
    #[inline(always)]
    pub(crate) fn has_blanks(self) -> bool {
        !self.is_cell(b' ')
    }

    /// A character that is named as a cell is no blank.
    #[inline(always)]
    pub(crate) fn is_ascii_blank(self, byte: u8) -> bool {
        pads(byte) && !self.is_cell(byte) && self.has_blanks()
    }

    /// The first token of a text, or nothing if more bytes are needed to tell. `is_last` says that no
    /// more will come.
    #[inline(always)]
    pub(crate) fn first_token(self, text: &[u8], is_last: bool) -> Option<Token<'_>> {
        let (kind, len) = match *text {
            [] => return None,
            [b'\r' | b'\n', ..] => (Kind::LineEnd, line_end_len(text)?),
            [byte, ..] if self.is_ascii_blank(byte) => (Kind::Blank, 1),
            [byte, ..] if byte.is_ascii() => (Kind::Text, 1),
            _ => match wide_blank_len(text) {
                Some(len) if self.has_blanks() => (Kind::Blank, len),
                _ => (Kind::Text, character_len(text, is_last)?),
            },
        };
        let bytes = &text[..len];
        Some(Token { kind, bytes })
    }

    /// All the tokens of a text.
    pub(crate) fn tokens(self, mut text: &[u8]) -> impl Iterator<Item = Token<'_>> {
        std::iter::from_fn(move || {
            let token = self.first_token(text, true)?;
            text = &text[token.bytes.len()..];
            Some(token)
        })
    }
}

/// The length of the blank that opens a text, if that is not ASCII.
fn wide_blank_len(text: &[u8]) -> Option<usize> {
    let opens_text = |blank: &&str| text.starts_with(blank.as_bytes());
    WIDE_BLANKS.into_iter().find(opens_text).map(str::len)
}

/// The length of the first character, or nothing if the rest of it is yet to come.
fn character_len(text: &[u8], is_last: bool) -> Option<usize> {
    let front = &text[..text.len().min(4)];
    let valid = front.utf8_chunks().next()?.valid();
    if let Some(character) = valid.chars().next() {
        return Some(character.len_utf8());
    }
    let is_cut_short = str::from_utf8(front).is_err_and(|error| error.error_len().is_none());
    if is_cut_short && !is_last {
        None
    } else {
        Some(1)
    }
}

/// The length of the line end that opens a text.
#[inline(always)]
pub fn line_end_len(text: &[u8]) -> Option<usize> {
    match text {
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

/// Where the first line of a text ends, before its line end.
#[inline(always)]
pub fn find_line_end(text: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', text)
}

/// The length of the first line with its line end, if it has one.
pub fn first_line_len(text: &[u8]) -> Option<usize> {
    let end = find_line_end(text)?;
    Some(end + line_end_len(&text[end..])?)
}
