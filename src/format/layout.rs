//! Regular ways to write rows, in which all the rows of one width have the same length.

use crate::format::Format;
use crate::format::token::find_line_end;

/// The last bytes of a line, such as `\n`, `\r\n` or ` \n`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// The bytes in little-endian order, so that one comparison checks them all.
    bytes: u32,
    /// Ones in the bytes that are in use.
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
        let mut ending = Self {
            bytes: 0,
            mask: 0,
            len: 0,
        };
        let mut after_cr = false;
        for &byte in text.iter().take(Self::LONGEST) {
            ending.bytes |= u32::from(byte) << (8 * ending.len);
            ending.mask |= 0xff << (8 * ending.len);
            ending.len += 1;
            if byte == b'\n' {
                return Some(ending);
            }
            if after_cr || !(byte == b'\r' || format.is_ascii_blank(byte)) {
                return None;
            }
            after_cr = byte == b'\r';
        }
        None
    }

    /// Whether a text of at least [`Self::LONGEST`] bytes opens with it.
    #[inline(always)]
    pub fn opens(self, text: &[u8]) -> bool {
        self.differences(text) == 0
    }

    /// The bits in which the start of such a text differs from it.
    #[inline(always)]
    pub fn differences(self, text: &[u8]) -> u32 {
        let front: u32 = bytemuck::pod_read_unaligned(&text[..Self::LONGEST]);
        (front & self.mask) ^ self.bytes
    }

    /// Whether a text of at least 8 bytes opens with these three, and then with this ending.
    #[inline(always)]
    pub fn follows(self, [first, second, third]: [u8; 3], text: &[u8]) -> bool {
        let line =
            u64::from(u32::from_le_bytes([first, second, third, 0])) | u64::from(self.bytes) << 24;
        let mask = 0xff_ffff | u64::from(self.mask) << 24;
        let front: u64 = bytemuck::pod_read_unaligned(&text[..8]);
        front & mask == line
    }

    #[inline(always)]
    pub fn first(self) -> u8 {
        self.bytes as u8
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub marked: u8,
    pub empty: u8,
    /// The one blank between cells.
    pub spacer: Option<u8>,
    pub ending: Ending,
    /// Whether rows have bytes that their answers lack. It follows from the two above, and is kept so
    /// that [`with_kind`] can make it a constant.
    pub is_padded: bool,
}

/// Compiles an expression once for each kind of layout: not padded, padded only at the line end, and
/// with a spacer. Each copy restates what it knows as constants, so its loops hold only what it needs.
macro_rules! with_kind {
    ($layout:ident => $work:expr) => {{
        use $crate::format::layout::{Ending, Layout};
        match ($layout.spacer, $layout.is_padded) {
            (None, false) => {
                let $layout = Layout {
                    spacer: None,
                    ending: Ending::LF,
                    is_padded: false,
                    ..$layout
                };
                $work
            }
            (None, true) => {
                let $layout = Layout {
                    spacer: None,
                    is_padded: true,
                    ..$layout
                };
                $work
            }
            (Some(blank), _) => {
                let $layout = Layout {
                    spacer: Some(blank),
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
    fn new(format: Format, spacer: Option<u8>, ending: Ending) -> Self {
        Self {
            marked: format.marked,
            empty: format.empty,
            spacer,
            ending,
            is_padded: spacer.is_some() || ending.len > 1,
        }
    }

    pub fn clean(format: Format) -> Self {
        Self::new(format, format.spacer, Ending::LF)
    }

    /// Whether a header's digits can pass for cells, and cells for a header.
    #[inline(always)]
    pub fn has_digit_cell(self) -> bool {
        self.marked.is_ascii_digit() || self.empty.is_ascii_digit()
    }

    /// The layout of the text's first line, if its length fits a row of so many columns. Only how the
    /// line begins and ends is looked at, and the packer checks the rest.
    pub fn of_row(text: &[u8], columns: usize, format: Format) -> Option<Self> {
        let longest = 2 * columns + Ending::LONGEST;
        let text = &text[..text.len().min(longest)];
        let line = &text[..find_line_end(text)?];
        let last_cell = line.iter().rposition(|&byte| format.is_cell(byte))?;
        let ending = Ending::at(&text[last_cell + 1..], format)?;
        let spacer = match line {
            // A single cell does not show it.
            _ if columns == 1 => format.spacer,
            &[_, second, ..] if format.is_ascii_blank(second) => Some(second),
            _ => None,
        };
        let layout = Self::new(format, spacer, ending);
        let len = last_cell + 1 + ending.len;
        (layout.row_len(columns) == len).then_some(layout)
    }

    /// Whether a text has this layout's ending where a row of so many columns would have it.
    #[inline(always)]
    pub fn may_be_of_row(self, text: &[u8], columns: usize) -> bool {
        let ending_at = self.row_len(columns) - self.ending.len;
        let found = text.get(ending_at..ending_at + Ending::LONGEST);
        found.is_some_and(|found| self.ending.opens(found))
    }

    /// Bytes from one cell to the next.
    #[inline(always)]
    pub fn cell_len(self) -> usize {
        1 + usize::from(self.spacer.is_some())
    }

    /// Bytes from one row of text to the next.
    #[inline(always)]
    pub fn row_len(self, columns: usize) -> usize {
        // The last cell has the ending in place of a spacer.
        let more_for_last_cell = 1 + self.ending.len - self.cell_len();
        columns * self.cell_len() + more_for_last_cell
    }

    /// A row with no cell marked.
    pub fn unmarked_row(self, columns: usize) -> Vec<u8> {
        let mut row = vec![self.empty; self.row_len(columns)];
        let (cells, ending) = row.split_at_mut(self.row_len(columns) - self.ending.len);
        if let Some(spacer) = self.spacer {
            for place in cells.iter_mut().skip(1).step_by(2) {
                *place = spacer;
            }
        }
        ending.copy_from_slice(&self.ending.bytes.to_le_bytes()[..self.ending.len]);
        row
    }
}
