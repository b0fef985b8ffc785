//! Each worker carries a block through all four stages, so that its bytes stay near one core.
//!
//! ```text
//! worker 1   read │ pack │ count │ write │ read │ pack │ count │ write
//! worker 2        │ read │ pack  │ count │ write │ read │ pack │ count
//! ```
//!
//! Reading, packing and writing each go by turns, in the order of the blocks. Any number of
//! workers count at once. A worker waits only for one that is already running, so a busy pool
//! cannot deadlock them.

use std::io::{ErrorKind, Read};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::source::Source;
use super::turns::{Queue, take};
use super::{Solver, Summary};
use crate::error::Error;
use crate::text::Parser;
use crate::text::batch::Batch;
use crate::text::format::Format;
use crate::text::print::Answers;

/// The answers to one block.
pub struct Solved<'a> {
    pub format: Format,
    pub batch: &'a Batch,
    pub text: &'a [u8],
}

struct Parsing {
    parser: Parser,
    next_ticket: u64,
}

struct Writing<F> {
    sink: F,
    outcome: Result<(), Error>,
}

struct Pipeline<'a, R, F> {
    solver: &'a Solver,
    source: Mutex<Source<R>>,
    parsing: Mutex<Parsing>,
    writing: Mutex<Writing<F>>,
    queue: Queue,
    /// Set when no more is to be read.
    is_over: AtomicBool,
}

#[derive(Default)]
struct Buffers {
    /// A block of input and then, once that is packed, its answers. One buffer for both stays in the cache.
    text: Vec<u8>,
    batch: Batch,
    answers: Answers,
}

/// Hands the answers to `sink`, in order.
pub fn run<R, F>(solver: &Solver, input: R, sink: F) -> Result<Summary, Error>
where
    R: Read + Send,
    F: FnMut(Solved<'_>) -> Result<(), Error> + Send,
{
    let pipeline = Pipeline {
        solver,
        source: Mutex::new(Source::new(input, solver.block_size)),
        parsing: Mutex::new(Parsing { parser: solver.parser(), next_ticket: 0 }),
        writing: Mutex::new(Writing { sink, outcome: Ok(()) }),
        queue: Queue::default(),
        is_over: AtomicBool::new(false),
    };
    let mut buffers = Buffers::default();
    while pipeline.carry_block(&mut buffers).is_some() && !pipeline.needs_help() {}
    if !pipeline.is_over() {
        pipeline.work_together(buffers);
    }
    pipeline.finish()
}

impl<R, F> Pipeline<'_, R, F>
where
    R: Read + Send,
    F: FnMut(Solved<'_>) -> Result<(), Error> + Send,
{
    fn needs_help(&self) -> bool {
        take(&self.source).is_some_and(|source| source.is_past_first_block())
            && take(&self.parsing).is_some_and(|parsing| parsing.parser.format().is_some())
    }

    /// The helpers get a pool of their own: they block on input and output, which would starve
    /// the caller's. If it cannot be had, this thread does all the work.
    fn work_together(&self, buffers: Buffers) {
        let helpers = self.solver.thread_count() - 1;
        match (helpers > 0).then(|| rayon::ThreadPoolBuilder::new().num_threads(helpers).build()) {
            Some(Ok(pool)) => pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| self.work(Buffers::default()));
                self.work(buffers);
            }),
            _ => self.work(buffers),
        }
    }

    fn work(&self, mut buffers: Buffers) {
        // The caller's reader or writer may panic, and the others must not wait for this ticket.
        let on_panic = OnDrop(|| self.abort());
        while self.carry_block(&mut buffers).is_some() {}
        std::mem::forget(on_panic);
    }

    /// Returns nothing once there is no more to do.
    fn carry_block(&self, Buffers { text, batch, answers }: &mut Buffers) -> Option<()> {
        let mut source = take(&self.source).filter(|_| !self.is_over())?;
        let read = source.read(text);
        if read.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
            return Some(());
        }

        // Taking this turn before leaving the last keeps the blocks in order.
        let mut parsing = take(&self.parsing).filter(|_| !self.is_over())?;
        // After a short read the next may block, so it waits until this one is known to be good.
        let source = read.as_ref().is_ok_and(|&(_, is_full)| !is_full).then_some(source);
        let parsed = match read {
            Ok((block, _)) => parsing.parser.feed(block, batch),
            Err(error) => {
                batch.clear();
                Err(Error::read(error))
            }
        };
        if parsed.is_err() || parsing.parser.is_done() {
            self.is_over.store(true, Ordering::Relaxed);
        }
        let (ticket, format) = (parsing.next_ticket, parsing.parser.format());
        parsing.next_ticket += 1;
        drop((parsing, source));

        let solved =
            format.map(|format| Solved { format, batch, text: answers.write(self.solver.kernel, format, batch, text) });

        let mut writing = self.queue.wait(ticket).then(|| take(&self.writing))??;
        let written = solved.filter(|solved| !solved.text.is_empty()).map_or(Ok(()), &mut writing.sink);
        writing.outcome = written.and(parsed);
        if writing.outcome.is_err() {
            self.abort();
        }
        drop(writing);
        self.queue.serve_next();
        (!self.is_over()).then_some(())
    }

    fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed)
    }

    fn abort(&self) {
        self.is_over.store(true, Ordering::Relaxed);
        self.queue.close();
    }

    fn finish(self) -> Result<Summary, Error> {
        self.writing.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()).outcome?;
        let parser = self.parsing.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()).parser;
        Ok(Summary { format: parser.format(), fields: parser.fields(), ignored_line: parser.ignored_line() })
    }
}

struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
