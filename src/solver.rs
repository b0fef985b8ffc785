//! The options for reading an input, and the main use of them: writing its answers.

use std::io::{Read, Write};
use std::time::Duration;

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Rules;
use crate::kernel::Kernel;
use crate::read::reader::Reader;
use crate::stream::Input;
use crate::stream::block::Block;
use crate::stream::pace::{BLOCK_SIZE, LEAST_BLOCK_SIZE, Pace};
use crate::stream::pipeline::{self, Deliver, IsEnough, Sink};
use crate::stream::turns::PATIENCE;

/// A block's faults wait for their turn to be reported, and may take fifty times the memory of its text.
const LARGEST_DAMAGED_BLOCK: usize = 128 << 10;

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
    pub(crate) rules: Rules,
    pub(crate) threads: usize,
    pub(crate) pace: Pace,
    /// How long a worker spins for its turn to deliver.
    pub(crate) patience: Duration,
}

/// What a successful [`Solver::solve`] read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The format that was given or told. An input with no fields needs none.
    pub format: Option<Format>,
    /// How many fields were answered.
    pub fields: u64,
    /// The line on which text goes on after the final `0 0`. That text holds no field.
    pub ignored_line: Option<u64>,
    /// Whether the format ends in `0 0`, and the input does not.
    pub(crate) lacks_terminator: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            threads: 0,
            pace: Pace::Fitted(BLOCK_SIZE),
            patience: PATIENCE,
        }
    }
}

impl Solver {
    /// Tells the format from the input, and uses the fastest kernel on every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format. The default is [`Format::AUTO`].
    pub fn format(mut self, format: Format) -> Self {
        self.rules.format = format;
        self
    }

    /// Counts with this kernel.
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.rules.kernel = kernel;
        self
    }

    /// Uses up to this many threads, the calling one included. Fewer are used where more could not
    /// help, or would not fit in the address space.
    ///
    /// The default, 0, is one for each core or, inside a rayon task, for each thread of its pool.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Takes each `0 0` as the end of one file and the start of the next, whose titles count from 1.
    /// A file may then lack its last line end, so that the next header follows on the same line.
    pub fn concatenated(mut self, concatenated: bool) -> Self {
        self.rules.is_concatenated = concatenated;
        self
    }

    /// Stops at the first `0 0`, and reads no further. Otherwise text after it that could hold a test is
    /// a fault. This also suits input that a person types. [`concatenated`](Self::concatenated) overrides it.
    pub fn ignore_rest(mut self, ignore_rest: bool) -> Self {
        self.rules.ignores_rest = ignore_rest;
        self
    }

    pub(crate) fn with_block_size(mut self, bytes: usize) -> Self {
        self.pace = Pace::Fixed(bytes.max(LEAST_BLOCK_SIZE));
        self
    }

    pub(crate) fn reading_past_damage(mut self) -> Self {
        self.rules.reads_past_damage = true;
        self.pace = self.pace.at_most(LARGEST_DAMAGED_BLOCK);
        self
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
    pub fn solve(
        &self,
        input: impl Read + Send,
        output: impl Write + Send,
    ) -> Result<Summary, Error> {
        self.solve_from(Input::reader(input), output)
    }

    /// Does what [`solve`](Self::solve) does, but faster for a `&File`, a string or bytes, where each
    /// thread reads for itself.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_from<'a>(
        &self,
        input: impl Into<Input<'a>>,
        mut output: impl Write + Send,
    ) -> Result<Summary, Error> {
        self.answer(input.into(), &mut |_, text| write_now(&mut output, text))
    }

    /// Hands `deliver` each block with its answers.
    pub(crate) fn answer<'a>(
        &self,
        input: Input<'_>,
        deliver: &'a mut Deliver<'a>,
    ) -> Result<Summary, Error> {
        let sink = Sink {
            prepare: &Block::print,
            deliver,
        };
        let reader = self.read(input, sink)?;
        Ok(Summary::of(&reader))
    }

    /// Hands `sink` all the rows of the input. Returns the reader, which can say what it has read.
    pub(crate) fn read(&self, input: Input<'_>, sink: Sink<'_>) -> Result<Reader, Error> {
        self.read_until(input, sink, &|_| false)
    }

    /// Does what [`read`](Self::read) does, but stops after a block that `is_enough`.
    pub(crate) fn read_until(
        &self,
        input: Input<'_>,
        sink: Sink<'_>,
        is_enough: &IsEnough<'_>,
    ) -> Result<Reader, Error> {
        self.rules.format.check()?;
        let reader = Reader::new(self.rules);
        pipeline::run(
            reader,
            input,
            self.pace,
            self.threads,
            self.patience,
            sink,
            is_enough,
        )
    }
}

/// Writes and flushes, so that the answers to a slow input appear as it comes.
pub(crate) fn write_now(output: &mut dyn Write, text: &[u8]) -> Result<(), Error> {
    if text.is_empty() {
        return Ok(());
    }
    output.write_all(text).map_err(Error::write)?;
    output.flush().map_err(Error::write)
}

impl Summary {
    pub(crate) fn of(reader: &Reader) -> Self {
        Self {
            format: reader.format(),
            fields: reader.fields(),
            ignored_line: reader.ignored_line(),
            lacks_terminator: reader.lacks_terminator(),
        }
    }
}
