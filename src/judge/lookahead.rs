//! A reader that can show any number of bytes before they are taken.

use std::io::{ErrorKind, Read};

use crate::error::Error;

const READ_SIZE: usize = 64 << 10;

pub struct Lookahead<R> {
    reader: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_ended: bool,
}

impl<R: Read> Lookahead<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, buffer: Vec::new(), start: 0, end: 0, has_ended: false }
    }

    /// At least the next `len` bytes, or all that are left.
    #[inline]
    pub fn peek(&mut self, len: usize) -> Result<&[u8], Error> {
        if self.end - self.start < len && !self.has_ended {
            self.fill(len)?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    pub fn skip(&mut self, len: usize) {
        self.start += len;
    }

    fn fill(&mut self, len: usize) -> Result<(), Error> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.buffer.resize(self.buffer.len().max(len).max(READ_SIZE), 0);
        while self.end < len && !self.has_ended {
            match self.reader.read(&mut self.buffer[self.end..]) {
                Ok(read) => (self.end, self.has_ended) = (self.end + read, read == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::read(error)),
            }
        }
        Ok(())
    }
}
