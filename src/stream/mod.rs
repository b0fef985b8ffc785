//! Solves an input of any length through a few reused blocks, on any number of threads.

pub mod pipeline;
pub mod source;
mod turns;

use std::io::{Read, Write};
use std::num::NonZero;

use crate::error::Error;
use crate::kernel::Kernel;
use crate::text::format::Format;
use crate::text::{AtTerminator, Parser};

/// Smaller blocks spend more on system calls. Larger ones gain little, and a block of 1×1 fields takes
/// nearly twenty times its size in memory.
pub const BLOCK_SIZE: usize = 512 << 10;

/// More workers than this could only wait for their turns.
const MAX_THREADS: usize = 256;

/// Answers every field of a stream.
///
/// ```
/// use nearcount::Solver;
///
/// let input = "2 3\n*..\n..*\n0 0\n";
/// let mut answer = Vec::new();
/// let summary = Solver::new().solve(input.as_bytes(), &mut answer)?;
/// assert_eq!(answer, b"Field #1:\n*21\n12*\n");
/// assert_eq!(summary.fields, 1);
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    format: Option<Format>,
    kernel: Kernel,
    threads: usize,
    concatenated: bool,
    interactive: bool,
    block_size: usize,
}

/// What a successful [`Solver::solve`] read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The format that was given or told. An input with no fields needs none.
    pub format: Option<Format>,
    /// How many fields were answered.
    pub fields: u64,
    /// The line on which text goes on after the final `0 0`. That text was not answered.
    pub ignored_line: Option<u64>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            format: None,
            kernel: Kernel::default(),
            threads: 0,
            concatenated: false,
            interactive: false,
            block_size: BLOCK_SIZE,
        }
    }
}

impl Solver {
    /// Tells the format from the input, and uses the fastest kernel on every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format. With `None`, the input's first cells tell it.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Counts with this kernel.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Uses up to this many threads, the calling one included, and at most 256.
    ///
    /// The default, 0, is one for each core or, inside a rayon task, for each thread of its pool.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Takes each `0 0` as the end of one file and the start of the next, whose titles count from 1.
    pub fn concatenated(self, concatenated: bool) -> Self {
        Self { concatenated, ..self }
    }

    /// Returns at `0 0` at once, without reading on to see whether text follows it. This suits
    /// input that a person types. [`concatenated`](Self::concatenated) overrides it.
    pub fn interactive(self, interactive: bool) -> Self {
        Self { interactive, ..self }
    }

    pub(crate) fn with_block_size(self, bytes: usize) -> Self {
        // The decoder needs room for a whole character.
        Self { block_size: bytes.max(4), ..self }
    }

    /// Writes the answer to each field of `input`, as soon as the field and the format are known.
    ///
    /// Neither side needs a buffer. The output is the same for every kernel and thread count, and
    /// it is safe to call this inside a rayon task.
    ///
    /// # Errors
    ///
    /// At the first fault in the input, or when reading or writing fails. Every field before a
    /// faulty one has then been written, and perhaps some leading rows of that one.
    ///
    /// The call returns only when no thread is inside `input.read`. A reader that may block for long
    /// can return [`Interrupted`](std::io::ErrorKind::Interrupted) now and then, to be let go
    /// sooner after a failure.
    pub fn solve(&self, input: impl Read + Send, mut output: impl Write + Send) -> Result<Summary, Error> {
        pipeline::run(self, input, |solved| {
            output.write_all(solved.text).and_then(|()| output.flush()).map_err(Error::write)
        })
    }

    fn parser(&self) -> Parser {
        let at_terminator = match (self.concatenated, self.interactive) {
            (true, _) => AtTerminator::BeginNextFile,
            (false, true) => AtTerminator::Stop,
            (false, false) => AtTerminator::LookFurther,
        };
        Parser::new(self.format, at_terminator, self.kernel)
    }

    fn thread_count(&self) -> usize {
        match self.threads {
            0 if rayon::current_thread_index().is_some() => rayon::current_num_threads(),
            0 => std::thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads,
        }
        .min(MAX_THREADS)
    }
}
