//! Holds an input to the exact clean layout and the judge's limits.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Limits;
use crate::read::reader::Reader;
use crate::solver::Solver;
use crate::stream::Input;
use crate::stream::pipeline::{Deliver, Sink};

/// Accepts only what the judge could give: the exact clean layout, within its limits.
///
/// With [`Format::AUTO`], the input tells the format.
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
pub fn validate(input: impl Read + Send, format: Format) -> Result<(), Error> {
    Validator::from(Solver::new().format(format)).validate(Input::reader(input))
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
        solver.rules.is_strict = true;
        solver.rules.needs_clean_layout = true;
        solver.rules.ignores_rest = false;
        Self { solver }
    }
}

impl Validator {
    /// Allows these numbers of rows, in place of the judge's.
    pub fn rows(mut self, rows: RangeInclusive<u64>) -> Self {
        self.solver.rules.own_rows = Some([*rows.start(), *rows.end()]);
        self
    }

    /// Allows these numbers of columns, in place of the judge's.
    pub fn columns(mut self, columns: RangeInclusive<u64>) -> Self {
        self.solver.rules.own_columns = Some([*columns.start(), *columns.end()]);
        self
    }

    /// Forgives every spelling that a [`Solver`] tolerates.
    pub(crate) fn ignoring_space(mut self) -> Self {
        self.solver.rules.needs_clean_layout = false;
        self
    }

    /// Reads the whole input, or up to its first fault.
    ///
    /// # Errors
    ///
    /// As for [`validate`].
    pub fn validate<'a>(&self, input: impl Into<Input<'a>>) -> Result<(), Error> {
        self.read(input.into(), &mut |_, _| Ok(()))?;
        Ok(())
    }

    /// Hands `report` the first fault of each faulty field, and any that belongs to no field.
    /// Returns the number of fields.
    ///
    /// Whatever a [`Solver`] can read is numbered and counted as it would be there. After a line that
    /// cannot be read, it goes on from the next header. If a fault hides where that is, it says so:
    /// see [`Error::loses_count`].
    ///
    /// # Errors
    ///
    /// If the input cannot be taken for fields at all, or reading or `report` fails.
    pub fn validate_all<'a>(
        &self,
        input: impl Into<Input<'a>>,
        mut report: impl FnMut(Error) -> io::Result<()> + Send,
    ) -> Result<u64, Error> {
        let mut validator = self.clone();
        validator.solver = validator.solver.reading_past_damage();
        let reader = validator.read(input.into(), &mut |block, _| {
            for batch in block.packed.batches_mut() {
                for fault in batch.faults.drain(..) {
                    report(fault).map_err(Error::write)?;
                }
            }
            Ok(())
        })?;
        Ok(reader.fields())
    }

    fn read<'a>(&self, input: Input<'_>, deliver: &'a mut Deliver<'a>) -> Result<Reader, Error> {
        // The ranges that the caller gave may be empty, or past what any field can have.
        let Limits { rows, columns } = self.solver.rules.limits();
        Limits::new(&(rows[0]..=rows[1]), &(columns[0]..=columns[1]))?;
        let sink = Sink {
            prepare: &|_, _| {},
            deliver,
        };
        self.solver.read(input, sink)
    }
}
