//! A reader that can show any number of bytes before they are taken.

use std::io::{ErrorKind, Read};

use crate::error::{Error, Stream};
use crate::kernel::buffer::{Buffer, Text};

/// Reads double in size between these two, so that a small file never pays for a large buffer.
const FIRST_READ: usize = 2 << 10;
const LONGEST_READ: usize = 64 << 10;

pub struct Lookahead<R> {
    reader: R,
    /// What an error calls the reader.
    stream: Stream,
    /// A terminal would wait for more if it were read after its end.
    has_ended: bool,
    read_size: usize,
    buffer: Buffer<u8>,
    /// The bytes at the front of the buffer that have been taken.
    taken: usize,
}

impl<R: Read> Lookahead<R> {
    pub fn new(reader: R, stream: Stream) -> Self {
        Self {
            reader,
            stream,
            has_ended: false,
            read_size: FIRST_READ,
            buffer: Buffer::default(),
            taken: 0,
        }
    }

    /// Shows at least the next `len` bytes, or all that are left.
    #[inline(always)]
    pub fn peek(&mut self, len: usize) -> Result<Text<'_>, Error> {
        while self.buffer.len() - self.taken < len && !self.has_ended {
            self.read_towards(len)?;
        }
        Ok(Text::of(&self.buffer).after(self.taken))
    }

    /// Takes bytes that have been shown.
    pub fn skip(&mut self, len: usize) {
        self.taken += len;
    }

    /// Reads once, with the aim of having `len` bytes to show.
    #[cold]
    fn read_towards(&mut self, len: usize) -> Result<(), Error> {
        self.buffer.drop_front(self.taken);
        self.taken = 0;
        let size = self.read_size.max(len - self.buffer.len());
        self.read_size = LONGEST_READ.min(2 * self.read_size);
        match self.reader.read(&mut self.buffer.spare(size)[..size]) {
            Ok(0) => self.has_ended = true,
            Ok(found) => self.buffer.advance(found),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::read_from(self.stream, error)),
        }
        Ok(())
    }
}
