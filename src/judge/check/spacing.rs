//! The space between two words of an output, and how it differs from what belongs there.

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// What a gap comes before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Title,
    Cells,
    /// A row in which a space is a cell, and so no part of the gap.
    RowWithSpaces,
    End,
}

/// A summary of a run of spaces and line ends, which may be of any length.
#[derive(Default)]
pub struct Gap {
    pub line_ends: u64,
    pub len: u64,
    first: u8,
    last: u8,
    has_cr: bool,
    has_crlf: bool,
}

impl Gap {
    pub fn push(&mut self, byte: u8) {
        self.first = if self.len == 0 { byte } else { self.first };
        self.has_cr |= byte == b'\r';
        self.has_crlf |= (self.last, byte) == (b'\r', b'\n');
        self.line_ends += u64::from(byte == b'\n');
        (self.last, self.len) = (byte, self.len + 1);
    }

    /// What is wrong with this gap, in a place for `expected`: nothing, a space, or line ends.
    pub fn fault(&self, expected: &[u8], next: Next) -> Option<Fault> {
        let is_last = next == Next::End;
        let wanted = expected.iter().filter(|&&byte| byte == b'\n').count() as u64;
        if (self.len, self.line_ends, self.first)
            == (
                expected.len() as u64,
                wanted,
                expected.first().copied().unwrap_or(0),
            )
        {
            return None;
        }
        let (lines_down, cause) = match (self.line_ends, wanted) {
            _ if self.has_crlf => (0, "CRLF, where lines end in LF alone"),
            _ if self.has_cr => (0, "a CR, where lines end in LF alone"),
            _ if expected == b" " && next == Next::Title => {
                (0, "a title has one space between its words")
            }
            _ if expected == b" " => (0, "a row has one space between its cells"),
            (1.., 1..) if self.first != b'\n' => (0, "a trailing space"),
            (found, _) if found > wanted && is_last => {
                (wanted, "an empty line too many, after the last field")
            }
            (found, _) if found > wanted => (wanted, "an empty line too many"),
            (0, 1..) if is_last => (0, "the last line end is missing"),
            (0, 1..) => (0, "a line end is missing"),
            (1, 2) => (1, "the empty line between two fields is missing"),
            _ if self.last != b'\n' && !is_last => (wanted, "a leading space"),
            _ => (wanted.min(1), "a space on a line that should be empty"),
        };
        Some(Fault { lines_down, cause })
    }
}

pub struct Fault {
    /// How far below the gap's start it shows.
    pub lines_down: u64,
    pub cause: &'static str,
}
