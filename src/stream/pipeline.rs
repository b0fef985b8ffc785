//! Each worker carries a block through every stage, so that its bytes stay near one core.
//!
//! ```text
//! worker 1   fetch, guess │v│ prepare │d│ fetch, guess │v│ prepare │d│
//! worker 2     fetch, guess │v│ prepare │d│ fetch, guess │v│ prepare │d│
//! ```
//!
//! Verifying (`v`) and delivering (`d`) go by turns, in the order of the blocks, and so does
//! fetching from a stream. A block gets its number from the worker that carries it. So a worker
//! only ever waits for another that has already started, and a busy machine cannot deadlock them.
//!
//! The calling thread is the first worker. It starts helpers only once the input has proved long.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::block::Block;
use super::input::Input;
use super::pace::{BLOCK_SIZE, Pace};
use super::source::{Fetched, Source};
use super::turns::Turns;
use crate::error::Error;
use crate::kernel::buffer::Buffer;
use crate::read::reader::Reader;
use crate::threads;

/// Wider rows span blocks, which leaves nothing to guess. A helper that meets one retires, so that
/// only one worker needs memory for such rows.
const WIDEST_SHARED_ROW: usize = BLOCK_SIZE;

/// What a command does with the rows.
pub struct Sink<'a> {
    /// Runs on any number of blocks at once, and may fill a buffer for each.
    pub prepare: &'a Prepare<'a>,
    /// Gets each block and its buffer, in order.
    pub deliver: &'a mut Deliver<'a>,
}

pub type Prepare<'a> = dyn Fn(&mut Block, &mut Buffer<u8>) + Sync + 'a;
pub type Deliver<'a> = dyn FnMut(&mut Block, &[u8]) -> Result<(), Error> + Send + 'a;

/// Says whether a block holds the last rows that are wanted.
pub type IsEnough<'a> = dyn Fn(&Block) -> bool + Sync + 'a;

/// Reads until the input ends, something fails, or a block `is_enough`. Returns the reader as it
/// then stands. A worker spins for as long as its `patience` for its turn to deliver.
pub fn run(
    reader: Reader,
    input: Input<'_>,
    pace: Pace,
    threads: usize,
    patience: Duration,
    sink: Sink<'_>,
    is_enough: &IsEnough<'_>,
) -> Result<Reader, Error> {
    let delivery = Delivery {
        deliver: sink.deliver,
        bytes: 0,
        outcome: Ok(()),
    };
    let pipeline = Pipeline {
        source: Source::new(input.origin, reader.wants_raw_bytes(), pace),
        next_block: AtomicU64::new(0),
        verifying: Turns::new(reader),
        is_enough,
        prepare: sink.prepare,
        delivering: Turns::with_patience(delivery, patience),
        on_progress: input.on_progress,
        before_wide_rows: input.before_wide_rows,
    };
    pipeline.lead(threads);

    let delivery = pipeline.delivering.into_inner();
    pipeline.source.leave_after(delivery.bytes);
    delivery.outcome?;
    Ok(pipeline.verifying.into_inner())
}

/// What the workers share.
struct Pipeline<'a, 'sink> {
    source: Source<'a>,
    next_block: AtomicU64,
    /// These turns are closed as soon as no later block is wanted.
    verifying: Turns<Reader>,
    is_enough: &'a IsEnough<'a>,
    prepare: &'sink Prepare<'sink>,
    delivering: Turns<Delivery<'sink>>,
    on_progress: &'a (dyn Fn(u64) + Sync),
    before_wide_rows: Option<&'a (dyn Fn() + Sync)>,
}

struct Delivery<'a> {
    deliver: &'a mut Deliver<'a>,
    /// The length of the input's blocks that have been delivered.
    bytes: u64,
    outcome: Result<(), Error>,
}

/// What a worker has to itself, and reuses from block to block.
#[derive(Default)]
struct Worker {
    block: Block,
    /// Holds the block's text, and then what is prepared. One buffer for both stays in the cache.
    buffer: Buffer<u8>,
}

impl Pipeline<'_, '_> {
    /// The calling thread's part: it works alone at first, and then beside its helpers.
    fn lead(&self, threads: usize) {
        let mut leader = Worker::default();
        let most_of_use = loop {
            let Some(bytes_delivered) = self.carry_block(&mut leader) else {
                return;
            };
            if let Some(wait) = self.before_wide_rows
                && leader.block.packed.widest_row > WIDEST_SHARED_ROW
            {
                wait();
                return threads::on_passing_thread(|| self.work(leader, usize::MAX));
            }
            let most_of_use = self.source.helpers_of_use(bytes_delivered);
            // A helper could guess nothing before the format is known.
            if most_of_use > 0 && leader.block.format().is_some() {
                break most_of_use;
            }
        };
        let helpers = threads::helpers(threads, most_of_use);
        let model = leader.block.for_helper();
        let help = || {
            let helper = Worker {
                block: model.for_helper(),
                buffer: Buffer::default(),
            };
            self.work(helper, WIDEST_SHARED_ROW);
        };
        threads::run(helpers, &help, || self.work(leader, usize::MAX));
    }

    /// Carries blocks until the run is over, or a row is wider than this worker may keep.
    fn work(&self, mut worker: Worker, widest_row: usize) {
        let carry_blocks = AssertUnwindSafe(|| {
            while worker.block.packed.widest_row <= widest_row {
                if self.carry_block(&mut worker).is_none() {
                    break;
                }
            }
        });
        // The caller's reader or writer may panic, and the others must not wait for this block.
        if let Err(panic) = catch_unwind(carry_blocks) {
            self.abort();
            resume_unwind(panic);
        }
    }

    /// Takes the next block through every stage. Returns the bytes delivered so far, or nothing
    /// once there is no more to do.
    fn carry_block(&self, worker: &mut Worker) -> Option<u64> {
        let Worker { block, buffer } = worker;
        let number = self.next_block.fetch_add(1, Ordering::Relaxed);

        let fetched = self.source.fetch(number, buffer, &self.verifying)?;
        let text = fetched.as_ref().ok().map(|fetched| fetched.text);
        let len = text.map_or(0, |text| text.len() as u64);
        block.packed.guess(text);

        let verified = self
            .verifying
            .take(number, |reader| self.verify(reader, fetched, block))?;

        // The rows before a fault are still prepared and delivered.
        buffer.set_len(0);
        (self.prepare)(block, buffer);

        let bytes_delivered = self.delivering.take(number, |delivery| {
            let delivered = (delivery.deliver)(block, buffer);
            delivery.outcome = delivered.and(verified);
            if delivery.outcome.is_err() {
                self.abort();
            }
            delivery.bytes += len;
            (self.on_progress)(delivery.bytes);
            delivery.bytes
        })?;

        if self.verifying.is_closed() {
            return None;
        }
        Some(bytes_delivered)
    }

    /// Has the reader adopt or correct the block's guess, and read whatever that left.
    fn verify(
        &self,
        reader: &mut Reader,
        fetched: io::Result<Fetched<'_>>,
        block: &mut Block,
    ) -> Result<(), Error> {
        let verified = match fetched {
            Ok(fetched) => {
                reader.set_decoded(fetched.is_decoded);
                reader.read(fetched.text, fetched.is_last, &mut block.packed)
            }
            Err(error) => Err(Error::read(error)),
        };
        // Rows whose format is untold cannot be used, so the fault that keeps it untold stands.
        if block.format().is_some() && (self.is_enough)(block) {
            // Any fault comes after the wanted rows. With shorter blocks it would not be seen.
            self.verifying.close();
            return Ok(());
        }
        if verified.is_err() || reader.is_done() {
            self.verifying.close();
        }
        verified
    }

    /// Lets every worker go, whatever it is waiting for.
    fn abort(&self) {
        self.verifying.close();
        self.source.close();
        self.delivering.close();
    }
}
