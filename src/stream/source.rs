//! Cuts an input into numbered blocks.
//!
//! In memory or in a regular file, a block's number says where it lies, so each worker fetches its
//! own. Anything else is a stream, which the workers read by turns. So is UTF-16, since it must be
//! decoded in order. They also take turns at a file that must come from the disk.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};

use super::decode::{Utf16Sign, decoded_with_sign};
use super::file;
use super::input::Origin;
use super::pace::{Pace, Stopwatch};
use super::turns::Turns;
use crate::kernel::buffer::{Buffer, Text};

/// The first block is no longer than this, since it tells the format, and no other thread can start
/// before that. A file of up to this size is read in one piece, and cut into blocks in memory.
const FIRST_BLOCK: usize = 64 << 10;

const UTF8_BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Source<'a> {
    store: Store<'a>,
    pace: Pace,
}

/// Where the blocks come from. The text begins at `start`, after any byte order mark.
enum Store<'a> {
    Memory {
        bytes: Cow<'a, [u8]>,
        start: usize,
    },
    File {
        file: &'a File,
        start: u64,
        /// This is only a hint, since a file may grow or shrink.
        end: u64,
        /// A file that is not cached is read by turns, since the system reads ahead best for reads
        /// that come strictly in order. That gains 10% on `mines-mixed` from the disk.
        turns: Option<Turns<()>>,
    },
    Stream(Turns<Stream<'a>>),
}

/// The text of one block.
#[derive(Clone, Copy)]
pub struct Fetched<'a> {
    pub text: Text<'a>,
    pub is_last: bool,
    /// Whether it was UTF-16.
    pub is_decoded: bool,
}

impl<'a> Source<'a> {
    /// If the input `is_raw`, it is not decoded, and a byte order mark is part of its text.
    pub fn new(origin: Origin<'a>, is_raw: bool, pace: Pace) -> Self {
        let store = match origin {
            Origin::Bytes(bytes) => Store::memory(Cow::Borrowed(bytes), is_raw),
            Origin::Reader(reader) => Store::stream(reader, is_raw),
            Origin::File(file) => match file::regular_len(file) {
                None => Store::stream(file, is_raw),
                Some(len) if len <= pace.largest_block().min(FIRST_BLOCK) as u64 => {
                    Store::small_file(file, len as usize, is_raw)
                }
                Some(len) => Store::large_file(file, len, is_raw),
            },
        };
        Self { store, pace }
    }

    /// The length of the text. A stream has none.
    fn len(&self) -> u64 {
        match &self.store {
            Store::Memory { bytes, start } => (bytes.len() - start) as u64,
            Store::File { start, end, .. } => end.saturating_sub(*start),
            Store::Stream(_) => 0,
        }
    }

    /// How many helpers the rest of the input could keep busy.
    pub fn helpers_of_use(&self, bytes_delivered: u64) -> usize {
        if let Store::Stream(turns) = &self.store {
            let stopwatch = turns.peek(|stream| stream.stopwatch);
            return self.pace.helpers_for_stream(bytes_delivered, stopwatch);
        }
        let bytes_left = self.len().saturating_sub(bytes_delivered);
        self.pace.helpers_for(bytes_left)
    }

    /// Fetches a block, into `buffer` unless it can be used where it lies. Returns nothing if the
    /// run is over, which a stream learns from the turns at `verifying`.
    pub fn fetch<'b, T>(
        &'b self,
        number: u64,
        buffer: &'b mut Buffer<u8>,
        verifying: &Turns<T>,
    ) -> Option<io::Result<Fetched<'b>>> {
        let (offset, size) = self.extent(number);
        let text = match &self.store {
            Store::Memory { bytes, start } => {
                Ok(from_memory(&bytes[*start..], offset, size, buffer))
            }
            Store::File {
                file, start, turns, ..
            } => {
                let offset = start + offset;
                match turns {
                    Some(turns) => {
                        turns.take(number, |()| from_file(file, offset, size, buffer))?
                    }
                    None => from_file(file, offset, size, buffer),
                }
            }
            Store::Stream(turns) => {
                return turns.take(number, |stream| {
                    // After a short read the next one may block for long. It must not begin if
                    // the text so far has a fault, or the message would have to wait for it.
                    if stream.last_read_was_short {
                        verifying.wait(number)?;
                    }
                    stream.read(self.pace, buffer, || verifying.is_closed())
                })?;
            }
        };
        Some(text.map(|text| Fetched {
            text,
            is_last: text.len() < size,
            is_decoded: false,
        }))
    }

    /// The offset and the size of a block that is not part of a stream.
    fn extent(&self, number: u64) -> (u64, usize) {
        let size = self.pace.block_size(self.len());
        let first_size = size.min(FIRST_BLOCK);
        if number == 0 {
            return (0, first_size);
        }
        let offset = first_size as u64 + (number - 1) * size as u64;
        (offset, size)
    }

    /// Ends the run for any worker that waits for its turn to read.
    pub fn close(&self) {
        match &self.store {
            Store::Stream(turns) => turns.close(),
            Store::File {
                turns: Some(turns), ..
            } => turns.close(),
            Store::File { turns: None, .. } | Store::Memory { .. } => {}
        }
    }

    /// Leaves a file's position where reading this much text in order would have.
    pub fn leave_after(&self, len: u64) {
        if let Store::File {
            mut file, start, ..
        } = self.store
        {
            // The text has been read, so a failure here takes nothing from the result.
            let _ = file.seek(SeekFrom::Start(start + len));
        }
    }
}

impl<'a> Store<'a> {
    fn memory(bytes: Cow<'a, [u8]>, is_raw: bool) -> Self {
        match text_start(&bytes, is_raw) {
            Some(start) => Self::Memory { bytes, start },
            None => Self::stream(Cursor::new(bytes), is_raw),
        }
    }

    /// Reads the whole file with one call. In a folder of tests, calls take much of the time.
    fn small_file(mut file: &'a File, len: usize, is_raw: bool) -> Self {
        // Asking for a byte too many shows that the file ends where it claims to.
        let mut bytes = vec![0; len + 1];
        // A failed read takes nothing. The stream below tries again, and reports the error.
        let found = file.read(&mut bytes).unwrap_or(0);
        bytes.truncate(found);
        if found == len {
            Self::memory(Cow::Owned(bytes), is_raw)
        } else {
            Self::stream(Cursor::new(bytes).chain(file), is_raw)
        }
    }

    fn large_file(mut file: &'a File, end: u64, is_raw: bool) -> Self {
        // The middle stands for the whole, since people often look at a file's head or tail.
        let is_uncached = file::is_uncached(file, end / 2);
        if !is_uncached {
            file::advise_sequential(file);
        }
        let Ok(position) = file.stream_position() else {
            return Self::stream(file, is_raw);
        };
        let mut opening = [0; UTF8_BYTE_ORDER_MARK.len()];
        if let Ok(len) = file::fill_at(file, &mut opening, position)
            && let Some(skipped) = text_start(&opening[..len], is_raw)
        {
            return Self::File {
                file,
                start: position + skipped as u64,
                end,
                turns: is_uncached.then(|| Turns::new(())),
            };
        }
        // On Windows, the look at the opening has moved the position.
        let _ = file.seek(SeekFrom::Start(position));
        Self::stream(file, is_raw)
    }

    fn stream(reader: impl Read + Send + 'a, is_raw: bool) -> Self {
        let utf16 = Utf16Sign::default();
        let reader: Box<dyn Read + Send + 'a> = if is_raw {
            Box::new(reader)
        } else {
            Box::new(decoded_with_sign(reader, utf16.clone()))
        };
        Self::Stream(Turns::new(Stream {
            reader,
            utf16,
            bytes_read: 0,
            stopwatch: Stopwatch::default(),
            last_read_was_short: false,
        }))
    }
}

/// Where the text begins in an input that opens with these bytes. Returns nothing if the input may
/// have to be decoded.
fn text_start(opening: &[u8], is_raw: bool) -> Option<usize> {
    if is_raw {
        Some(0)
    } else if opening.starts_with(UTF8_BYTE_ORDER_MARK) {
        Some(UTF8_BYTE_ORDER_MARK.len())
    } else if matches!(opening, [0xfe | 0xff, ..]) {
        None
    } else {
        Some(0)
    }
}

fn from_memory<'b>(
    bytes: &'b [u8],
    offset: u64,
    size: usize,
    buffer: &'b mut Buffer<u8>,
) -> Text<'b> {
    let offset = offset.min(bytes.len() as u64) as usize;
    let rest = &bytes[offset..];
    if let Some(text) = Text::within(rest, size) {
        return text;
    }
    // The last bytes have no room after them, so they are copied to where there is some.
    buffer.set_len(0);
    buffer.extend(&rest[..size.min(rest.len())]);
    Text::of(buffer)
}

fn from_file<'b>(
    file: &File,
    offset: u64,
    size: usize,
    buffer: &'b mut Buffer<u8>,
) -> io::Result<Text<'b>> {
    buffer.set_len(size);
    let len = file::fill_at(file, buffer, offset)?;
    buffer.set_len(len);
    Ok(Text::of(buffer))
}

struct Stream<'a> {
    reader: Box<dyn Read + Send + 'a>,
    utf16: Utf16Sign,
    bytes_read: u64,
    stopwatch: Stopwatch,
    last_read_was_short: bool,
}

impl Stream<'_> {
    /// A block is whatever one read gives, so that a slow input is answered as it comes. Returns
    /// nothing once the run `is_over`.
    fn read<'b>(
        &mut self,
        pace: Pace,
        buffer: &'b mut Buffer<u8>,
        is_over: impl Fn() -> bool,
    ) -> Option<io::Result<Fetched<'b>>> {
        let size = pace.read_size(self.bytes_read);
        buffer.set_len(size);
        let len = loop {
            if is_over() {
                return None;
            }
            let read = || self.reader.read(buffer);
            match self.stopwatch.time(self.bytes_read, read) {
                Ok(len) => break len,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.last_read_was_short = true;
                    return Some(Err(error));
                }
            }
        };
        self.bytes_read += len as u64;
        self.last_read_was_short = len < size;
        buffer.set_len(len);
        Some(Ok(Fetched {
            text: Text::of(buffer),
            is_last: len == 0,
            is_decoded: self.utf16.is_set(),
        }))
    }
}
