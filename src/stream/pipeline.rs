//! Each worker carries a block through every stage, so that its bytes stay near one core.
//!
//! ```text
//! worker 1   fetch, guess │v│ prepare │d│ fetch, guess │v│ prepare │d│
//! worker 2     fetch, guess │v│ prepare │d│ fetch, guess │v│ prepare │d│
//! ```
//!
//! Only verifying (`v`) and delivering (`d`) go by turns, in the order of the blocks. A worker waits
//! only for one that is already running, so a busy machine cannot deadlock them.

use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering};

use super::source::{Fetched, Input, Source};
use super::turns::Turns;
use super::workers;
use crate::error::Error;
use crate::kernel::buffer::Buffer;
use crate::text::block::Block;
use crate::text::reader::Reader;

/// Smaller blocks spend more on system calls and turns. Larger ones fall out of the second cache.
pub const BLOCK_SIZE: usize = 256 << 10;

/// Starting a thread takes about as long as this many blocks.
const BLOCKS_FOR_A_THREAD: u64 = 4;

/// Wider rows span blocks, which leaves nothing to guess. A helper that meets one retires, so that memory
/// is not rows times threads.
const WIDEST_SHARED_ROW: usize = 2 * BLOCK_SIZE;

/// What is done with the rows. `prepare` runs on any number of blocks at once, and may fill a buffer.
/// `deliver` then gets each block and its buffer, in order.
pub struct End<'a> {
    pub prepare: &'a (dyn Fn(&mut Block, &mut Buffer<u8>) + Sync),
    pub deliver: &'a mut Deliver<'a>,
}

pub type Deliver<'a> = dyn FnMut(&mut Block, &[u8]) -> Result<(), Error> + Send + 'a;

/// Returns the reader, at the end of the input.
pub fn run(reader: Reader, input: Input<'_>, block_size: usize, threads: usize, end: End<'_>) -> Result<Reader, Error> {
    let (on_progress, is_raw) = (input.on_progress, reader.wants_raw_bytes());
    let pipeline = Pipeline::new(reader, input.open(is_raw), block_size, on_progress, end);
    let mut worker = Worker::default();
    // Most runs end here, with no thread started.
    while let Some(bytes) = pipeline.carry_block(&mut worker) {
        if bytes > block_size as u64 && worker.block.format().is_some() {
            let blocks = pipeline.source.len().map_or(u64::MAX, |len| len.saturating_sub(bytes) / block_size as u64);
            let helpers =
                workers::helpers(threads, usize::try_from(blocks / BLOCKS_FOR_A_THREAD).unwrap_or(usize::MAX));
            let model = worker.block.like();
            let help = || pipeline.work(Worker { block: model.like(), ..Worker::default() }, WIDEST_SHARED_ROW);
            workers::run(helpers, &help, || pipeline.work(worker, usize::MAX));
            break;
        }
    }
    pipeline.finish()
}

/// For a reader that cannot be sent to another thread. It is not decoded.
pub fn run_alone(reader: Reader, input: &mut dyn Read, end: End<'_>) -> Result<Reader, Error> {
    let pipeline = Pipeline::new(reader, Source::stream(Box::new(input)), BLOCK_SIZE, &|_| {}, end);
    pipeline.work(Worker::default(), usize::MAX);
    pipeline.finish()
}

#[derive(Default)]
struct Worker {
    block: Block,
    /// The block's text and then, once that is packed, what is prepared. One buffer for both stays in the cache.
    buffer: Buffer<u8>,
}

struct Pipeline<'a, 'end, R: ?Sized> {
    source: Source<'a, R>,
    block_size: usize,
    next_block: AtomicU64,
    reader: Turns<Reader>,
    prepare: &'end (dyn Fn(&mut Block, &mut Buffer<u8>) + Sync),
    delivery: Turns<Delivery<'end>>,
    on_progress: &'a (dyn Fn(u64) + Sync),
}

struct Delivery<'a> {
    deliver: &'a mut Deliver<'a>,
    bytes: u64,
    outcome: Result<(), Error>,
}

impl<'a, 'end, R: Read + ?Sized> Pipeline<'a, 'end, R> {
    fn new(
        reader: Reader,
        source: Source<'a, R>,
        block_size: usize,
        on_progress: &'a (dyn Fn(u64) + Sync),
        End { prepare, deliver }: End<'end>,
    ) -> Self {
        let (reader, delivery) = (Turns::new(reader), Turns::new(Delivery { deliver, bytes: 0, outcome: Ok(()) }));
        Self { source, block_size, next_block: AtomicU64::new(0), reader, prepare, delivery, on_progress }
    }

    fn work(&self, mut worker: Worker, widest_row: usize) {
        // The caller's reader or writer may panic, and the others must not wait for this block.
        let _on_panic = OnPanic(|| self.abort());
        while self.carry_block(&mut worker).is_some() && worker.block.widest_row <= widest_row {}
    }

    /// Returns the bytes delivered so far, or nothing once there is no more to do.
    fn carry_block(&self, Worker { block, buffer }: &mut Worker) -> Option<u64> {
        let number = self.next_block.fetch_add(1, Ordering::Relaxed);
        let Fetched { text, is_last, hold } =
            self.source.fetch(number, self.block_size, buffer, || self.reader.is_closed())?;
        let len = text.as_ref().map_or(0, |text| text.len());
        block.guess(text.as_ref().ok().copied());

        let mut reader = self.reader.wait(number)?;
        #[cfg(feature = "unstable-internals")]
        let start = std::time::Instant::now();
        let verified = text.map_err(Error::read).and_then(|text| reader.read(text, is_last, block));
        #[cfg(feature = "unstable-internals")]
        {
            reader.effort.in_turns += start.elapsed();
        }
        let is_final = verified.is_err() || reader.is_done();
        if is_final {
            self.reader.close();
        }
        drop((reader, hold));

        buffer.set_len(0);
        (self.prepare)(block, buffer);

        let mut delivery = self.delivery.wait(number)?;
        delivery.outcome = (delivery.deliver)(block, buffer).and(verified);
        delivery.bytes += len as u64;
        (self.on_progress)(delivery.bytes);
        if delivery.outcome.is_err() {
            self.abort();
        }
        (!self.reader.is_closed()).then_some(delivery.bytes)
    }

    fn abort(&self) {
        self.reader.close();
        self.source.close();
        self.delivery.close();
    }

    fn finish(self) -> Result<Reader, Error> {
        let Delivery { bytes, outcome, .. } = self.delivery.into_inner();
        self.source.leave_after(bytes);
        outcome.map(|()| self.reader.into_inner())
    }
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}
