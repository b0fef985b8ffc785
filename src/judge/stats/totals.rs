//! Sums over whole fields. They do not depend on the order in which the fields are added.

use super::histogram::Histogram;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub cells: u64,
    pub marked: u64,
    pub rows: Histogram,
    pub columns: Histogram,
    /// This is in whole percent, rounded down.
    pub density: Histogram,
    pub one_cell_fields: u64,
    pub empty_fields: u64,
    /// These have both sides at the judge's limit.
    pub largest_fields: u64,
    /// Whether an answer shows the highest count that its format can.
    pub has_highest_count: bool,
}

impl Totals {
    #[inline(always)]
    pub fn add_field(&mut self, rows: u64, columns: u64, marked: u64, judge_side: u64) {
        let cells = rows * columns;
        self.cells += cells;
        self.marked += marked;
        self.one_cell_fields += u64::from(cells == 1);
        self.empty_fields += u64::from(marked == 0);
        self.largest_fields += u64::from(rows == judge_side && columns == judge_side);
        self.rows.add(rows);
        self.columns.add(columns);
        self.density.add(marked.saturating_mul(100) / cells);
    }

    pub fn merge(&mut self, other: &Self) {
        self.cells += other.cells;
        self.marked += other.marked;
        self.rows.merge(&other.rows);
        self.columns.merge(&other.columns);
        self.density.merge(&other.density);
        self.one_cell_fields += other.one_cell_fields;
        self.empty_fields += other.empty_fields;
        self.largest_fields += other.largest_fields;
        self.has_highest_count |= other.has_highest_count;
    }
}
