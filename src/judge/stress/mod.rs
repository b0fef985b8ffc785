//! Runs a solution on input after input until it fails, and then finds a small input that shows it.
//!
//! `plan` chooses the inputs, `search` judges and shrinks them, and `outcome` holds the results.

mod outcome;
mod plan;
mod search;

use std::io;
use std::ops::RangeInclusive;

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Limits;
use crate::judge::cases::field::read_fields;
use crate::judge::cases::spelling::Spelling;
use crate::judge::check::Checker;
use crate::solver::{Solver, Summary};

pub use outcome::{Counterexample, Failure, Run};
use plan::Plan;
use search::Search;

/// Tries a solution on edge cases and then on random inputs, all within the judge's limits.
///
/// ```
/// use nearcount::Format;
/// use nearcount::judge::{Run, Stress};
///
/// let always_zero = |_input: &[u8]| Ok(Run::Finished(b"0\n".to_vec()));
/// let found = Stress::new(Format::ADJACENT_COUNT, 1).run(always_zero)?;
/// assert_eq!(found.unwrap().input, b"1 1\n#\n");
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    format: Format,
    seed: u64,
    runs: u64,
    /// These two take the place of the judge's limits.
    rows: Option<RangeInclusive<u64>>,
    columns: Option<RangeInclusive<u64>>,
    concatenated: bool,
    ignore_space: bool,
}

impl Stress {
    /// Makes 500 runs, and accepts only the right bytes.
    pub fn new(format: Format, seed: u64) -> Self {
        Self {
            format,
            seed,
            runs: 500,
            rows: None,
            columns: None,
            concatenated: false,
            ignore_space: false,
        }
    }

    /// Makes this many runs, edge cases included and shrinking aside.
    pub fn runs(mut self, runs: u64) -> Self {
        self.runs = runs;
        self
    }

    /// Gives fields these numbers of rows, in place of the judge's.
    ///
    /// With this or [`columns`](Self::columns), the edge cases include sides of 8, 16, 32 and each
    /// multiple of 64, and one less and one more.
    pub fn rows(mut self, rows: RangeInclusive<u64>) -> Self {
        self.rows = Some(rows);
        self
    }

    /// Gives fields these numbers of columns, in place of the judge's.
    pub fn columns(mut self, columns: RangeInclusive<u64>) -> Self {
        self.columns = Some(columns);
        self
    }

    /// Accepts the right words with any spacing.
    pub fn ignore_space(mut self, ignore_space: bool) -> Self {
        self.ignore_space = ignore_space;
        self
    }

    /// Makes [`run_on`](Self::run_on) take the fields of a joined file, as one input.
    pub fn concatenated(mut self, concatenated: bool) -> Self {
        self.concatenated = concatenated;
        self
    }

    /// Calls `solution` on each input, and stops at its first failure. Shrinking that input takes a
    /// minute at most.
    ///
    /// A presentation error does not stop it, and is returned only if no graver failure follows.
    ///
    /// # Errors
    ///
    /// If `solution` returns one, which means that it could not be run at all, or if the sides
    /// allow no field, or one of more than 16,777,216 cells.
    pub fn run(
        &self,
        mut solution: impl FnMut(&[u8]) -> io::Result<Run>,
    ) -> Result<Option<Counterexample>, Error> {
        self.format.check()?;
        let format = self.format.told(Format::MINESWEEPER);
        let mut plan = Plan::new(format, self.rows.clone(), self.columns.clone(), self.seed)?;
        let mut search = Search::new(format, self.checker(format), plan.limits, &mut solution);
        while search.runs() < self.runs && !search.is_over() {
            search.try_fields(plan.next_input())?;
        }
        search.finish()
    }

    /// Tries `solution` on this input alone, and shrinks it if that fails. No limits bind it.
    ///
    /// The solution gets the input in the clean layout. If its answer has the right words, and the
    /// input is spelled otherwise, it then gets the very bytes, as run 2.
    ///
    /// # Errors
    ///
    /// If the input is at fault, or `solution` cannot be run at all.
    pub fn run_on(
        &self,
        input: &[u8],
        mut solution: impl FnMut(&[u8]) -> io::Result<Run>,
    ) -> Result<(Option<Counterexample>, Summary), Error> {
        let solver = Solver::new()
            .format(self.format)
            .concatenated(self.concatenated);
        let (summary, fields) = read_fields(&solver, input.into())?;
        let format = summary.format.unwrap_or(Format::MINESWEEPER);
        if format.is_one_field() && fields.len() > 1 {
            let message = "single fields that were joined make no one input";
            return Err(Error::options(message.to_owned()));
        }

        let mut search = Search::new(format, self.checker(format), Limits::WIDEST, &mut solution);
        search.try_fields(fields.clone())?;

        // A solution cannot be expected to read a joined file as it stands.
        let has_own_spelling =
            !self.concatenated && Spelling::CLEAN.input(format, &fields) != input;
        if has_own_spelling && !search.is_over() {
            search.try_spelled(&fields, input.to_vec())?;
        }
        Ok((search.finish()?, summary))
    }

    fn checker(&self, format: Format) -> Checker {
        Checker::new()
            .format(format)
            .ignore_space(self.ignore_space)
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/solutions.md")]
struct ManualExamples;
