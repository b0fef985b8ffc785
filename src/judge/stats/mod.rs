//! Says what an input holds.
//!
//! The workers `gather` the fields of their blocks into `totals`, which keep a `histogram` of
//! each side and of the density. `sequence` compares each field with the one before it.

mod gather;
mod histogram;
mod sequence;
mod totals;

use super::same_format::Shown;
use crate::error::Error;
use crate::format::Format;
use crate::solver::{Solver, Summary};
use crate::stream::Input;
use crate::stream::pipeline::Sink;
use gather::Gatherer;
pub use histogram::Spread;
use totals::Totals;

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
    /// The name of each edge case, and whether the input has it. A limit is the judge's. Those that
    /// take several fields are listed only if the format allows many.
    pub edge_cases: Vec<(&'static str, bool)>,
    /// The bars of two inputs cannot be added, so the counts behind them are kept.
    totals: Totals,
}

impl Stats {
    /// Reads the input as `solver` does, on its threads.
    ///
    /// # Errors
    ///
    /// If the input is at fault, or reading fails.
    pub fn of<'a>(solver: &Solver, input: impl Into<Input<'a>>) -> Result<Self, Error> {
        let gatherer = Gatherer::new(solver.rules.kernel);
        let sink = Sink {
            prepare: &|block, buffer| gatherer.add(block, buffer),
            deliver: &mut |_, _| Ok(()),
        };
        let reader = solver.read(input.into(), sink)?;
        Ok(Self::new(Summary::of(&reader), gatherer.into_totals()))
    }

    /// Adds the fields of another input to these. The sum has no [`Summary::ignored_line`].
    ///
    /// # Errors
    ///
    /// If the other input has another format. Nothing is then added.
    pub fn add(&mut self, other: &Self) -> Result<(), Error> {
        let mut input = self.input;
        input.format = self.shown().and(other.shown())?.format;
        input.fields += other.input.fields;
        input.ignored_line = None;
        input.lacks_terminator = false;
        let mut totals = std::mem::take(&mut self.totals);
        totals.merge(&other.totals);
        *self = Self::new(input, totals);
        Ok(())
    }

    fn shown(&self) -> Shown {
        Shown {
            format: self.input.format,
            has_marks: self.marked > 0,
        }
    }

    fn new(input: Summary, totals: Totals) -> Self {
        // An input with no format has no fields, and lacks every edge case whatever the limit is.
        let format = input.format.unwrap_or(Format::MINESWEEPER);
        let limit = format.longest_side();
        let mut edge_cases = vec![
            ("1x1", totals.squares.has(1)),
            ("one_row", totals.rows.has(1)),
            ("one_column", totals.columns.has(1)),
            ("empty", totals.empty_fields > 0),
            ("full", totals.density.has(100)),
            ("rows_at_limit", totals.rows.has(limit)),
            ("columns_at_limit", totals.columns.has(limit)),
            ("both_sides_at_limit", totals.squares.has(limit)),
            ("highest_count", totals.has_highest_count),
        ];
        if format.allows_many_fields() {
            edge_cases.push(("smaller_after_larger", totals.has_smaller_after_larger));
            edge_cases.push(("many_fields", totals.has_many_fields));
        }
        Self {
            input,
            cells: totals.cells,
            marked: totals.marked,
            rows: totals.rows.spread(),
            columns: totals.columns.spread(),
            density: totals.density.spread(),
            edge_cases,
            totals,
        }
    }
}
