//! What is asked of the system about a file, and differs from one system to the next.

use std::fs::File;
use std::io::{self, ErrorKind};

/// Returns the length of a file that can be read at any offset. Anything else has none.
pub fn regular_len(file: &File) -> Option<u64> {
    // Windows may describe a pipe as a regular file, and even let it seek.
    #[cfg(windows)]
    if !winapi_util::file::typ(file).ok()?.is_disk() {
        return None;
    }
    let metadata = file.metadata().ok()?;
    // Files that the system makes up as they are read, such as those in `/proc`, claim to be empty.
    if metadata.is_file() && metadata.len() > 0 {
        Some(metadata.len())
    } else {
        None
    }
}

/// Whether the byte at `offset` is known to have to come from the disk.
#[cfg(target_os = "linux")]
pub fn is_uncached(file: &File, offset: u64) -> bool {
    use rustix::io::{Errno, ReadWriteFlags, preadv2};

    let mut byte = [0];
    let buffers = &mut [io::IoSliceMut::new(&mut byte)];
    preadv2(file, buffers, offset, ReadWriteFlags::NOWAIT) == Err(Errno::AGAIN)
}

#[cfg(not(target_os = "linux"))]
pub fn is_uncached(_: &File, _: u64) -> bool {
    false
}

/// Tells the system that the file will be read from front to back.
///
/// Two threads' reads arrive slightly out of order. Without this advice Linux stops reading ahead
/// for them, and whatever part of the file is not cached takes twice as long.
#[cfg(any(target_os = "linux", target_os = "android"))]
pub fn advise_sequential(file: &File) {
    // The file can be read just as well if the advice is refused.
    let _ = rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::Sequential);
}

#[cfg(not(any(target_os = "linux", target_os = "android")))]
pub fn advise_sequential(_: &File) {}

/// Fills as much of `buffer` as the file has from `offset` on. Returns the number of bytes.
///
/// On Windows, this moves the file's position.
pub fn fill_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match read_at(file, &mut buffer[filled..], offset + filled as u64) {
            Ok(0) => break,
            Ok(len) => filled += len,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, buffer, offset)
}

#[cfg(not(any(unix, windows)))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(ErrorKind::Unsupported.into())
}
