//! Holds an input to the exact clean layout and the judge's limits.

use std::io::Read;
use std::ops::RangeInclusive;

use super::lookahead::Lookahead;
use crate::error::Error;
use crate::solver::Solver;
use crate::stream::Input;
use crate::stream::pipeline::End;
use crate::text::block::Block;
use crate::text::format::Format;
use crate::text::reader::Reader;
use crate::text::rules::Limits;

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
        let Limits { rows, columns } = self.solver.rules.limits();
        Limits::new(&(rows[0]..=rows[1]), &(columns[0]..=columns[1]))?;
        self.solver.read(input.into(), End { prepare: &|_, _| {}, deliver: &mut |_, _| Ok(()) }).map(drop)
    }
}
