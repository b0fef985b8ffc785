//! Rewrites inputs as one, in the clean layout.

use std::io::{Read, Seek, Write};
use std::ops::RangeInclusive;

use super::lookahead::Lookahead;
use super::respell::respell;
use super::same_format::Shown;
use crate::error::{Error, Stream, plural};
use crate::format::Format;
use crate::format::spell::Speller;
use crate::kernel::buffer::Buffer;
use crate::read::batch::Band;
use crate::solver::{Solver, Summary, write_now};
use crate::stream::Input;
use crate::stream::block::Block;
use crate::stream::pipeline::Sink;

/// Writes whatever a [`Solver`] reads as one input in the clean layout.
///
/// A bare grid gets a header. A space cannot be a cell under one, so then the format's usual cells
/// are written.
///
/// ```
/// use nearcount::{Solver, judge::Tidy};
///
/// let mut clean = Vec::new();
/// Tidy::from(Solver::new()).write("*, .\r\n".as_bytes(), &mut clean, std::io::Cursor::new(Vec::new()))?;
/// assert_eq!(clean, b"1 2\n*.\n0 0\n");
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tidy {
    solver: Solver,
    fields: Option<RangeInclusive<u64>>,
}

impl From<Solver> for Tidy {
    fn from(solver: Solver) -> Self {
        Self {
            solver,
            fields: None,
        }
    }
}

impl Tidy {
    /// Writes only these fields, counted from 1 straight through a joined file. Reading stops
    /// after them.
    pub fn fields(mut self, fields: RangeInclusive<u64>) -> Self {
        self.fields = Some(fields);
        self
    }

    /// Streams the input. The rows of a bare grid wait in `scratch`, which must be empty, until its
    /// height is known.
    ///
    /// # Errors
    ///
    /// If the input is at fault or lacks a field that was asked for, or reading or writing fails.
    /// What was written by then is only the start of an input.
    pub fn write<'a>(
        &self,
        input: impl Into<Input<'a>>,
        output: impl Write + Send,
        scratch: impl Read + Write + Seek + Send,
    ) -> Result<Summary, Error> {
        let mut joiner = self.join(output)?;
        let summary = joiner.add(input, scratch)?;
        joiner.finish()?;
        Ok(summary)
    }

    /// Begins an output that is made of several inputs. [`fields`](Self::fields) then counts
    /// straight through them all.
    ///
    /// # Errors
    ///
    /// If the range of fields is empty, or starts at 0.
    pub fn join<W: Write + Send>(&self, output: W) -> Result<Joiner<W>, Error> {
        if let Some(fields) = &self.fields
            && (fields.is_empty() || *fields.start() == 0)
        {
            let message = "fields count from 1, and a range of them cannot be empty";
            return Err(Error::options(message.to_owned()));
        }
        Ok(Joiner {
            tidy: self.clone(),
            output,
            shown: Shown::default(),
            fields_read: 0,
        })
    }
}

/// Writes several inputs as one. [`Tidy::join`] makes it.
///
/// ```
/// use std::io::Cursor;
/// use nearcount::{Solver, judge::Tidy};
///
/// let mut archive = Vec::new();
/// let mut joiner = Tidy::from(Solver::new()).join(&mut archive)?;
/// for input in ["1 1\n*\n0 0", "1 2\r\n.*\r\n0 0\r\n"] {
///     joiner.add(input.as_bytes(), Cursor::new(Vec::new()))?;
/// }
/// joiner.finish()?;
/// assert_eq!(archive, b"1 1\n*\n1 2\n.*\n0 0\n");
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Joiner<W> {
    tidy: Tidy,
    output: W,
    /// The format of the inputs so far.
    shown: Shown,
    fields_read: u64,
}

impl<W: Write + Send> Joiner<W> {
    /// Writes the fields of one more input, as [`Tidy::write`] does, and says what that input held.
    ///
    /// # Errors
    ///
    /// If the input is at fault, has another format than those before it, or brings a second
    /// field where the format allows one, or if reading or writing fails. The output is then incomplete.
    pub fn add<'a>(
        &mut self,
        input: impl Into<Input<'a>>,
        mut scratch: impl Read + Write + Seek + Send,
    ) -> Result<Summary, Error> {
        let wanted = self.wanted_of_next_input();
        let prepare = |block: &mut Block, text: &mut Buffer<u8>| {
            respell(block, Format::with_some_header, &wanted, text);
        };
        let mut own = Shown::default();
        let mut deliver = |block: &mut Block, text: &[u8]| {
            let Some(format) = block.format() else {
                return Ok(());
            };
            own.format = Some(format);
            if format.is_bare() && !own.has_marks {
                own.has_marks = block.bands().any(|band| band.marked() > 0);
            }
            if text.is_empty() {
                return Ok(());
            }
            self.shown.and(own)?;
            if format.with_some_header().is_one_field() {
                refuse_second_field(block, &wanted)?;
            }
            if !format.is_bare() {
                return write_now(&mut self.output, text);
            }
            let kept = scratch.write_all(text).and_then(|()| scratch.flush());
            kept.map_err(|cause| Error::write_to(Stream::Scratch, cause))?;
            match block.bands().find(|band| band.ends_field()) {
                Some(last) => write_bare_grid(format, last, &mut scratch, &mut self.output),
                None => Ok(()),
            }
        };
        let sink = Sink {
            prepare: &prepare,
            deliver: &mut deliver,
        };
        let last_wanted = *wanted.end();
        let is_enough = |block: &Block| ends_field(block, last_wanted);
        let reader = self
            .tidy
            .solver
            .read_until(input.into(), sink, &is_enough)?;

        let mut summary = Summary::of(&reader);
        // The reader stops at the end of a block, and what it saw past the wanted fields is chance.
        if summary.fields >= last_wanted {
            summary.fields = last_wanted;
            summary.ignored_line = None;
            summary.lacks_terminator = false;
        }
        own.format = summary.format;
        self.shown = self.shown.and(own)?;
        self.fields_read += summary.fields;
        Ok(summary)
    }

    /// Whether the last of the wanted fields has been written, so that no more inputs are needed.
    pub fn has_enough(&self) -> bool {
        let wanted = self.tidy.fields.as_ref();
        wanted.is_some_and(|wanted| self.fields_read >= *wanted.end())
    }

    /// Ends the output, with `0 0` if its format has that.
    ///
    /// # Errors
    ///
    /// If the inputs lack a field that was asked for, or writing fails.
    pub fn finish(mut self) -> Result<(), Error> {
        if let Some(wanted) = &self.tidy.fields
            && !self.has_enough()
        {
            let missing = (self.fields_read + 1).max(*wanted.start());
            let all = plural(self.fields_read, "field");
            let message = format!("there is no field {missing}: the input has {all}");
            return Err(Error::options(message));
        }
        match self.shown.format {
            Some(format) => write_now(&mut self.output, speller(format).terminator()),
            None => Ok(()),
        }
    }

    /// The wanted fields, as the next input numbers them. They start at 0 if the first is past.
    fn wanted_of_next_input(&self) -> RangeInclusive<u64> {
        let wanted = self.tidy.fields.clone().unwrap_or(1..=u64::MAX);
        let first = wanted.start().saturating_sub(self.fields_read);
        let last = wanted.end().saturating_sub(self.fields_read);
        first..=last
    }
}

/// The output has headers, whether or not the input has.
fn speller(input_format: Format) -> Speller {
    Speller::new(input_format.with_some_header())
}

fn refuse_second_field(block: &Block, wanted: &RangeInclusive<u64>) -> Result<(), Error> {
    for band in block.bands() {
        if band.place.field > *wanted.start() && wanted.contains(&band.place.field) {
            let message = "an input in this format is one field, so two cannot be joined";
            return Err(Error::options(message.to_owned()));
        }
    }
    Ok(())
}

/// Whether the block holds the last row of this field, or of a later one.
fn ends_field(block: &Block, field: u64) -> bool {
    // The first test is far quicker than the second, and rules out most blocks.
    block.last_place().field >= field
        && block
            .bands()
            .any(|band| band.place.field >= field && band.ends_field())
}

/// Writes the header that a grid's last band gives, and then the rows that have waited for it.
fn write_bare_grid(
    format: Format,
    last: Band<'_>,
    mut scratch: impl Read + Seek,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let mut header = Buffer::default();
    speller(format).header(last.height, last.columns as u64, &mut header);
    write_now(output, &header)?;

    let rewound = scratch.rewind();
    rewound.map_err(|cause| Error::read_from(Stream::Scratch, cause))?;
    // `io::copy` would not say which of the two had failed.
    let mut rows = Lookahead::new(scratch, Stream::Scratch);
    loop {
        let text = rows.peek(1)?;
        let len = text.len();
        if len == 0 {
            return Ok(());
        }
        write_now(output, &text)?;
        rows.skip(len);
    }
}
