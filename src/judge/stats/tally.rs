//! Sums over whole fields. They do not depend on the order in which the fields are added.

use super::histogram::Histogram;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub cells: u64,
    pub marked: u64,
    pub rows: Histogram,
    pub columns: Histogram,
    /// This is in whole percent, rounded down.
    pub density: Histogram,
    pub has_one_cell: bool,
    pub has_empty: bool,
    /// Whether a field has both sides at the judge's limit.
    pub has_largest: bool,
    /// Whether an answer shows the highest count that its format can.
    pub has_highest_count: bool,
}

impl Tally {
    #[inline(always)]
    pub fn add_field(&mut self, rows: u64, columns: u64, marked: u64, judge_side: u64) {
        let cells = rows * columns;
        self.cells += cells;
        self.marked += marked;
        self.rows.add(rows);
        self.columns.add(columns);
        self.density.add(marked.saturating_mul(100) / cells);
        self.has_one_cell |= cells == 1;
        self.has_empty |= marked == 0;
        self.has_largest |= rows == judge_side && columns == judge_side;
    }

    pub fn merge(&mut self, other: &Self) {
        self.cells += other.cells;
        self.marked += other.marked;
        self.rows.merge(&other.rows);
        self.columns.merge(&other.columns);
        self.density.merge(&other.density);
        self.has_one_cell |= other.has_one_cell;
        self.has_empty |= other.has_empty;
        self.has_largest |= other.has_largest;
        self.has_highest_count |= other.has_highest_count;
    }
}
