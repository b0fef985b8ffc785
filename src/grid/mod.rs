//! Bit grids and their counts, for callers who have a board and no text.
//!
//! The cells are one flat bit string, like a field's, but with no line ends between the rows, since
//! the counts have none. The kernel masks the last column, so that no cell sees around the side.

mod cells;
mod edge;
mod text;
mod transpose;

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

pub use edge::Edge;

use crate::error::Error;
use crate::kernel::count::{Counter, Rows};
use crate::kernel::cycle::Cycle;
use crate::kernel::{Kernel, Neighbours, WORD};
use crate::pack::board;
use crate::reference;
use crate::threads::kept::{self, helpers_for};
use cells::Cells;
use edge::Side;
use text::Drawing;

/// The cells that a thread takes at a time: about 30 µs of work, well above the cost of taking them.
const TASK: usize = 1 << 18;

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
/// A grid of 2²⁰ cells or more is packed and counted on several threads, which allocates now and then. They are
/// those of the caller's rayon pool. Outside one there is a thread for each core, or `RAYON_NUM_THREADS`, and a
/// call does without any that another call is using.
#[derive(Clone)]
pub struct Grid {
    cells: Cells,
    edge: Edge,
    kernel: Kernel,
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
        let mut cells = Cells::unmarked(rows, columns)?;
        let words = cells.inner_words_mut();
        let (mut row, mut column) = (0, 0);
        // This is one loop, since a grid with no columns may have more rows than a loop could get through.
        for at in 0..rows * columns {
            words[at / WORD] |= u64::from(is_marked(row, column)) << (at % WORD);
            column += 1;
            if column == columns {
                (row, column) = (row + 1, 0);
            }
        }
        Ok(Self::of(cells, Kernel::default()))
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

    /// Takes a row from each line, with no header.
    ///
    /// Lines end in LF, CRLF or CR. Blanks that are not one of the two cells are skipped, unless a
    /// space is a cell. So are lines with no cells, unless no line has any.
    ///
    /// ```
    /// use nearcount::{Grid, Neighbours};
    ///
    /// let grid = Grid::from_text("* \n  \n", '*', ' ')?;
    /// assert_eq!(grid.counts(Neighbours::Eight), [0, 1, 1, 1]);
    /// # Ok::<(), nearcount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At any other character, a row of another length than the first, or blanks that could hide a
    /// cell, as in `1,,0`. Also if the cells are equal, and as for [`from_fn`](Self::from_fn).
    pub fn from_text(text: &str, marked: char, empty: char) -> Result<Self, Error> {
        let drawing = Drawing::read(text, marked, empty)?;
        Self::from_bools(drawing.rows, drawing.columns, &drawing.cells)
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
        edge.fill_outer_rows(&mut self.cells);
        self
    }

    /// A grid with the same edge, whose rows are this one's columns.
    ///
    /// This is the quick way to take cells that lie column by column, since moving bits costs far
    /// less than moving bytes.
    ///
    /// ```
    /// let columns = nearcount::Grid::from_bytes(3, 2, &[1, 0, 1, 0, 0, 1])?;
    /// assert_eq!(columns.transposed()?.to_string(), "**.\n..*");
    /// # Ok::<(), nearcount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`from_fn`](Self::from_fn), with the sides swapped.
    pub fn transposed(&self) -> Result<Self, Error> {
        let mut cells = Cells::unmarked(self.columns(), self.rows())?;
        // Any 64 new rows fill whole words, one for each of their columns, so no two tasks share a word.
        let task_len = cells.columns.max(1);
        let tasks = cells.inner_words_mut().chunks_mut(task_len).enumerate();
        let helpers = helpers_for(self.rows() * self.columns());
        kept::for_each(helpers, tasks, |(index, words)| {
            transpose::columns_to_rows(&self.cells, index * WORD, words);
        });
        Ok(Self::of(cells, self.kernel).with_edge(self.edge))
    }

    /// Takes new cells, as [`from_bytes`](Self::from_bytes) does, and allocates nothing.
    ///
    /// # Errors
    ///
    /// If there are not `rows * columns` cells. The grid is then as it was.
    pub fn refill(&mut self, cells: &[u8]) -> Result<(), Error> {
        check_len(self.rows(), self.columns(), cells.len())?;
        let words = self.cells.inner_words_mut();
        let helpers = helpers_for(cells.len());
        if helpers == 0 {
            board::nonzero(self.kernel, cells, words);
        } else {
            let tasks = cells.chunks(TASK).zip(words.chunks_mut(TASK / WORD));
            kept::for_each(helpers, tasks, |(cells, words)| {
                board::nonzero(self.kernel, cells, words);
            });
        }
        // Packing has cleared the start of the row below, and wrapped rows have changed. Empty ones stay zeros.
        if self.edge != Edge::Empty {
            self.edge.fill_outer_rows(&mut self.cells);
        }
        Ok(())
    }

    /// Marks or empties a cell, and returns whether it was marked. Outside the grid, does nothing and returns `None`.
    pub fn set(&mut self, row: usize, column: usize, is_marked: bool) -> Option<bool> {
        if !self.cells.has(row, column) {
            return None;
        }
        let was_marked = self.is_marked(row, column);
        self.edge.set(&mut self.cells, row, column, is_marked);
        Some(was_marked)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.cells.columns
    }

    /// Whether a cell is marked. Cells outside the grid are not, whatever the edge.
    #[inline]
    pub fn is_marked(&self, row: usize, column: usize) -> bool {
        self.cells.has(row, column) && self.cells.is_marked(row as isize, column)
    }

    /// The marked neighbours of one cell, or `None` outside the grid. For many cells,
    /// [`write_counts`](Self::write_counts) is far faster.
    #[inline]
    pub fn count(&self, row: usize, column: usize, neighbours: Neighbours) -> Option<u8> {
        if !self.cells.has(row, column) {
            return None;
        }
        // The outer rows are stored, so only the sides need the edge.
        let is_marked = |row: isize, column: isize| {
            if column < 0 {
                self.edge.is_marked_past(&self.cells, row, Side::Left)
            } else if column as usize == self.cells.columns {
                self.edge.is_marked_past(&self.cells, row, Side::Right)
            } else {
                self.cells.is_marked(row, column as usize)
            }
        };
        let count = reference::count(is_marked, row as isize, column as isize, neighbours);
        Some(count)
    }

    /// The marked neighbours of every cell, marked or not, row by row.
    pub fn counts(&self, neighbours: Neighbours) -> Vec<u8> {
        let mut counts = vec![0; self.rows() * self.columns()];
        self.count_all(neighbours, &mut counts);
        counts
    }

    /// Writes what [`counts`](Self::counts) returns into the caller's buffer, and allocates nothing.
    ///
    /// # Errors
    ///
    /// If the buffer's length is not `rows * columns`.
    pub fn write_counts(&self, neighbours: Neighbours, counts: &mut [u8]) -> Result<(), Error> {
        check_len(self.rows(), self.columns(), counts.len())?;
        self.count_all(neighbours, counts);
        Ok(())
    }

    /// Does what [`Self::from_bytes`] does, on any kernel.
    pub(crate) fn with_kernel(
        kernel: Kernel,
        rows: usize,
        columns: usize,
        cells: &[u8],
    ) -> Result<Self, Error> {
        // A wrong length is found before any memory is taken for it.
        check_len(rows, columns, cells.len())?;
        let mut grid = Self::of(Cells::unmarked(rows, columns)?, kernel);
        grid.refill(cells)?;
        Ok(grid)
    }

    fn of(cells: Cells, kernel: Kernel) -> Self {
        Self {
            // A cycle cannot be empty. A grid with no columns never reads it.
            last_column: Cycle::last_column(cells.columns.max(1)),
            cells,
            edge: Edge::Empty,
            kernel,
        }
    }

    fn count_all(&self, neighbours: Neighbours, counts: &mut [u8]) {
        let helpers = helpers_for(counts.len());
        if helpers > 0 {
            let task_rows = TASK.div_ceil(self.columns()).next_multiple_of(8);
            let tasks = counts.chunks_mut(task_rows * self.columns()).enumerate();
            kept::for_each(helpers, tasks, |(index, counts)| {
                self.count_rows(index * task_rows, neighbours, counts);
            });
        } else if !counts.is_empty() {
            self.count_rows(0, neighbours, counts);
        }
    }

    /// Fills `counts` with whole rows. The kernel must begin at a byte, so `first_row` is a multiple of 8.
    fn count_rows(&self, first_row: usize, neighbours: Neighbours, counts: &mut [u8]) {
        let rows = Rows {
            words: self.cells.words(),
            first_byte: self.cells.place(first_row as isize, 0) / 8,
            len: counts.len(),
            pitch: self.columns(),
            last_column: &self.last_column,
        };
        Counter::new(self.kernel, neighbours).count(&rows, counts);
        self.edge
            .add_outer_columns(&self.cells, first_row, neighbours, counts);
    }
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
        self.edge == other.edge && self.cells == other.cells
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.edge.hash(state);
        self.cells.hash(state);
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("rows", &self.rows())
            .field("columns", &self.columns())
            .field("edge", &self.edge)
            .finish_non_exhaustive()
    }
}

/// Rows of `*` and `.`, with a line end between each two.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.columns() == 0 {
            return Ok(());
        }
        for row in 0..self.rows() {
            if row > 0 {
                f.write_char('\n')?;
            }
            for column in 0..self.columns() {
                let is_marked = self.is_marked(row, column);
                f.write_char(if is_marked { '*' } else { '.' })?;
            }
        }
        Ok(())
    }
}
