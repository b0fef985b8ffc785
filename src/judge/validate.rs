//! Holds an input to the exact clean layout and the judge's limits.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Limits;
use crate::judge::lookahead::Lookahead;
use crate::read::reader::Reader;
use crate::solver::Solver;
use crate::stream::Input;
use crate::stream::block::Block;
use crate::stream::pipeline::{Deliver, End};

/// Accepts only what the judge could give: the exact clean layout, within its limits.
///
/// With `None` for a format, it is told from the input.
///
/// ```
/// use nearcount::{Format, judge::validate};
///
/// let error = validate(&b"1 2\r\n*.\r\n0 0\r\n"[..], Format::MINESWEEPER).unwrap_err();
/// assert_eq!(error.to_string(), r"1:4: field 1: expected a line end, found '\r' (lines end in LF alone)");
/// ```
///
/// # Errors
///
/// The first fault, as an error of the kind [`Input`](crate::ErrorKind::Input). Any other kind means that the
/// input could not be judged.
pub fn validate(input: impl Read, format: impl Into<Option<Format>>) -> Result<(), Error> {
    // This reader need not be `Send`, so it cannot go where there may be threads.
    let mut reader = Reader::new(Validator::from(Solver::new().format(format)).solver.rules);
    let (mut input, mut block) = (Lookahead::new(input), Block::default());
    while !reader.is_done() {
        let text = input.peek(1)?;
        block.guess(None);
        reader.read(text, text.is_empty(), &mut block)?;
        let len = text.len();
        input.skip(len);
    }
    Ok(())
}

/// Does what [`validate`] does, with the format and the threads of a [`Solver`].
///
/// ```
/// use nearcount::{Solver, judge::Validator};
///
/// Validator::from(Solver::new().threads(2)).validate("1 2\n*.\n0 0\n".as_bytes())?;
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Validator {
    solver: Solver,
}

impl From<Solver> for Validator {
    fn from(mut solver: Solver) -> Self {
        (solver.rules.is_strict, solver.rules.is_interactive) = (true, false);
        Self { solver }
    }
}

impl Validator {
    /// Allows these numbers of rows, in place of the judge's.
    pub fn rows(mut self, rows: RangeInclusive<u64>) -> Self {
        self.solver.rules.own_limits[0] = Some([*rows.start(), *rows.end()]);
        self
    }

    /// Allows these numbers of columns, in place of the judge's.
    pub fn columns(mut self, columns: RangeInclusive<u64>) -> Self {
        self.solver.rules.own_limits[1] = Some([*columns.start(), *columns.end()]);
        self
    }

    /// Reads the whole input, or up to its first fault.
    ///
    /// # Errors
    ///
    /// As for [`validate`].
    pub fn validate<'a>(&self, input: impl Into<Input<'a>>) -> Result<(), Error> {
        read(&self.solver, input.into(), &mut |_, _| Ok(())).map(drop)
    }

    /// Hands `report` the first fault of each faulty field, and any that belongs to no field. After a
    /// fault, it goes on from the next clean header that cannot be a clean row. Returns the number of fields.
    ///
    /// # Errors
    ///
    /// If the input cannot be taken for fields at all, or reading or `report` fails.
    pub fn validate_all<'a>(
        &self,
        input: impl Into<Input<'a>>,
        mut report: impl FnMut(Error) -> io::Result<()> + Send,
    ) -> Result<u64, Error> {
        let (mut solver, mut last) = (self.solver.clone(), None);
        solver.rules.reports_all = true;
        let reader = read(&solver, input.into(), &mut |block, _| {
            let mut faults = block
                .batches
                .iter_mut()
                .flat_map(|batch| batch.faults.drain(..))
                .filter(|fault| {
                    let field = fault
                        .position()
                        .and_then(|position| position.joined_field.or(position.field));
                    field.is_none() || std::mem::replace(&mut last, field) != field
                });
            faults.try_for_each(&mut report).map_err(Error::write)
        })?;
        // A stray line after the last field is put down to one more.
        Ok(reader.fields().max(last.unwrap_or(0)))
    }
}

fn read<'a>(
    solver: &Solver,
    input: Input<'_>,
    deliver: &'a mut Deliver<'a>,
) -> Result<Reader, Error> {
    let Limits { rows, columns } = solver.rules.limits();
    Limits::new(&(rows[0]..=rows[1]), &(columns[0]..=columns[1]))?;
    solver.read(
        input,
        End {
            prepare: &|_, _| {},
            deliver,
        },
    )
}
