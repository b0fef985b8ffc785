//! The faults that an input can have.
//!
//! The parser stops at a fault, so where it stands and what it holds say the rest.

use crate::framing::Number;
use crate::read::gaps::OddGap;

#[derive(Clone, Copy)]
pub enum Fault {
    // The scan of the opening finds these.
    Foreign(Foreign),
    UnknownFormat,
    GridOfZeros,
    SpareBlank,

    // Between fields.
    BlankInput,
    /// The line stopped being a header at this column.
    NoHeader {
        column: u64,
    },
    ZeroSide,
    NumberTooLarge(Number),
    AfterFlattenedLine,
    AfterSingleField,

    // After the final `0 0`.
    FieldAfterTerminator,
    /// Its first cell is at this column.
    RowAfterTerminator {
        column: u64,
    },
    NulAfterTerminator,
    TextAfterUtf16,

    // In a field.
    NoCell,
    /// The row ends at this column, or has its first cell too many there.
    RowLength {
        column: u64,
        cells: u64,
    },
    CellsTouch,
    EndInField,

    // In a bare grid.
    TooManyRows,
    BlankLineBetweenRows {
        line: u64,
    },
    OddGap(OddGap),
    OtherIndent,
}

/// A file whose signature shows that it is no text that can be read.
#[derive(Clone, Copy)]
pub enum Foreign {
    Gzip,
    Zstd,
    Zip,
    Office,
    /// These two have no byte order mark.
    Utf16BigEndian,
    Utf16LittleEndian,
    /// Its second byte is a NUL, as in UTF-32.
    Other,
}

impl Foreign {
    /// `opening` is the first bytes of the input. It stops short of any line end after the first text.
    pub fn of(opening: &[u8]) -> Option<Self> {
        match opening {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Some(Self::Zstd),
            [b'P', b'K', 3, 4, ..] => Some(Self::Zip),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(Self::Office),
            [0, 1..0x80, 0] | [0, 1..0x80, 0, 1..0x80, ..] => Some(Self::Utf16BigEndian),
            [b' '..0x80, 0] | [b' '..0x80, 0, 1..0x80, 0, ..] => Some(Self::Utf16LittleEndian),
            [b' '..0x80, 0, ..] => Some(Self::Other),
            _ => None,
        }
    }
}
