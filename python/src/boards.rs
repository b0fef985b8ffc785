//! Counts a stack of boards, on as many threads as it is worth.

use std::sync::{Mutex, PoisonError};

use nearcount::{Edge, Error, Grid, Neighbours};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Less work, in cells, is done before a sleeping thread would wake. `Grid` itself uses threads from this size on.
const LONG_CALL: usize = 1 << 20;
const TASK: usize = LONG_CALL / 4;

/// A smaller board takes as long as one of this many cells.
const LEAST_WORK: usize = 512;

pub struct Boards {
    pub rows: usize,
    pub columns: usize,
    pub neighbours: Neighbours,
    pub edge: Edge,
}

impl Boards {
    pub fn count(&self, py: Python<'_>, cells: &[u8], counts: &mut [u8]) -> PyResult<()> {
        if cells.is_empty() {
            return Ok(());
        }
        let len = self.rows * self.columns;
        let work = len.max(LEAST_WORK);
        let outcome = if (cells.len() / len).saturating_mul(work) < LONG_CALL {
            self.count_in_turn(cells, counts)
        } else {
            let (pool, task) = (pool(py)?, TASK.div_ceil(work) * len);
            let tasks = cells.par_chunks(task).zip(counts.par_chunks_mut(task));
            py.detach(|| {
                pool.install(|| {
                    tasks.try_for_each(|(cells, counts)| self.count_in_turn(cells, counts))
                })
            })
        };
        outcome.map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn count_in_turn(&self, cells: &[u8], counts: &mut [u8]) -> Result<(), Error> {
        let len = self.rows * self.columns;
        let mut grid =
            Grid::from_bytes(self.rows, self.columns, &cells[..len])?.with_edge(self.edge);
        grid.write_counts(self.neighbours, &mut counts[..len])?;
        cells
            .chunks(len)
            .zip(counts.chunks_mut(len))
            .skip(1)
            .try_for_each(|(cells, counts)| {
                grid.refill(cells)?;
                grid.write_counts(self.neighbours, counts)
            })
    }
}

/// A forked child has its parent's pool but none of its threads, so each process makes its own.
///
/// The lock is held only along with the GIL, so no fork can copy it locked.
fn pool(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut kept, process) = (
        POOL.lock().unwrap_or_else(PoisonError::into_inner),
        std::process::id(),
    );
    if let Some((_, pool)) = kept.filter(|(owner, _)| *owner == process) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new()
        .build()
        .map_err(|error| PyOSError::new_err(error.to_string()))?;
    Ok(kept.insert((process, Box::leak(Box::new(pool)))).1)
}
