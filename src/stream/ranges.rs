//! Input that any worker can read any part of: a regular file, or bytes in memory.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom};

use crate::kernel::buffer::{Buffer, Text};

#[derive(Clone, Copy)]
pub enum Store<'a> {
    File(&'a File),
    Bytes(&'a [u8]),
}

#[derive(Clone, Copy)]
pub struct Ranges<'a> {
    store: Store<'a>,
    start: u64,
    /// Only a hint: a file may grow or shrink.
    pub len: u64,
}

impl<'a> Ranges<'a> {
    /// Returns nothing for what must be read as a stream. Unless it `is_raw`, that includes UTF-16.
    pub fn new(store: Store<'a>, is_raw: bool) -> Option<Self> {
        let (start, end) = match store {
            Store::Bytes(bytes) => (0, bytes.len() as u64),
            Store::File(mut file) => {
                // Files that the system makes up as they are read give a length of 0.
                let metadata = file
                    .metadata()
                    .ok()
                    .filter(|metadata| metadata.is_file() && metadata.len() > 0)?;
                (file.stream_position().ok()?, metadata.len())
            }
        };
        let ranges = Self {
            store,
            start,
            len: end.saturating_sub(start),
        };
        match *ranges.read(0, 3, &mut Buffer::default()).ok()? {
            [0xef, 0xbb, 0xbf] if !is_raw => Some(Self {
                start: start + 3,
                ..ranges
            }),
            [0xfe | 0xff, ..] if !is_raw => {
                // On Windows, reading a range has moved the file's position.
                ranges.leave_after(0);
                None
            }
            _ => Some(ranges),
        }
    }

    /// Returns fewer than `size` bytes only at the end.
    pub fn read(self, at: u64, size: usize, buffer: &'a mut Buffer<u8>) -> io::Result<Text<'a>> {
        buffer.set_len(0);
        match self.store {
            Store::Bytes(bytes) => {
                let rest = usize::try_from(self.start + at)
                    .ok()
                    .and_then(|at| bytes.get(at..))
                    .unwrap_or_default();
                if let Some(text) = Text::within(rest, size) {
                    return Ok(text);
                }
                buffer.extend(&rest[..size.min(rest.len())]);
            }
            Store::File(file) => {
                while let (done, wanted @ 1..) = (buffer.len() as u64, size - buffer.len()) {
                    match read_at(
                        file,
                        &mut buffer.spare(wanted)[..wanted],
                        self.start + at + done,
                    ) {
                        Ok(0) => break,
                        Err(error) if error.kind() == ErrorKind::Interrupted => {}
                        read => buffer.advance(read?),
                    }
                }
            }
        }
        Ok(Text::of(buffer))
    }

    /// Leaves a file where reading it in order would have.
    pub fn leave_after(self, bytes: u64) {
        if let Store::File(mut file) = self.store {
            let _ = file.seek(SeekFrom::Start(self.start + bytes));
        }
    }
}

#[cfg_attr(not(any(unix, windows)), expect(unused_variables))]
fn read_at(file: &File, buffer: &mut [u8], at: u64) -> io::Result<usize> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_at(file, buffer, at);
    #[cfg(windows)]
    return std::os::windows::fs::FileExt::seek_read(file, buffer, at);
    #[cfg(not(any(unix, windows)))]
    Err(ErrorKind::Unsupported.into())
}
