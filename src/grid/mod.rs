//! Bit grids and their counts, for callers who have a board and no text.
//!
//! The cells are one flat bit string, like a field's, but with no line ends between the rows, since
//! the counts have none. The kernel masks the last column, so that no cell sees around the edge.

mod pack;

use std::fmt;

use rayon::prelude::*;

use crate::error::{Error, Position, plural, quote_first};
use crate::kernel::buffer::Buffer;
use crate::kernel::count::{Counter, Rows, margin};
use crate::kernel::cycle::Cycle;
use crate::kernel::{Kernel, Neighbours, WORD};
use crate::reference;
use crate::text::format::{MAX_COLUMNS, is_blank};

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
/// Grids of a million cells or more are packed and counted on rayon's current pool.
#[derive(Clone)]
pub struct Grid {
    rows: usize,
    columns: usize,
    kernel: Kernel,
    /// The cells, with a margin on both sides.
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
            (row, column) = if column + 1 < columns { (row, column + 1) } else { (row + 1, 0) };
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

    /// Takes a row from each line, with no header.
    ///
    /// Lines end in LF, CRLF or CR. Blanks that are not one of the two cells are skipped, and so are
    /// lines with no cells, unless no line has any.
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
    /// At any other character or a row of another length than the first, if the cells are equal, and
    /// as for [`from_fn`](Self::from_fn).
    pub fn from_text(text: &str, marked: char, empty: char) -> Result<Self, Error> {
        if marked == empty {
            return Err(Error::equal_cells(marked));
        }
        let (mut cells, mut columns, mut rows, mut lines) = (Vec::new(), 0, 0, 0);
        for line in text.split_terminator('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r')) {
            lines += 1;
            let (before, mut place) = (cells.len(), Position::new(lines as u64, 1).in_row(rows as u64 + 1));
            for (at, character) in line.char_indices() {
                if character == marked || character == empty {
                    cells.push(character == marked);
                } else if !is_blank(character) {
                    let found = quote_first(&line.as_bytes()[at..]);
                    return Err(Error::input(
                        place,
                        format!("expected a cell ({marked:?} or {empty:?}), found {found}"),
                    ));
                }
                place.column += 1;
            }
            let found = cells.len() - before;
            if found > 0 && rows > 0 && found != columns {
                return Err(Error::input(place, format!("expected {}, found {found}", plural(columns as u64, "cell"))));
            }
            (rows, columns) = (rows + usize::from(found > 0), columns.max(found));
        }
        Self::from_bools(if rows == 0 { lines } else { rows }, columns, &cells)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether a cell is marked. Cells outside the grid are not.
    pub fn is_marked(&self, row: usize, column: usize) -> bool {
        self.cell(row, column).is_some_and(|cell| self.words[self.start() + cell / WORD] >> (cell % WORD) & 1 == 1)
    }

    /// The marked neighbours of one cell, or `None` outside the grid. For many cells,
    /// [`write_counts`](Self::write_counts) is far faster.
    pub fn count(&self, row: usize, column: usize, neighbours: Neighbours) -> Option<u8> {
        // A negative index wraps around to one past the edge.
        let is_marked = |down: isize, right: isize| {
            self.is_marked(row.wrapping_add_signed(down), column.wrapping_add_signed(right))
        };
        self.cell(row, column).map(|_| reference::count(is_marked, 0, 0, neighbours))
    }

    /// The marked neighbours of every cell, marked or not, row by row.
    pub fn counts(&self, neighbours: Neighbours) -> Vec<u8> {
        let mut counts = vec![0; self.rows * self.columns];
        self.count_all(neighbours, &mut counts);
        counts
    }

    /// Writes what [`counts`](Self::counts) returns into the caller's buffer.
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
            return Err(Error::options(format!("a grid may have at most {MAX_COLUMNS} columns, not {columns}")));
        }
        let too_large = || Error::options(format!("a grid of {rows} by {columns} cells does not fit in memory"));
        let len = rows.checked_mul(columns).ok_or_else(too_large)?.div_ceil(WORD) + 2 * margin(columns);
        let words = Buffer::zeros(len).ok_or_else(too_large)?;
        Ok(Self { rows, columns, kernel: Kernel::default(), words, last_column: Cycle::last_column(columns.max(1)) })
    }

    /// The word of the first cell.
    fn start(&self) -> usize {
        margin(self.columns)
    }

    fn cell(&self, row: usize, column: usize) -> Option<usize> {
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }

    pub(crate) fn with_kernel(kernel: Kernel, rows: usize, columns: usize, cells: &[u8]) -> Result<Self, Error> {
        check_len(rows, columns, cells.len())?;
        let mut grid = Self { kernel, ..Self::unmarked(rows, columns)? };
        let start = grid.start();
        let (words, pack) = (&mut grid.words[start..], |(cells, words)| pack::nonzero(kernel, cells, words));
        if cells.len() < PARALLEL_CELLS {
            pack((cells, words));
        } else {
            cells.par_chunks(TASK).zip(words.par_chunks_mut(TASK / WORD)).for_each(pack);
        }
        Ok(grid)
    }

    fn count_all(&self, neighbours: Neighbours, counts: &mut [u8]) {
        let (counter, words, last_column) =
            (Counter::new(self.kernel, neighbours), self.words.with_room(), &self.last_column);
        let count = |first_cell: usize, counts: &mut [u8]| {
            let start = (self.start() * WORD + first_cell) / 8;
            counter.count(&Rows { words, start, len: counts.len(), pitch: self.columns, last_column }, counts);
        };
        if counts.len() < PARALLEL_CELLS {
            count(0, counts);
        } else {
            // Eight rows fill whole bytes.
            let task = TASK.next_multiple_of(8 * self.columns);
            counts.par_chunks_mut(task).enumerate().for_each(|(index, counts)| count(index * task, counts));
        }
    }
}

fn check_len(rows: usize, columns: usize, len: usize) -> Result<(), Error> {
    if rows.checked_mul(columns) == Some(len) {
        return Ok(());
    }
    Err(Error::options(format!("expected a slice of {rows} by {columns} cells, found one of {len}")))
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.columns, &*self.words) == (other.rows, other.columns, &*other.words)
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("rows", &self.rows).field("columns", &self.columns).finish_non_exhaustive()
    }
}
