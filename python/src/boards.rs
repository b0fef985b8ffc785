//! Counts a stack of boards, on as many threads as it is worth.

use std::sync::OnceLock;

use nearcount::command::threads::kept;
use nearcount::{Edge, Error, Grid, Neighbours};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::LONG_CALL;

/// The work that a thread takes at a time, in cells.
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
        let outcome = if self.work(cells) < LONG_CALL {
            self.count_in_turn(cells, counts)
        } else {
            py.detach(|| self.count_on_threads(cells, counts))
        };
        outcome.map_err(|error| PyValueError::new_err(error.to_string()))
    }

    /// The work of counting these boards, in cells.
    fn work(&self, cells: &[u8]) -> usize {
        let boards = cells.len() / (self.rows * self.columns);
        cells.len().max(boards.saturating_mul(LEAST_WORK))
    }

    /// Shares the boards out. A board that is large enough is shared out in its turn.
    fn count_on_threads(&self, cells: &[u8], counts: &mut [u8]) -> Result<(), Error> {
        let board_len = self.rows * self.columns;
        let task_len = TASK.div_ceil(board_len.max(LEAST_WORK)) * board_len;
        let tasks = cells.chunks(task_len).zip(counts.chunks_mut(task_len));
        let helpers = kept::helpers_for(self.work(cells)).min(tasks.len() - 1);
        let first_error = OnceLock::new();
        kept::for_each(helpers, tasks, |(cells, counts)| {
            if let Err(error) = self.count_in_turn(cells, counts) {
                first_error.get_or_init(|| error);
            }
        });
        first_error.into_inner().map_or(Ok(()), Err)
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
