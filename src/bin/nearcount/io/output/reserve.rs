//! Reserves space ahead of the writes to a regular file, which spares the file system finding it
//! page by page. On ext4, that gains a fifth when 128 MiB is solved into a file. On btrfs, it
//! keeps that space from being compressed.

use std::fs::File;

use rustix::fs::{FallocateFlags, fallocate};

/// A shorter output would gain nothing. It is also how much is reserved at a time.
const STEP: u64 = 4 << 20;

/// Dropping this frees the space that was reserved in vain.
#[derive(Default)]
pub struct Reserve {
    written: u64,
    /// The bytes that space has been reserved for, those written included.
    reserved: u64,
    /// The file, once it has some of that space.
    file: Option<File>,
}

impl Reserve {
    /// Counts the bytes of a write, and makes room for another like it.
    pub fn after_write(&mut self, file: &File, len: u64) {
        self.written += len;
        if self.written < STEP || self.written + len <= self.reserved {
            return;
        }
        self.reserved = self.written + STEP;
        if self.wrote_all_of(file) {
            self.file = self.file.take().or_else(|| file.try_clone().ok());
            let _ = fallocate(file, FallocateFlags::KEEP_SIZE, self.written, STEP);
        }
    }

    /// Freeing space means cutting the file, which must not be done where others write too.
    fn wrote_all_of(&self, file: &File) -> bool {
        let metadata = file.metadata();
        metadata.is_ok_and(|metadata| metadata.len() == self.written)
    }
}

impl Drop for Reserve {
    fn drop(&mut self) {
        if let Some(file) = &self.file
            && self.wrote_all_of(file)
        {
            // An append-only file refuses, and is complete all the same.
            let _ = file.set_len(self.written);
        }
    }
}
