//! Says what an input holds.
//!
//! The workers `gather` the fields of their blocks into a `tally`, which keeps a `histogram` of
//! each side and of the density.

mod gather;
mod histogram;
mod tally;

use super::same_format::same_format;
use crate::error::Error;
use crate::format::Format;
use crate::solver::{Solver, Summary};
use crate::stream::Input;
use crate::stream::pipeline::End;
use gather::Gatherer;
pub use histogram::Spread;
use tally::Tally;

/// What an input holds, and which edge cases it has and lacks.
///
/// ```
/// use nearcount::{Solver, judge::Stats};
///
/// let stats = Stats::of(&Solver::new(), "2 3\n*..\n..*\n1 1\n.\n0 0\n".as_bytes())?;
/// assert_eq!((stats.input.fields, stats.cells, stats.marked, stats.columns.most), (2, 7, 2, 3));
/// assert!(stats.edge_cases.contains(&("1x1", true)));
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Its format and its number of fields.
    pub input: Summary,
    /// The cells of all the fields.
    pub cells: u64,
    /// How many of those are marked.
    pub marked: u64,
    /// The fields' heights.
    pub rows: Spread,
    /// The fields' widths.
    pub columns: Spread,
    /// The share of each field's cells that are marked, in whole percent, rounded down.
    pub density: Spread,
    /// The name of each edge case, and whether some field is one. A limit is the judge's.
    pub edge_cases: Vec<(&'static str, bool)>,
    /// The bars of two inputs cannot be added, so the counts behind them are kept.
    tally: Tally,
}

impl Stats {
    /// Reads the input as `solver` does, on its threads.
    ///
    /// # Errors
    ///
    /// If the input is at fault, or reading fails.
    pub fn of<'a>(solver: &Solver, input: impl Into<Input<'a>>) -> Result<Self, Error> {
        let gatherer = Gatherer::new(solver.rules.kernel);
        let end = End {
            prepare: &|block, buffer| gatherer.add(block, buffer),
            deliver: &mut |_, _| Ok(()),
        };
        let reader = solver.read(input.into(), end)?;
        Ok(Self::new(Summary::of(&reader), gatherer.into_tally()))
    }

    /// Adds the fields of another input to these. The sum has no [`Summary::ignored_line`].
    ///
    /// # Errors
    ///
    /// If the other input has another format. Nothing is then added.
    pub fn add(&mut self, other: &Self) -> Result<(), Error> {
        let mut input = self.input;
        input.format = same_format(input.format, other.input.format)?;
        input.fields += other.input.fields;
        input.ignored_line = None;
        let mut tally = std::mem::take(&mut self.tally);
        tally.merge(&other.tally);
        *self = Self::new(input, tally);
        Ok(())
    }

    fn new(input: Summary, tally: Tally) -> Self {
        // An input with no format has no fields, and lacks every edge case whatever the limit is.
        let limit = input.format.unwrap_or(Format::MINESWEEPER).judge_side;
        let edge_cases = vec![
            ("1x1", tally.one_cell_fields > 0),
            ("one_row", tally.rows.has(1)),
            ("one_column", tally.columns.has(1)),
            ("empty", tally.empty_fields > 0),
            ("full", tally.density.has(100)),
            ("rows_at_limit", tally.rows.has(limit)),
            ("columns_at_limit", tally.columns.has(limit)),
            ("both_sides_at_limit", tally.largest_fields > 0),
            ("highest_count", tally.has_highest_count),
        ];
        Self {
            input,
            cells: tally.cells,
            marked: tally.marked,
            rows: tally.rows.spread(),
            columns: tally.columns.spread(),
            density: tally.density.spread(),
            edge_cases,
            tally,
        }
    }
}
