//! Writes a regular file as file systems take it fastest: in whole chunks, into space that was reserved.

use std::fs::File;
use std::io::{self, IoSlice, Write};

/// Whole chunks, at multiples of their size, go about 10% faster than ragged writes.
const CHUNK: u64 = 64 << 10;

#[derive(Default)]
pub struct Chunks {
    /// The start of a chunk, which waits for the rest.
    held: Vec<u8>,
    /// The bytes that have gone to the file.
    written: u64,
    /// The bytes that space has been reserved for, those written included.
    reserved: u64,
}

impl Chunks {
    /// Writes up to the end of a chunk, and holds back the rest.
    pub fn write(&mut self, file: &File, bytes: &[u8]) -> io::Result<()> {
        let end = self.written + (self.held.len() + bytes.len()) as u64;
        let past_last_chunk = (end % CHUNK) as usize;
        let (now, later) = bytes.split_at(bytes.len().saturating_sub(past_last_chunk));
        if !now.is_empty() {
            self.write_now(file, now)?;
        }
        self.held.extend_from_slice(later);
        Ok(())
    }

    /// Writes what was held back and then `bytes`.
    fn write_now(&mut self, file: &File, bytes: &[u8]) -> io::Result<()> {
        let len = (self.held.len() + bytes.len()) as u64;
        #[cfg(target_os = "linux")]
        self.reserve(file, len);
        let outcome = write_both(file, &self.held, bytes);
        // What has failed is not tried again, so that the failure is reported once.
        self.held.clear();
        self.written += len;
        outcome
    }

    /// Writes what was held back, and frees the space that was reserved in vain.
    pub fn finish(&mut self, file: &File) -> io::Result<()> {
        if !self.held.is_empty() {
            self.write_now(file, &[])?;
        }
        if self.reserved > self.written && file.metadata()?.len() == self.written {
            // An append-only file refuses, and is complete all the same.
            let _ = file.set_len(self.written);
            self.reserved = self.written;
        }
        Ok(())
    }

    /// Reserves space for the next `len` bytes, which spares the file system finding it page by page.
    #[cfg(target_os = "linux")]
    fn reserve(&mut self, file: &File, len: u64) {
        /// Taking this much at a time, and not just each write's bytes, gains about 10% on a large file.
        const AHEAD: u64 = 4 << 20;

        if len < CHUNK || self.written + len <= self.reserved {
            return;
        }
        let Ok(end) = file.metadata().map(|metadata| metadata.len()) else {
            return;
        };
        // Freeing spare space means cutting the file, so none is taken where others may write too.
        let is_ours_alone = end == self.written;
        let mut wanted = len;
        if is_ours_alone && end >= AHEAD {
            wanted = len.max(AHEAD);
        }
        let _ = rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, end, wanted);
        self.reserved = self.written + wanted;
    }
}

/// Writes two texts in one system call, unless the system takes only a part.
fn write_both(mut file: &File, first: &[u8], second: &[u8]) -> io::Result<()> {
    let taken = match file.write_vectored(&[IoSlice::new(first), IoSlice::new(second)]) {
        Ok(taken) => taken,
        Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
        Err(error) => return Err(error),
    };
    let taken_of_first = taken.min(first.len());
    file.write_all(&first[taken_of_first..])?;
    file.write_all(&second[taken - taken_of_first..])
}
