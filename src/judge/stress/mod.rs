//! Runs a solution on input after input until it fails, and then finds a small input that shows it.
//!
//! `plan` chooses the inputs, and `search` goes through them. `finding` judges a run and shrinks
//! its input, and `failure` holds the verdicts.

mod failure;
pub(crate) mod finding;
mod plan;
pub(crate) mod search;

use std::io;
use std::ops::RangeInclusive;

use crate::error::Error;
use crate::format::Format;

pub use failure::Failure;
use finding::SHRINKING_TIME;
pub use finding::{Counterexample, Run};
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
        let mut search = Search::new(self)?;
        while !search.is_over() {
            search.try_next(&mut solution)?;
        }
        let Some(mut finding) = search.finding else {
            return Ok(None);
        };
        finding.shrink(SHRINKING_TIME, &mut solution)?;
        Ok(Some(finding.counterexample))
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/solutions.md")]
struct ManualExamples;
