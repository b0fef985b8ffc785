//! What lies past a board's edges.
//!
//! ```text
//!      a b c d          The outer rows are stored in the margins, so the kernel sees them as it does
//!    ┌─────────┐        any other row. The outer columns have no place in a flat bit string, so what
//!  x │ . . * . │ y      they give to the first and the last column is added afterwards.
//!    └─────────┘
//! ```

use super::Grid;
use crate::kernel::bits::word_at;
use crate::kernel::{Neighbours, WORD};

/// What a cell at the edge of a [`Grid`] sees beyond it.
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

impl Grid {
    pub(super) fn fill_outer_rows(&mut self) {
        if self.rows == 0 || self.columns == 0 {
            return;
        }
        let rows = self.rows as isize;
        for (outer, opposite) in [(-1, rows - 1), (rows, 0)] {
            for column in (0..self.columns).step_by(WORD) {
                let bits = match self.edge {
                    Edge::Empty => 0,
                    Edge::Marked => !0,
                    Edge::Wrap => {
                        word_at(self.words.with_room(), self.row_start(opposite) + column)
                    }
                };
                self.put(
                    self.row_start(outer) + column,
                    bits,
                    WORD.min(self.columns - column),
                );
            }
        }
    }

    /// The outer rows that show this one.
    pub(super) fn outer_copies_of(&self, row: usize) -> impl Iterator<Item = isize> + use<> {
        let copies = [
            (row == self.rows - 1).then_some(-1),
            (row == 0).then_some(self.rows as isize),
        ];
        copies
            .into_iter()
            .flatten()
            .take(if self.edge == Edge::Wrap { 2 } else { 0 })
    }

    #[inline]
    pub(super) fn is_marked_past_side(&self, row: isize, is_left: bool) -> bool {
        match self.edge {
            Edge::Empty => false,
            Edge::Marked => true,
            Edge::Wrap => self.bit(row, if is_left { self.columns - 1 } else { 0 }),
        }
    }

    /// `counts` are whole rows, from `first_row` on.
    pub(super) fn add_outer_columns(
        &self,
        first_row: usize,
        neighbours: Neighbours,
        counts: &mut [u8],
    ) {
        let sees_corners = u8::from(neighbours != Neighbours::Four);
        for (column, is_left) in [(0, true), (self.columns - 1, false)] {
            let outer = |row: isize| u8::from(self.is_marked_past_side(row, is_left));
            let (mut above, mut beside) =
                (outer(first_row as isize - 1), outer(first_row as isize));
            for (count, row) in counts[column..]
                .iter_mut()
                .step_by(self.columns)
                .zip(first_row as isize..)
            {
                let below = outer(row + 1);
                *count += beside + sees_corners * (above + below);
                (above, beside) = (beside, below);
            }
        }
    }
}
