//! On Windows, CRLF is a clean line end too: it is what `printf("\n")` writes there. The library
//! knows only LF as clean, so the command takes the CR out of each CRLF before the library sees it.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use memchr::memmem;

/// Whether this system's programs end their lines in CRLF.
pub const CRLF_IS_CLEAN: bool = cfg!(windows);

/// Reads a text with each CRLF turned into LF. Any other CR stays.
pub struct CrlfAsLf<R> {
    reader: BufReader<R>,
    converted: Cursor<Vec<u8>>,
    /// The last piece ended in a CR, and only the next can tell whether it stays.
    holds_cr: bool,
}

impl<R: Read> CrlfAsLf<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader: BufReader::with_capacity(64 << 10, reader),
            converted: Cursor::default(),
            holds_cr: false,
        }
    }

    /// Converts the next piece of the text, and returns whether there was one.
    fn convert_piece(&mut self) -> io::Result<bool> {
        let piece = self.reader.fill_buf()?;
        self.converted.set_position(0);
        let converted = self.converted.get_mut();
        converted.clear();

        if self.holds_cr && !piece.starts_with(b"\n") {
            converted.push(b'\r');
        }
        self.holds_cr = piece.ends_with(b"\r");
        let text = piece.strip_suffix(b"\r").unwrap_or(piece);
        let mut start = 0;
        for cr in memmem::find_iter(text, b"\r\n") {
            converted.extend_from_slice(&text[start..cr]);
            start = cr + 1;
        }
        converted.extend_from_slice(&text[start..]);

        let len = piece.len();
        self.reader.consume(len);
        Ok(len > 0)
    }
}

impl<R: Read> Read for CrlfAsLf<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut has_more = true;
        while has_more && self.converted.fill_buf()?.is_empty() {
            has_more = self.convert_piece()?;
        }
        self.converted.read(buffer)
    }
}
