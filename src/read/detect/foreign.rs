//! Files that are not text. Reading them could only fail, and with a message that hides the cause.

use crate::error::{Error, Position};
use crate::format::token::find_line_end;

/// The longest opening that tells a kind of file.
const LONGEST_SIGNATURE: usize = 4;

/// Whether enough of the input has come. No signature has a line end in it.
pub fn can_tell(opening: &[u8]) -> bool {
    opening.len() >= LONGEST_SIGNATURE || find_line_end(opening).is_some()
}

pub fn refuse(opening: &[u8]) -> Result<(), Error> {
    const UTF_16: &str = "the input looks like UTF-16 with no byte order mark";
    let (message, way_out) = match opening {
        [0x1f, 0x8b, ..] => ("the input is a gzip file", "pipe it through 'gzip -dc'"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => ("the input is a zstd file", "pipe it through 'zstd -dc'"),
        [b'P', b'K', 3, 4, ..] => (
            "the input is a zip file",
            "if it is an .xlsx or .ods spreadsheet, save it as CSV; if not, pipe it from 'unzip -p'",
        ),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => (
            "the input is an Office file",
            "if it is an .xls spreadsheet, save it as CSV",
        ),
        [0, 1..0x80, ..] => (UTF_16, "pipe it through 'iconv -f UTF-16BE -t UTF-8'"),
        [b' '..0x80, 0, ..] => (UTF_16, "pipe it through 'iconv -f UTF-16LE -t UTF-8'"),
        _ => return Ok(()),
    };
    Err(Error::input(Position::new(1, 1), message).because(way_out))
}
