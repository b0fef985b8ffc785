//! Regular ways to write rows.

use crate::format::Format;

/// The last bytes of a line, such as `\n`, `\r\n` or ` \n`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// Little-endian, and a mask of them.
    bytes: u32,
    mask: u32,
    pub len: usize,
}

impl Ending {
    pub const LONGEST: usize = 4;
    pub const LF: Self = Self {
        bytes: b'\n' as u32,
        mask: 0xff,
        len: 1,
    };

    /// The ending that the text opens with: a few blanks, and LF or CRLF.
    #[inline(always)]
    pub fn at(text: &[u8], format: Format) -> Option<Self> {
        if text.first() == Some(&b'\n') {
            return Some(Self::LF);
        }
        let text = &text[..text.len().min(Self::LONGEST)];
        let blanks = text
            .iter()
            .take_while(|&&byte| format.is_ascii_blank(byte))
            .count();
        let len = blanks
            + [&b"\n"[..], b"\r\n"]
                .into_iter()
                .find(|end| text[blanks..].starts_with(end))?
                .len();
        let bytes = text[..len]
            .iter()
            .rev()
            .fold(0, |bytes, &byte| bytes << 8 | u32::from(byte));
        Some(Self {
            bytes,
            mask: !0 >> (8 * (Self::LONGEST - len)),
            len,
        })
    }

    /// Whether a text of at least [`Self::LONGEST`] bytes opens with it.
    #[inline(always)]
    pub fn opens(self, text: &[u8]) -> bool {
        self.differences(text) == 0
    }

    #[inline(always)]
    pub fn differences(self, text: &[u8]) -> u32 {
        bytemuck::pod_read_unaligned::<u32>(&text[..Self::LONGEST]) & self.mask ^ self.bytes
    }

    #[inline(always)]
    pub fn first(self) -> u8 {
        self.bytes as u8
    }
}

/// A way to write rows that gives all those of one width the same length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub marked: u8,
    pub empty: u8,
    pub separator: Option<u8>,
    pub ending: Ending,
    /// Whether rows have bytes that their answers lack.
    pub is_padded: bool,
}

/// Compiles an expression once for each kind of layout, so that its loops hold only what that kind needs.
macro_rules! with_kind {
    ($layout:ident => $work:expr) => {{
        use $crate::format::layout::{Ending, Layout};
        match ($layout.separator, $layout.is_padded) {
            (None, false) => {
                let $layout = Layout {
                    separator: None,
                    ending: Ending::LF,
                    is_padded: false,
                    ..$layout
                };
                $work
            }
            (None, true) => {
                let $layout = Layout {
                    separator: None,
                    is_padded: true,
                    ..$layout
                };
                $work
            }
            (Some(blank), _) => {
                let $layout = Layout {
                    separator: Some(blank),
                    is_padded: true,
                    ..$layout
                };
                $work
            }
        }
    }};
}
pub(crate) use with_kind;

impl Layout {
    pub fn clean(format: Format) -> Self {
        let Format {
            marked,
            empty,
            separator,
            ..
        } = format;
        Self {
            marked,
            empty,
            separator,
            ending: Ending::LF,
            is_padded: separator.is_some(),
        }
    }

    /// The layout and the columns of the text's first line, judged by how it begins and ends.
    pub fn of_row(self, text: &[u8], format: Format) -> Option<(Self, usize)> {
        let line = &text[..memchr::memchr2(b'\n', b'\r', text)?];
        let len = line.iter().rposition(|&byte| format.is_cell(byte))? + 1;
        let ending = Ending::at(&text[len..], format)?;
        let separator = if len == 1 {
            self.separator
        } else {
            Some(line[1]).filter(|&byte| format.is_ascii_blank(byte))
        };
        let layout = Self {
            separator,
            ending,
            is_padded: separator.is_some() || ending.len > 1,
            ..self
        };
        Some((layout, len.div_ceil(layout.cell_len())))
    }

    /// Bytes from one cell to the next.
    #[inline(always)]
    pub fn cell_len(self) -> usize {
        1 + usize::from(self.separator.is_some())
    }

    /// Bytes from one row of text to the next.
    #[inline(always)]
    pub fn row_len(self, columns: usize) -> usize {
        columns * self.cell_len() + (self.ending.len + 1 - self.cell_len())
    }

    /// A row with no cell marked.
    pub fn unmarked_row(self, columns: usize) -> Vec<u8> {
        let mut row = self.separator.map_or_else(
            || vec![self.empty; columns],
            |blank| [self.empty, blank].repeat(columns),
        );
        row.truncate(self.row_len(columns) - self.ending.len);
        row.extend(&self.ending.bytes.to_le_bytes()[..self.ending.len]);
        row
    }
}
