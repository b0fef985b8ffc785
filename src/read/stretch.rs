//! Takes the cells ahead in a row, in any spacing. The parser then sees only the characters that may end
//! the row or break a rule, and the quick reader finds where a fused row ends.

use crate::format::Format;

/// Where blanks may stand in a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Anywhere,
    /// A blank ends the row.
    Nowhere,
    /// Every cell must come after one.
    BetweenCells,
}

/// Cells, and the ASCII blanks among them.
pub struct Stretch {
    pub marks: u64,
    pub cells: usize,
    pub bytes: usize,
    pub ends_in_blank: bool,
}

impl Stretch {
    /// Takes up to `most` cells, which is at most 64, and the blanks before each.
    #[inline(always)]
    pub fn at(
        text: &[u8],
        most: usize,
        spacing: Spacing,
        after_blank: bool,
        format: Format,
    ) -> Self {
        let mut stretch = Self {
            marks: 0,
            cells: 0,
            bytes: 0,
            ends_in_blank: after_blank,
        };
        while stretch.cells < most
            && let Some(&byte) = text.get(stretch.bytes)
        {
            let may_be_cell = spacing != Spacing::BetweenCells || stretch.ends_in_blank;
            if format.is_cell(byte) && may_be_cell {
                stretch.marks |= u64::from(byte == format.marked) << stretch.cells;
                stretch.cells += 1;
                stretch.ends_in_blank = false;
            } else if format.is_ascii_blank(byte) && spacing != Spacing::Nowhere {
                stretch.ends_in_blank = true;
            } else {
                break;
            }
            stretch.bytes += 1;
        }
        stretch
    }
}
