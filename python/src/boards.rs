//! Counts a stack of boards, on as many threads as it is worth.

use nearcount::{Edge, Error, Grid, Neighbours};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::threads::{self, LONG_CALL};

/// The work in one rayon task, in cells.
const TASK: usize = LONG_CALL / 4;

/// A smaller board takes as long as one of this many cells.
const LEAST_WORK: usize = 512;

/// What the boards of a stack have in common.
pub struct Boards {
    pub rows: usize,
    pub columns: usize,
    /// Whether the cells lie column by column. The counts always lie row by row.
    pub lie_by_columns: bool,
    pub neighbours: Neighbours,
    pub edge: Edge,
}

impl Boards {
    pub fn count(&self, py: Python<'_>, cells: &[u8], counts: &mut [u8]) -> PyResult<()> {
        if cells.is_empty() {
            return Ok(());
        }
        let board_len = self.rows * self.columns;
        let boards = cells.len() / board_len;
        let board_work = board_len.max(LEAST_WORK);

        let outcome = if boards.saturating_mul(board_work) < LONG_CALL {
            self.count_in_turn(cells, counts)
        } else {
            let task_len = TASK.div_ceil(board_work) * board_len;
            let tasks = cells.par_chunks(task_len);
            let tasks = tasks.zip(counts.par_chunks_mut(task_len));
            let count = |(cells, counts)| self.count_in_turn(cells, counts);
            let pool = threads::pool()?;
            py.detach(|| pool.install(|| tasks.try_for_each(count)))
        };
        outcome.map_err(|error| PyValueError::new_err(error.to_string()))
    }

    /// Counts one board after another, and packs them all into the same grid.
    fn count_in_turn(&self, cells: &[u8], counts: &mut [u8]) -> Result<(), Error> {
        let board_len = self.rows * self.columns;
        let (first_cells, cells) = cells.split_at(board_len);
        let (first_counts, counts) = counts.split_at_mut(board_len);
        let grid = if self.lie_by_columns {
            Grid::from_bytes(self.columns, self.rows, first_cells)?
        } else {
            Grid::from_bytes(self.rows, self.columns, first_cells)?
        };
        let mut grid = grid.with_edge(self.edge);
        self.write_counts(&grid, first_counts)?;

        for (cells, counts) in cells.chunks(board_len).zip(counts.chunks_mut(board_len)) {
            grid.refill(cells)?;
            self.write_counts(&grid, counts)?;
        }
        Ok(())
    }

    fn write_counts(&self, grid: &Grid, counts: &mut [u8]) -> Result<(), Error> {
        if self.lie_by_columns {
            grid.transposed()?.write_counts(self.neighbours, counts)
        } else {
            grid.write_counts(self.neighbours, counts)
        }
    }
}
