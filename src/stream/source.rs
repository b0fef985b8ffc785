//! Reads the input as UTF-8, a block at a time.

use std::io::{self, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Most inputs are tiny, so the first reads go to a buffer that is cheap to set up.
const FIRST_READ: usize = 8 << 10;

/// The system copies fastest between addresses that sit alike in a cache line.
const ALIGNMENT: usize = 64;

pub type Decoded<R> = DecodeReaderBytes<BufReader<io::Chain<R, io::Empty>>, Vec<u8>>;

/// Decodes UTF-16 that has a byte order mark, and passes anything else on.
pub fn decoded<R: Read>(input: R) -> Decoded<R> {
    // The decoder peeks at three bytes. Unbuffered, that would misalign every later read.
    // It also reads again after the end, which the chain keeps from reaching the input.
    let input = BufReader::with_capacity(FIRST_READ, input.chain(io::empty()));
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

pub struct Source<R> {
    input: Decoded<R>,
    block_size: usize,
    bytes_read: u64,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, block_size: usize) -> Self {
        Self { input: decoded(input), block_size, bytes_read: 0 }
    }

    /// Whether the input is long enough for more threads to pay.
    pub fn is_past_first_block(&self) -> bool {
        self.bytes_read > self.block_size as u64
    }

    /// Reads once, so that a slow input is answered as it comes. Returns the block, and whether it
    /// is full, which hints that the next read will not have to wait.
    pub fn read<'a>(&mut self, buffer: &'a mut Vec<u8>) -> io::Result<(&'a [u8], bool)> {
        let size = if self.bytes_read < FIRST_READ as u64 { self.block_size.min(FIRST_READ) } else { self.block_size };
        if buffer.len() < size + ALIGNMENT {
            *buffer = vec![0; size + ALIGNMENT];
        }
        let start = buffer.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let len = self.input.read(&mut buffer[start..start + size])?;
        self.bytes_read += len as u64;
        Ok((&buffer[start..start + len], len == size))
    }
}
