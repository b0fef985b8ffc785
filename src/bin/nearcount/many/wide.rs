//! Tells from a file's opening whether it has very wide rows.
//!
//! A look at every part of the file would find those that begin later too. But that upsets the
//! system's reading ahead, and halves the speed of any folder that must come from the disk.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use crate::io::folders::Listed;

/// A few small fields may come before a wide one, so the line that counts is the one at this byte.
const OPENING: u64 = 64 << 10;

/// A row that goes on for less than this adds little to a thread's memory.
const WIDE: u64 = 256 << 10;

/// A file that cannot be read has none. Its trouble is reported when its turn comes.
pub fn has_wide_rows(file: &Listed) -> bool {
    let has_room_for_one = file.len.is_some_and(|len| len >= 2 * WIDE);
    has_room_for_one && File::open(&file.path).and_then(opens_wide).unwrap_or(false)
}

fn opens_wide(file: File) -> io::Result<bool> {
    let mut text = BufReader::new(file);
    io::copy(&mut text.by_ref().take(OPENING), &mut io::sink())?;

    let mut line = text.take(WIDE);
    loop {
        let bytes = line.fill_buf()?;
        if bytes.is_empty() {
            return Ok(true);
        }
        if memchr::memchr2(b'\n', b'\r', bytes).is_some() {
            return Ok(false);
        }
        let len = bytes.len();
        line.consume(len);
    }
}
