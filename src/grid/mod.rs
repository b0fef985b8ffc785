//! Bit grids and their counts, for callers who have a board and no text.
//!
//! The cells are one flat bit string, like a field's, but with no line ends between the rows, since
//! the counts have none. The kernel masks the last column, so that no cell sees around the side.

mod edge;
mod text;

use std::fmt;

use rayon::prelude::*;

pub use edge::Edge;

use crate::error::Error;
use crate::format::MAX_COLUMNS;
use crate::kernel::bits::low_bits;
use crate::kernel::buffer::Buffer;
use crate::kernel::count::{Counter, Rows, margin};
use crate::kernel::cycle::Cycle;
use crate::kernel::{Kernel, Neighbours, WORD};
use crate::pack::board;
use crate::reference;

/// Cells in one rayon task: about 30 µs of work, well above the cost of handing it over.
const TASK: usize = 1 << 18;

/// Smaller grids are done before a sleeping thread would wake.
const PARALLEL_CELLS: usize = 4 * TASK;

/// A board of marked and empty cells, one bit each. Rows and columns count from 0.
///
/// ```
/// use nearcount::{Grid, Neighbours};
///
/// let grid = Grid::from_bytes(2, 3, &[1, 0, 0, 0, 0, 1])?;
/// assert_eq!(grid.count(0, 1, Neighbours::Eight), Some(2));
///
/// let mut counts = [0; 6];
/// grid.write_counts(Neighbours::Four, &mut counts)?;
/// assert_eq!(counts, [0, 1, 1, 1, 1, 0]);
/// # Ok::<(), nearcount::Error>(())
/// ```
///
/// Grids of 2²⁰ cells or more are packed and counted on rayon's current pool, whose queue allocates now and then.
#[derive(Clone)]
pub struct Grid {
    rows: usize,
    columns: usize,
    edge: Edge,
    kernel: Kernel,
    /// The cells, with a margin on both sides. Those hold the rows that lie past the top and the bottom.
    words: Buffer<u64>,
    last_column: Cycle,
}

impl Grid {
    /// Marks the cells for which `is_marked(row, column)` holds.
    ///
    /// # Errors
    ///
    /// If there are more than 16,777,216 columns, or the grid does not fit in memory.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut is_marked: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let mut grid = Self::unmarked(rows, columns)?;
        let (start, mut row, mut column) = (grid.start(), 0, 0);
        for cell in 0..rows * columns {
            grid.words[start + cell / WORD] |= u64::from(is_marked(row, column)) << (cell % WORD);
            (row, column) = if column + 1 < columns {
                (row, column + 1)
            } else {
                (row + 1, 0)
            };
        }
        Ok(grid)
    }

    /// Takes the cells row by row. Any byte but 0 is marked.
    ///
    /// # Errors
    ///
    /// If there are not `rows * columns` cells, and as for [`from_fn`](Self::from_fn).
    pub fn from_bytes(rows: usize, columns: usize, cells: &[u8]) -> Result<Self, Error> {
        Self::with_kernel(Kernel::default(), rows, columns, cells)
    }

    /// Takes the cells row by row.
    ///
    /// # Errors
    ///
    /// As for [`from_bytes`](Self::from_bytes).
    pub fn from_bools(rows: usize, columns: usize, cells: &[bool]) -> Result<Self, Error> {
        Self::from_bytes(rows, columns, bytemuck::cast_slice(cells))
    }

    /// Says what lies past the edges, for every count from now on. At first that is [`Edge::Empty`].
    ///
    /// ```
    /// use nearcount::{Edge, Grid, Neighbours};
    ///
    /// let mut ring = Grid::from_bytes(1, 4, &[1, 0, 0, 0])?.with_edge(Edge::Wrap);
    /// assert_eq!(ring.counts(Neighbours::Four), [2, 1, 0, 1]);
    /// ring.refill(&[0, 1, 0, 0])?;
    /// ring.set(0, 2, true);
    /// assert_eq!(ring.to_string(), ".**.");
    /// # Ok::<(), nearcount::Error>(())
    /// ```
    #[must_use]
    pub fn with_edge(mut self, edge: Edge) -> Self {
        self.edge = edge;
        self.fill_outer_rows();
        self
    }

    /// Takes new cells, as [`from_bytes`](Self::from_bytes) does, and allocates nothing.
    ///
    /// # Errors
    ///
    /// If there are not `rows * columns` cells. The grid is then as it was.
    pub fn refill(&mut self, cells: &[u8]) -> Result<(), Error> {
        check_len(self.rows, self.columns, cells.len())?;
        let (kernel, start) = (self.kernel, self.start());
        let (words, pack) = (&mut self.words[start..], |(cells, words)| {
            board::nonzero(kernel, cells, words)
        });
        if !is_worth_threads(cells.len()) {
            pack((cells, words));
        } else {
            cells
                .par_chunks(TASK)
                .zip(words.par_chunks_mut(TASK / WORD))
                .for_each(pack);
        }
        if self.edge != Edge::Empty {
            self.fill_outer_rows();
        }
        Ok(())
    }

    /// Marks or empties a cell, and returns whether it was marked. Outside the grid, does nothing and returns `None`.
    pub fn set(&mut self, row: usize, column: usize, is_marked: bool) -> Option<bool> {
        let was_marked = self.has(row, column).then(|| self.is_marked(row, column))?;
        for row in [row as isize].into_iter().chain(self.outer_copies_of(row)) {
            self.put(self.row_start(row) + column, u64::from(is_marked), 1);
        }
        Some(was_marked)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether a cell is marked. Cells outside the grid are not, whatever the edge.
    #[inline]
    pub fn is_marked(&self, row: usize, column: usize) -> bool {
        self.has(row, column) && self.bit(row as isize, column)
    }

    /// The marked neighbours of one cell, or `None` outside the grid. For many cells,
    /// [`write_counts`](Self::write_counts) is far faster.
    #[inline]
    pub fn count(&self, row: usize, column: usize, neighbours: Neighbours) -> Option<u8> {
        let is_marked = |row: isize, column: isize| match usize::try_from(column) {
            Ok(column) if column < self.columns => self.bit(row, column),
            _ => self.is_marked_past_side(row, column < 0),
        };
        self.has(row, column)
            .then(|| reference::count(is_marked, row as isize, column as isize, neighbours))
    }

    /// The marked neighbours of every cell, marked or not, row by row.
    pub fn counts(&self, neighbours: Neighbours) -> Vec<u8> {
        let mut counts = vec![0; self.rows * self.columns];
        self.count_all(neighbours, &mut counts);
        counts
    }

    /// Writes what [`counts`](Self::counts) returns into the caller's buffer, and allocates nothing.
    ///
    /// # Errors
    ///
    /// If the buffer's length is not `rows * columns`.
    pub fn write_counts(&self, neighbours: Neighbours, counts: &mut [u8]) -> Result<(), Error> {
        check_len(self.rows, self.columns, counts.len())?;
        self.count_all(neighbours, counts);
        Ok(())
    }

    fn unmarked(rows: usize, columns: usize) -> Result<Self, Error> {
        if columns as u64 > MAX_COLUMNS {
            return Err(Error::options(format!(
                "a grid may have at most {MAX_COLUMNS} columns, not {columns}"
            )));
        }
        let too_large = || {
            Error::options(format!(
                "a grid of {rows} by {columns} cells does not fit in memory"
            ))
        };
        let len = rows
            .checked_mul(columns)
            .ok_or_else(too_large)?
            .div_ceil(WORD)
            + 2 * margin(columns);
        let words = Buffer::zeros(len).ok_or_else(too_large)?;
        let last_column = Cycle::last_column(columns.max(1));
        Ok(Self {
            rows,
            columns,
            edge: Edge::Empty,
            kernel: Kernel::default(),
            words,
            last_column,
        })
    }

    /// The word of the first cell.
    #[inline]
    fn start(&self) -> usize {
        margin(self.columns)
    }

    #[inline]
    fn has(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns
    }

    /// The bit at which a row begins. The outer rows are -1 and `rows`.
    #[inline]
    fn row_start(&self, row: isize) -> usize {
        (self.start() * WORD).wrapping_add_signed(row * self.columns as isize)
    }

    #[inline]
    fn bit(&self, row: isize, column: usize) -> bool {
        let at = self.row_start(row) + column;
        self.words[at / WORD] >> (at % WORD) & 1 == 1
    }

    /// Writes the lowest `count` bits of a word, from bit `at` on.
    fn put(&mut self, at: usize, bits: u64, count: usize) {
        let [mask, bits] = [!0, bits].map(|bits| u128::from(bits & low_bits(count)) << (at % WORD));
        for (word, half) in self.words.with_room_mut()[at / WORD..]
            .iter_mut()
            .zip([0, WORD])
        {
            *word = *word & !(mask >> half) as u64 | (bits >> half) as u64;
        }
    }

    pub(crate) fn with_kernel(
        kernel: Kernel,
        rows: usize,
        columns: usize,
        cells: &[u8],
    ) -> Result<Self, Error> {
        check_len(rows, columns, cells.len())?;
        let mut grid = Self {
            kernel,
            ..Self::unmarked(rows, columns)?
        };
        grid.refill(cells).map(|()| grid)
    }

    fn count_all(&self, neighbours: Neighbours, counts: &mut [u8]) {
        let (counter, words, last_column) = (
            Counter::new(self.kernel, neighbours),
            self.words.with_room(),
            &self.last_column,
        );
        let count = |first_cell: usize, counts: &mut [u8]| {
            let start = (self.start() * WORD + first_cell) / 8;
            counter.count(
                &Rows {
                    words,
                    start,
                    len: counts.len(),
                    pitch: self.columns,
                    last_column,
                },
                counts,
            );
            if self.edge != Edge::Empty && !counts.is_empty() {
                self.add_outer_columns(first_cell / self.columns, neighbours, counts);
            }
        };
        if !is_worth_threads(counts.len()) {
            count(0, counts);
        } else {
            // Eight rows fill whole bytes.
            let task = TASK.next_multiple_of(8 * self.columns);
            counts
                .par_chunks_mut(task)
                .enumerate()
                .for_each(|(index, counts)| count(index * task, counts));
        }
    }
}

fn is_worth_threads(cells: usize) -> bool {
    cells >= PARALLEL_CELLS && rayon::current_num_threads() > 1
}

fn check_len(rows: usize, columns: usize, len: usize) -> Result<(), Error> {
    if rows.checked_mul(columns) == Some(len) {
        return Ok(());
    }
    Err(Error::options(format!(
        "expected a slice of {rows} by {columns} cells, found one of {len}"
    )))
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.columns, self.edge, &*self.words)
            == (other.rows, other.columns, other.edge, &*other.words)
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            rows,
            columns,
            edge,
            ..
        } = self;
        f.debug_struct("Grid")
            .field("rows", rows)
            .field("columns", columns)
            .field("edge", edge)
            .finish_non_exhaustive()
    }
}
