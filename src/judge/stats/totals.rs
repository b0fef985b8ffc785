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
    /// The sides of the square fields. Any other field counts as 0.
    pub squares: Histogram,
    pub empty_fields: u64,
    /// Whether an answer shows the highest count that its format can.
    pub has_highest_count: bool,
    /// Whether a field comes straight after one of its file that has more rows and more columns.
    pub has_smaller_after_larger: bool,
    /// Whether a file has more fields than a byte can count.
    pub has_many_fields: bool,
}

impl Totals {
    #[inline(always)]
    pub fn add_field(&mut self, rows: u64, columns: u64, marked: u64) {
        let cells = rows * columns;
        self.cells += cells;
        self.marked += marked;
        self.empty_fields += u64::from(marked == 0);
        self.rows.add(rows);
        self.columns.add(columns);
        // Among tiny fields a square is a toss-up, so a branch would often be mispredicted.
        self.squares.add(rows * u64::from(rows == columns));
        self.density.add(marked.saturating_mul(100) / cells);
    }

    pub fn merge(&mut self, other: &Self) {
        self.cells += other.cells;
        self.marked += other.marked;
        self.rows.merge(&other.rows);
        self.columns.merge(&other.columns);
        self.density.merge(&other.density);
        self.squares.merge(&other.squares);
        self.empty_fields += other.empty_fields;
        self.has_highest_count |= other.has_highest_count;
        self.has_smaller_after_larger |= other.has_smaller_after_larger;
        self.has_many_fields |= other.has_many_fields;
    }
}
