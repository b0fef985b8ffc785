//! The white space between two words of an output, and how it differs from what belongs there.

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

/// What belongs between two words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RightGap {
    /// No gap belongs before the first word.
    Nothing,
    Space,
    LineEnd,
    EmptyLine,
}

impl RightGap {
    pub fn text(self) -> &'static [u8] {
        match self {
            Self::Nothing => b"",
            Self::Space => b" ",
            Self::LineEnd => b"\n",
            Self::EmptyLine => b"\n\n",
        }
    }

    pub fn line_ends(self) -> u64 {
        match self {
            Self::Nothing | Self::Space => 0,
            Self::LineEnd => 1,
            Self::EmptyLine => 2,
        }
    }
}

/// A summary of the white space that an output has, which may be of any length.
#[derive(Default)]
pub struct Gap {
    /// The line on which it starts.
    line: u64,
    pub line_ends: u64,
    pub len: u64,
    first: Option<u8>,
    last: Option<u8>,
    has_cr: bool,
    has_crlf: bool,
}

pub struct Fault {
    /// The line on which it shows.
    pub line: u64,
    /// Whether that is the line of the word before the gap.
    pub is_beside_last_word: bool,
    pub cause: &'static str,
}

impl Gap {
    pub fn on_line(line: u64) -> Self {
        Self {
            line,
            ..Self::default()
        }
    }

    pub fn push(&mut self, byte: u8) {
        if byte == b'\r' {
            self.has_cr = true;
        }
        if byte == b'\n' {
            self.has_crlf |= self.last == Some(b'\r');
            self.line_ends += 1;
        }
        self.first.get_or_insert(byte);
        self.last = Some(byte);
        self.len += 1;
    }

    /// Says what is wrong with this gap, if anything.
    pub fn fault(&self, right: RightGap, next: Next) -> Option<Fault> {
        if self.is(right) {
            return None;
        }
        let (lines_down, cause) = self.explain(right, next);
        Some(Fault {
            line: self.line + lines_down,
            is_beside_last_word: lines_down == 0 && right != RightGap::Nothing,
            cause,
        })
    }

    fn is(&self, right: RightGap) -> bool {
        self.len == right.text().len() as u64
            && self.line_ends == right.line_ends()
            && self.first == right.text().first().copied()
    }

    /// Returns how many lines below its start a wrong gap shows, and what is wrong with it.
    fn explain(&self, right: RightGap, next: Next) -> (u64, &'static str) {
        if self.has_crlf {
            return (0, "CRLF, where lines end in LF alone");
        }
        if self.has_cr {
            return (0, "a CR, where lines end in LF alone");
        }
        if right == RightGap::Space {
            return match next {
                Next::Title => (0, "a title has one space between its words"),
                _ => (0, "a row has one space between its cells"),
            };
        }
        let found = self.line_ends;
        let wanted = right.line_ends();
        let is_last = next == Next::End;
        if found > 0 && wanted > 0 && self.first != Some(b'\n') {
            (0, "a trailing space")
        } else if found > wanted && is_last {
            (wanted, "an empty line too many, after the last field")
        } else if found > wanted {
            (wanted, "an empty line too many")
        } else if found == 0 && wanted > 0 && is_last {
            (0, "the last line end is missing")
        } else if found == 0 && wanted > 0 {
            (0, "a line end is missing")
        } else if found < wanted {
            (1, "the empty line between two fields is missing")
        } else if self.last != Some(b'\n') && !is_last {
            (wanted, "a leading space")
        } else {
            (wanted.min(1), "a space on a line that should be empty")
        }
    }
}
