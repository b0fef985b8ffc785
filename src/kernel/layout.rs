//! Regular ways to write rows, and the template that rows are checked against.

use super::cycle::Cycle;
use super::pack::PAIR;
use crate::format::Format;

/// The last bytes of a line, such as `\n`, `\r\n` or ` \n`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// Little-endian, and a mask of them.
    pub bytes: u32,
    pub mask: u32,
    pub len: usize,
}

impl Ending {
    pub const LONGEST: usize = 4;
    pub const LF: Self = Self { bytes: b'\n' as u32, mask: 0xff, len: 1 };

    /// Takes one to [`Self::LONGEST`] bytes.
    pub fn new(ending: &[u8]) -> Self {
        let bytes = ending.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u32::from(byte));
        Self { bytes, mask: !0 >> (8 * (Self::LONGEST - ending.len())), len: ending.len() }
    }

    #[inline(always)]
    pub fn opens(self, text: [u8; Self::LONGEST]) -> bool {
        u32::from_le_bytes(text) & self.mask == self.bytes
    }
}

/// A way to write rows that gives all those of one width the same length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub marked: u8,
    pub empty: u8,
    pub separator: Option<u8>,
    pub ending: Ending,
}

impl Layout {
    pub fn clean(format: Format) -> Self {
        Self { marked: format.marked, empty: format.empty, separator: format.separator, ending: Ending::LF }
    }

    /// Bytes from one row to the next.
    #[inline(always)]
    pub fn pitch(self, columns: usize) -> usize {
        let gaps = usize::from(self.separator.is_some());
        (columns << gaps) + (self.ending.len - gaps)
    }

    /// Whether rows have bytes that their answers lack.
    #[inline(always)]
    pub fn has_padding(self) -> bool {
        self.separator.is_some() || self.ending.len > 1
    }

    #[inline(always)]
    pub fn without_padding(self) -> Self {
        Self { separator: None, ending: Ending::LF, ..self }
    }

    pub fn template(self, columns: usize) -> Template {
        let pitch = self.pitch(columns);
        let ending = pitch - self.ending.len;
        let separators = (1..ending).step_by(2).take(self.separator.map_or(0, |_| columns));
        let mut row = vec![self.empty; pitch];
        separators.clone().for_each(|at| row[at] = self.separator.unwrap_or_default());
        row[ending..].copy_from_slice(&self.ending.bytes.to_le_bytes()[..self.ending.len]);
        let padding = Cycle::columns(pitch, separators.chain(ending..pitch - 1));
        Template { unmarked: Cycle::new(row), padding }
    }
}

/// What rows of one width and layout look like with no cell marked.
#[derive(Default)]
pub struct Template {
    pub unmarked: Cycle<PAIR>,
    /// The bytes that have no place in the answer: all but the cells and the last of each row.
    pub padding: Cycle<{ PAIR / 8 }>,
}
