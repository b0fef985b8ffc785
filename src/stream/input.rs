//! What the library reads from.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};

/// Text to be read: a file, a string or bytes in memory, or any reader.
///
/// Each thread reads its own part of a regular file or of bytes. Any other reader is read by one
/// thread at a time.
///
/// ```
/// use nearcount::{Input, Solver};
///
/// let mut answer = Vec::new();
/// Solver::new().solve_from(&std::fs::File::open("data/cheese-bread.in")?, &mut answer)?;
/// Solver::new().solve_from("1 2\n#.\n", &mut answer)?;
/// Solver::new().solve_from(Input::reader(std::io::empty()), &mut answer)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Input<'a> {
    pub(super) origin: Origin<'a>,
    pub(super) on_progress: &'a (dyn Fn(u64) + Sync),
    /// If other inputs are read beside this one, this waits until it may have wide rows.
    pub(crate) before_wide_rows: Option<&'a (dyn Fn() + Sync)>,
}

/// What the caller handed over.
pub(super) enum Origin<'a> {
    Bytes(&'a [u8]),
    /// It may also be a pipe or a device.
    File(&'a File),
    Reader(Box<dyn Read + Send + 'a>),
}

impl<'a> Input<'a> {
    fn new(origin: Origin<'a>) -> Self {
        Self {
            origin,
            on_progress: &|_| {},
            before_wide_rows: None,
        }
    }

    /// Takes any reader. It needs no buffer.
    pub fn reader(reader: impl Read + Send + 'a) -> Self {
        Self::new(Origin::Reader(Box::new(reader)))
    }

    /// Calls `report` now and then with the number of bytes dealt with so far, counted after
    /// decoding.
    #[must_use]
    pub fn on_progress(mut self, report: &'a (dyn Fn(u64) + Sync)) -> Self {
        self.on_progress = report;
        self
    }

    /// Reads all of it into memory, and decodes nothing.
    pub(crate) fn into_bytes(self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self.origin {
            Origin::Bytes(mut reader) => reader.read_to_end(&mut bytes)?,
            Origin::File(mut reader) => reader.read_to_end(&mut bytes)?,
            Origin::Reader(mut reader) => reader.read_to_end(&mut bytes)?,
        };
        Ok(bytes)
    }
}

/// Reads from the file's current position, and leaves that after what was read.
impl<'a> From<&'a File> for Input<'a> {
    fn from(file: &'a File) -> Self {
        Self::new(Origin::File(file))
    }
}

impl<'a> From<&'a [u8]> for Input<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::new(Origin::Bytes(bytes))
    }
}

impl<'a, const LEN: usize> From<&'a [u8; LEN]> for Input<'a> {
    fn from(bytes: &'a [u8; LEN]) -> Self {
        Self::from(bytes.as_slice())
    }
}

impl<'a> From<&'a Vec<u8>> for Input<'a> {
    fn from(bytes: &'a Vec<u8>) -> Self {
        Self::from(bytes.as_slice())
    }
}

impl<'a> From<&'a str> for Input<'a> {
    fn from(text: &'a str) -> Self {
        Self::from(text.as_bytes())
    }
}

impl<'a> From<&'a String> for Input<'a> {
    fn from(text: &'a String) -> Self {
        Self::from(text.as_bytes())
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}
