//! What lies past a board's edges.
//!
//! ```text
//!      a b c d          The outer rows are stored in the margins, so the kernel sees them as it does
//!    ┌─────────┐        any other row. The outer columns have no place in a flat bit string, so what
//!  x │ . . * . │ y      they give to the first and the last column is added afterwards.
//!    └─────────┘
//! ```

use super::cells::Cells;
use crate::kernel::{Neighbours, WORD};

/// What a cell at the edge of a [`Grid`](crate::Grid) sees beyond it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edge {
    /// Empty cells.
    #[default]
    Empty,
    /// Marked cells.
    Marked,
    /// The opposite edge, as on a torus. Where a side is 1 or 2, a cell may see another twice, or see itself.
    Wrap,
}

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

impl Edge {
    /// Writes the rows above the first and below the last.
    pub(super) fn fill_outer_rows(self, cells: &mut Cells) {
        // With no columns there may be any number of rows, even more than `isize` holds.
        if cells.rows == 0 || cells.columns == 0 {
            return;
        }
        let last_row = cells.rows as isize - 1;
        for column in (0..cells.columns).step_by(WORD) {
            let count = WORD.min(cells.columns - column);
            let [above, below] = match self {
                Self::Empty => [0, 0],
                Self::Marked => [!0, !0],
                Self::Wrap => [cells.read(last_row, column), cells.read(0, column)],
            };
            cells.write(-1, column, above, count);
            cells.write(last_row + 1, column, below, count);
        }
    }

    /// Sets a cell, and any copies of it in the outer rows.
    pub(super) fn set(self, cells: &mut Cells, row: usize, column: usize, is_marked: bool) {
        let mark = u64::from(is_marked);
        cells.write(row as isize, column, mark, 1);
        if self == Self::Wrap && row == 0 {
            cells.write(cells.rows as isize, column, mark, 1);
        }
        if self == Self::Wrap && row == cells.rows - 1 {
            cells.write(-1, column, mark, 1);
        }
    }

    /// Whether the cell just past one side of a row is marked.
    #[inline]
    pub(super) fn is_marked_past(self, cells: &Cells, row: isize, side: Side) -> bool {
        match (self, side) {
            (Self::Empty, _) => false,
            (Self::Marked, _) => true,
            (Self::Wrap, Side::Left) => cells.is_marked(row, cells.columns - 1),
            (Self::Wrap, Side::Right) => cells.is_marked(row, 0),
        }
    }

    /// Adds what lies past the sides to `counts`, which are whole rows from `first_row` on.
    pub(super) fn add_outer_columns(
        self,
        cells: &Cells,
        first_row: usize,
        neighbours: Neighbours,
        counts: &mut [u8],
    ) {
        if self == Self::Empty {
            return;
        }
        let corner_weight = u8::from(neighbours != Neighbours::Four);
        for (side, column) in [(Side::Left, 0), (Side::Right, cells.columns - 1)] {
            let outer = |row: isize| u8::from(self.is_marked_past(cells, row, side));
            let first_row = first_row as isize;
            let mut above = outer(first_row - 1);
            let mut beside = outer(first_row);
            let column_counts = counts[column..].iter_mut().step_by(cells.columns);
            for (count, row) in column_counts.zip(first_row..) {
                let below = outer(row + 1);
                *count += beside + corner_weight * (above + below);
                above = beside;
                beside = below;
            }
        }
    }
}
