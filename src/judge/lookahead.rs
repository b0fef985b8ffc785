//! A reader that can show any number of bytes before they are taken.

use std::io::{ErrorKind, Read};

use crate::error::Error;
use crate::kernel::buffer::{Buffer, Text};

const READ_SIZE: usize = 64 << 10;

pub struct Lookahead<R> {
    /// Dropped at its end.
    reader: Option<R>,
    buffer: Buffer<u8>,
    start: usize,
}

impl<R: Read> Lookahead<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader: Some(reader),
            buffer: Buffer::default(),
            start: 0,
        }
    }

    /// At least the next `len` bytes, or all that are left.
    #[inline]
    pub fn peek(&mut self, len: usize) -> Result<Text<'_>, Error> {
        while self.buffer.len() - self.start < len
            && let Some(reader) = &mut self.reader
        {
            self.buffer.drop_front(std::mem::take(&mut self.start));
            let wanted = READ_SIZE.max(len - self.buffer.len());
            match reader.read(&mut self.buffer.spare(wanted)[..wanted]) {
                Ok(0) => self.reader = None,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => self.buffer.advance(read.map_err(Error::read)?),
            }
        }
        Ok(Text::of(&self.buffer).after(self.start))
    }

    pub fn skip(&mut self, len: usize) {
        self.start += len;
    }
}
