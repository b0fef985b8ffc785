//! Where blocks come from: ranges that any worker can read for itself, or a stream that they read in turn.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::turns::{Turn, Turns};
use crate::kernel::buffer::{Buffer, Text};

/// Most inputs are tiny, so the first block is one whose buffer is cheap to set up.
const FIRST_BLOCK: usize = 8 << 10;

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
    kind: Kind<'a>,
    pub(super) on_progress: &'a (dyn Fn(u64) + Sync),
}

enum Kind<'a> {
    File(&'a File),
    Bytes(&'a [u8]),
    Reader(Box<dyn Read + Send + 'a>),
}

impl<'a> Input<'a> {
    /// Takes any reader. It needs no buffer.
    pub fn reader(reader: impl Read + Send + 'a) -> Self {
        Self::new(Kind::Reader(Box::new(reader)))
    }

    /// Calls `report` now and then with the number of bytes dealt with so far, counted after decoding.
    #[must_use]
    pub fn on_progress(self, report: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { on_progress: report, ..self }
    }

    fn new(kind: Kind<'a>) -> Self {
        Self { kind, on_progress: &|_| {} }
    }

    /// `is_raw` keeps a byte order mark, and UTF-16 undecoded.
    pub(super) fn open(self, is_raw: bool) -> Source<'a, dyn Read + Send + 'a> {
        let (ranges, reader): (_, Box<dyn Read + Send>) = match self.kind {
            Kind::File(file) => (Ranges::of_file(file), Box::new(file)),
            Kind::Bytes(bytes) => {
                (Some(Ranges { store: Store::Bytes(bytes), start: 0, len: bytes.len() as u64 }), Box::new(bytes))
            }
            Kind::Reader(reader) => (None, reader),
        };
        match ranges.and_then(|ranges| if is_raw { Some(ranges) } else { ranges.past_byte_order_mark() }) {
            Some(ranges) => Source::Ranges(ranges),
            None => Source::stream(if is_raw { reader } else { Box::new(decoded(reader)) }),
        }
    }
}

/// Reads from the file's current position, and leaves that after what was read.
impl<'a> From<&'a File> for Input<'a> {
    fn from(file: &'a File) -> Self {
        Self::new(Kind::File(file))
    }
}

impl<'a> From<&'a [u8]> for Input<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::new(Kind::Bytes(bytes))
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
    let input = BufReader::with_capacity(FIRST_BLOCK, input.chain(io::empty()));
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

pub enum Source<'a, R: ?Sized> {
    Ranges(Ranges<'a>),
    /// The reader, and the bytes that it has given.
    Stream(Turns<(Box<R>, u64)>),
}

/// One block of the input.
pub struct Fetched<'a, R: ?Sized> {
    pub text: io::Result<Text<'a>>,
    pub is_last: bool,
    /// After a short read the next may block. So the stream is held until this block is known to be good.
    pub hold: Option<Turn<'a, (Box<R>, u64)>>,
}

impl<R: Read + ?Sized> Source<'_, R> {
    pub fn stream(reader: Box<R>) -> Self {
        Self::Stream(Turns::new((reader, 0)))
    }

    /// Returns nothing if the run is over before the block's turn, or while a read keeps being interrupted.
    pub(super) fn fetch<'b>(
        &'b self,
        block: u64,
        block_size: usize,
        buffer: &'b mut Buffer<u8>,
        is_over: impl Fn() -> bool,
    ) -> Option<Fetched<'b, R>> {
        let first = block_size.min(FIRST_BLOCK);
        match self {
            Self::Ranges(ranges) => {
                let (at, size) = block
                    .checked_sub(1)
                    .map_or((0, first), |later| (first as u64 + later * block_size as u64, block_size));
                let text = ranges.read(at, size, buffer);
                Some(Fetched { is_last: text.as_ref().is_ok_and(|text| text.len() < size), text, hold: None })
            }
            Self::Stream(turns) => {
                let mut turn = turns.wait(block)?;
                let (reader, given) = &mut *turn;
                let size = if *given < first as u64 { first } else { block_size };
                buffer.set_len(size);
                // Reading just once answers a slow input as it comes.
                let mut reads = std::iter::from_fn(|| (!is_over()).then(|| reader.read(buffer)));
                let read = reads.find(|read| !is_interrupted(read))?;
                let len = *read.as_ref().unwrap_or(&0);
                *given += len as u64;
                buffer.set_len(len);
                Some(Fetched {
                    text: read.map(|_| Text::of(buffer)),
                    is_last: len == 0,
                    hold: (len < size).then_some(turn),
                })
            }
        }
    }

    /// The input's length, if that is known. It is only a hint: a file may grow or shrink.
    pub(super) fn len(&self) -> Option<u64> {
        if let Self::Ranges(ranges) = self { Some(ranges.len) } else { None }
    }

    pub(super) fn close(&self) {
        if let Self::Stream(turns) = self {
            turns.close();
        }
    }

    /// Leaves a file where reading it in order would have.
    pub(super) fn leave_after(&self, bytes: u64) {
        if let Self::Ranges(Ranges { store: Store::File(file), start, .. }) = self {
            let _ = { *file }.seek(SeekFrom::Start(start + bytes));
        }
    }
}

fn is_interrupted(read: &io::Result<usize>) -> bool {
    read.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted)
}

#[derive(Clone, Copy)]
pub struct Ranges<'a> {
    store: Store<'a>,
    start: u64,
    len: u64,
}

#[derive(Clone, Copy)]
enum Store<'a> {
    File(&'a File),
    Bytes(&'a [u8]),
}

impl<'a> Ranges<'a> {
    /// Files that the system makes up as they are read give a length of 0.
    fn of_file(mut file: &'a File) -> Option<Self> {
        let len = file.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() > 0)?.len();
        let start = file.stream_position().ok().filter(|_| cfg!(any(unix, windows)))?;
        Some(Self { store: Store::File(file), start, len: len.saturating_sub(start) })
    }

    /// UTF-16 has no ranges: it is decoded as a stream.
    fn past_byte_order_mark(self) -> Option<Self> {
        let ranges = match *self.read(0, 3, &mut Buffer::default()).ok()? {
            [0xfe | 0xff, ..] => None,
            [0xef, 0xbb, 0xbf] => Some(Self { start: self.start + 3, ..self }),
            _ => Some(self),
        };
        // On Windows, reading a range moves the file's position.
        ranges.or_else(|| {
            Source::<dyn Read>::Ranges(self).leave_after(0);
            None
        })
    }

    /// Returns fewer than `size` bytes only at the end.
    fn read<'b>(&self, at: u64, size: usize, buffer: &'b mut Buffer<u8>) -> io::Result<Text<'b>>
    where
        'a: 'b,
    {
        buffer.set_len(0);
        match self.store {
            Store::Bytes(bytes) => {
                let rest = usize::try_from(self.start + at).ok().and_then(|at| bytes.get(at..)).unwrap_or_default();
                if let Some(text) = Text::within(rest, size) {
                    return Ok(text);
                }
                buffer.extend(&rest[..size.min(rest.len())]);
            }
            Store::File(file) => {
                while let (done, wanted @ 1..) = (buffer.len() as u64, size - buffer.len()) {
                    match read_at(file, &mut buffer.spare(wanted)[..wanted], self.start + at + done) {
                        Ok(0) => break,
                        read if is_interrupted(&read) => {}
                        read => buffer.advance(read?),
                    }
                }
            }
        }
        Ok(Text::of(buffer))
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
