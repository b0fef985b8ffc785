//! Compares a file with what would be written in its place.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// Whether a path is a regular file with just the bytes that `write` writes.
pub fn holds<T, E>(
    path: &Path,
    write: impl FnOnce(&mut Matching) -> Result<T, E>,
) -> io::Result<bool> {
    if !path.is_file() {
        return Ok(false);
    }
    let mut old = Matching(File::open(path)?);
    let opens_alike = write(&mut old).is_ok();
    Ok(opens_alike && old.0.read(&mut [0])? == 0)
}

/// Takes only the bytes that come next in a file.
pub struct Matching(File);

impl Write for Matching {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut old = vec![0; bytes.len()];
        self.0.read_exact(&mut old)?;
        if old != bytes {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
