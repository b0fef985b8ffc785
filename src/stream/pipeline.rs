//! Each worker carries a block through every stage, so that its bytes stay near one core.
//!
//! ```text
//! worker 1   fetch, guess │v│ prepare │d│ fetch, guess │v│ prepare │d│
//! worker 2     fetch, guess │v│ prepare │d│ fetch, guess │v│ prepare │d│
//! ```
//!
//! Only verifying (`v`) and delivering (`d`) go by turns, in the order of the blocks. A worker waits
//! only for one that is already running, so a busy machine cannot deadlock them.

use std::io::{self, ErrorKind, Read};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};

use super::input::{Input, decoded};
use super::ranges::Ranges;
use super::turns::Turns;
use super::workers;
use crate::error::Error;
use crate::kernel::buffer::{Buffer, Text};
use crate::read::reader::Reader;
use crate::stream::block::Block;

/// Most inputs are tiny, so the first block is one whose buffer is cheap to set up.
const FIRST_BLOCK: usize = 8 << 10;

/// Smaller blocks spend more on system calls and turns. Larger ones fall out of the second cache.
pub const BLOCK_SIZE: usize = 512 << 10;

/// Starting a thread takes about as long as this many blocks.
const BLOCKS_FOR_A_THREAD: u64 = 2;

/// Wider rows span blocks, which leaves nothing to guess. A helper that meets one retires, so that memory
/// is not rows times threads.
const WIDEST_SHARED_ROW: usize = BLOCK_SIZE;

/// What is done with the rows. `prepare` runs on any number of blocks at once, and may fill a buffer.
/// `deliver` then gets each block and its buffer, in order.
pub struct End<'a> {
    pub prepare: &'a (dyn Fn(&mut Block, &mut Buffer<u8>) + Sync),
    pub deliver: &'a mut Deliver<'a>,
}

pub type Deliver<'a> = dyn FnMut(&mut Block, &[u8]) -> Result<(), Error> + Send + 'a;

/// Returns the reader, at the end of the input.
pub fn run(
    reader: Reader,
    input: Input<'_>,
    block_size: usize,
    threads: usize,
    end: End<'_>,
) -> Result<Reader, Error> {
    let is_raw = reader.wants_raw_bytes();
    let stream = if is_raw {
        input.reader
    } else {
        Box::new(decoded(input.reader))
    };
    let pipeline = Pipeline {
        ranges: input.store.and_then(|store| Ranges::new(store, is_raw)),
        stream: Turns::new(Stream {
            reader: stream,
            bytes: 0,
            was_short: false,
        }),
        block_size,
        next_block: AtomicU64::new(0),
        reader: Turns::new(reader),
        prepare: end.prepare,
        delivery: Turns::new(Delivery {
            deliver: end.deliver,
            bytes: 0,
            outcome: Ok(()),
        }),
        on_progress: input.on_progress,
    };
    pipeline.lead(threads);
    let Delivery { bytes, outcome, .. } = pipeline.delivery.into_inner();
    pipeline.ranges.inspect(|ranges| ranges.leave_after(bytes));
    outcome.map(|()| pipeline.reader.into_inner())
}

struct Pipeline<'a, 'end> {
    /// Without these, blocks are fetched from the stream, by turns.
    ranges: Option<Ranges<'a>>,
    stream: Turns<Stream<'a>>,
    block_size: usize,
    next_block: AtomicU64,
    reader: Turns<Reader>,
    prepare: &'end (dyn Fn(&mut Block, &mut Buffer<u8>) + Sync),
    delivery: Turns<Delivery<'end>>,
    on_progress: &'a (dyn Fn(u64) + Sync),
}

struct Stream<'a> {
    reader: Box<dyn Read + Send + 'a>,
    bytes: u64,
    was_short: bool,
}

struct Delivery<'a> {
    deliver: &'a mut Deliver<'a>,
    bytes: u64,
    outcome: Result<(), Error>,
}

impl Pipeline<'_, '_> {
    fn lead(&self, threads: usize) {
        let (mut block, mut buffer) = (Block::default(), Buffer::default());
        // Most runs are too short for a thread to be started.
        while let Some(bytes) = self.carry(&mut block, &mut buffer) {
            if (self.ranges.is_some() || bytes > self.block_size as u64) && block.format().is_some()
            {
                let bytes_left = self
                    .ranges
                    .map_or(u64::MAX, |ranges| ranges.len.saturating_sub(bytes));
                let helpers = workers::helpers(
                    threads,
                    bytes_left / self.block_size as u64 / BLOCKS_FOR_A_THREAD,
                );
                let model = block.like();
                let help = || self.work(model.like(), Buffer::default(), WIDEST_SHARED_ROW);
                return workers::run(helpers, &help, || self.work(block, buffer, usize::MAX));
            }
        }
    }

    fn work(&self, mut block: Block, mut buffer: Buffer<u8>, widest_row: usize) {
        // The caller's reader or writer may panic, and the others must not wait for this block.
        let work = AssertUnwindSafe(|| {
            while block.widest_row <= widest_row && self.carry(&mut block, &mut buffer).is_some() {}
        });
        if let Err(panic) = catch_unwind(work) {
            self.abort();
            resume_unwind(panic);
        }
    }

    /// Returns the bytes delivered so far, or nothing once there is no more to do.
    ///
    /// The buffer holds the block's text and then what is prepared. One for both stays in the cache.
    fn carry(&self, block: &mut Block, buffer: &mut Buffer<u8>) -> Option<u64> {
        let number = self.next_block.fetch_add(1, Ordering::Relaxed);
        let fetched = self.fetch(number, buffer)?;
        let text = fetched.as_ref().ok().map(|&(text, _)| text);
        let len = text.map_or(0, |text| text.len() as u64);
        block.guess(text);
        let verified = self.reader.take(number, |reader| {
            let verified = fetched
                .map_err(Error::read)
                .and_then(|(text, is_last)| reader.read(text, is_last, block));
            if verified.is_err() || reader.is_done() {
                self.reader.close();
            }
            verified
        })?;
        buffer.set_len(0);
        (self.prepare)(block, buffer);
        let delivered = self.delivery.take(number, |delivery| {
            delivery.outcome = (delivery.deliver)(block, buffer)
                .and(verified)
                .inspect_err(|_| self.abort());
            delivery.bytes += len;
            (self.on_progress)(delivery.bytes);
            delivery.bytes
        });
        delivered.filter(|_| !self.reader.is_closed())
    }

    /// Returns a block and whether it is the last, or nothing if the run is over.
    fn fetch<'b>(
        &'b self,
        number: u64,
        buffer: &'b mut Buffer<u8>,
    ) -> Option<io::Result<(Text<'b>, bool)>> {
        let first = self.block_size.min(FIRST_BLOCK);
        let size_at = |at: u64| {
            if at < first as u64 {
                first
            } else {
                self.block_size
            }
        };
        if let Some(ranges) = self.ranges {
            let at = number
                .checked_sub(1)
                .map_or(0, |later| first as u64 + later * self.block_size as u64);
            return Some(
                ranges
                    .read(at, size_at(at), buffer)
                    .map(|text| (text, text.len() < size_at(at))),
            );
        }
        let read = self.stream.take(number, |stream| {
            // After a short read the next may block, so it waits until the last is known to be good.
            if stream.was_short {
                self.reader.wait(number)?;
            }
            buffer.set_len(size_at(stream.bytes));
            // Reading just once answers a slow input as it comes.
            let mut reads = std::iter::from_fn(|| {
                (!self.reader.is_closed()).then(|| stream.reader.read(buffer))
            });
            let read = reads.find(|read| {
                !read
                    .as_ref()
                    .is_err_and(|error| error.kind() == ErrorKind::Interrupted)
            })?;
            let len = *read.as_ref().unwrap_or(&0);
            (stream.bytes, stream.was_short) = (stream.bytes + len as u64, len < buffer.len());
            buffer.set_len(len);
            Some(read)
        })??;
        Some(read.map(|len| (Text::of(buffer), len == 0)))
    }

    fn abort(&self) {
        self.reader.close();
        self.stream.close();
        self.delivery.close();
    }
}
