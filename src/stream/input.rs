//! What the library reads from.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ranges::Store;

/// Text to be read: a file, bytes in memory, or any reader.
///
/// Each thread reads its own part of a regular file or of bytes. Any other reader is read by one at a time.
///
/// ```
/// use nearcount::{Input, Solver};
///
/// let mut answer = Vec::new();
/// Solver::new().solve_from(&std::fs::File::open("data/cheese-bread.in")?, &mut answer)?;
/// Solver::new().solve_from("1 2\n#.\n".as_bytes(), &mut answer)?;
/// Solver::new().solve_from(Input::reader(std::io::empty()), &mut answer)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Input<'a> {
    pub(super) reader: Box<dyn Read + Send + 'a>,
    /// The same bytes, if they may be at hand in any order.
    pub(super) store: Option<Store<'a>>,
    pub(super) on_progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Input<'a> {
    /// Takes any reader. It needs no buffer.
    pub fn reader(reader: impl Read + Send + 'a) -> Self {
        Self {
            reader: Box::new(reader),
            store: None,
            on_progress: &|_| {},
        }
    }

    /// Calls `report` now and then with the number of bytes dealt with so far, counted after decoding.
    #[must_use]
    pub fn on_progress(self, report: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self {
            on_progress: report,
            ..self
        }
    }
}

/// Reads from the file's current position, and leaves that after what was read.
impl<'a> From<&'a File> for Input<'a> {
    fn from(file: &'a File) -> Self {
        Self {
            store: Some(Store::File(file)),
            ..Self::reader(file)
        }
    }
}

impl<'a> From<&'a [u8]> for Input<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self {
            store: Some(Store::Bytes(bytes)),
            ..Self::reader(bytes)
        }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}

/// Decodes UTF-16 that has a byte order mark, and passes anything else on.
pub fn decoded<R: Read>(input: R) -> impl Read + use<R> {
    // The decoder peeks at three bytes. Unbuffered, that would misalign every later read.
    // It also reads again after the end, which the chain keeps from reaching the input.
    let input = BufReader::new(input.chain(io::empty()));
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input)
}
