//! Bit grids and their counts, for callers who have a board and no text.
//!
//! The cells are one flat bit string, like a field's, but with no line ends between the rows, since
//! the counts have none. Masks keep each row's first and last cell from seeing around the edge.

use std::fmt;

use rayon::prelude::*;

use crate::error::{Error, Position, plural, quote_first};
use crate::kernel::add::add_across;
use crate::kernel::cycle::BitCycle;
use crate::kernel::unpack::{NUMBERS, unpack};
use crate::kernel::window::{Window, margin};
use crate::kernel::{GROUP, Kernel, LANES, WORD, with_simd};
use crate::text::format::{MAX_COLUMNS, Neighbours, is_blank};
use crate::text::pack::pack_bytes;

/// Cells in one rayon task: about 30 µs of work, well above the cost of handing it over.
const TASK: usize = 1024 * GROUP;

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
    /// The cells, with zeros on both sides.
    words: Vec<u64>,
    first_column: BitCycle,
    last_column: BitCycle,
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
        Self::pack(Kernel::default(), rows, columns, cells)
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
        let (cell, mut counts) = (self.cell(row, column)?, [0; GROUP]);
        self.count_from(Kernel::default(), neighbours, cell / GROUP, &mut counts);
        Some(counts[cell % GROUP])
    }

    /// The marked neighbours of every cell, marked or not, row by row.
    pub fn counts(&self, neighbours: Neighbours) -> Vec<u8> {
        let mut counts = vec![0; self.rows * self.columns];
        self.count_all(Kernel::default(), neighbours, &mut counts);
        counts
    }

    /// Writes what [`counts`](Self::counts) returns into the caller's buffer.
    ///
    /// # Errors
    ///
    /// If the buffer's length is not `rows * columns`.
    pub fn write_counts(&self, neighbours: Neighbours, counts: &mut [u8]) -> Result<(), Error> {
        check_len(self.rows, self.columns, counts.len())?;
        self.count_all(Kernel::default(), neighbours, counts);
        Ok(())
    }

    fn unmarked(rows: usize, columns: usize) -> Result<Self, Error> {
        if columns as u64 > MAX_COLUMNS {
            return Err(Error::options(format!("a grid may have at most {MAX_COLUMNS} columns, not {columns}")));
        }
        let too_large = || Error::options(format!("a grid of {rows} by {columns} cells does not fit in memory"));
        let len = rows.checked_mul(columns).ok_or_else(too_large)? / WORD + 2 * margin(columns) + 4 * LANES;
        let mut words = Vec::new();
        words.try_reserve_exact(len).map_err(|_| too_large())?;
        words.resize(len, 0);
        let pitch = columns.max(1);
        Ok(Self {
            rows,
            columns,
            words,
            first_column: BitCycle::column(pitch, 0),
            last_column: BitCycle::column(pitch, pitch - 1),
        })
    }

    /// The word of the first cell. A window opens one group before those that it counts.
    fn start(&self) -> usize {
        margin(self.columns) + LANES
    }

    fn cell(&self, row: usize, column: usize) -> Option<usize> {
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }

    fn pack(kernel: Kernel, rows: usize, columns: usize, cells: &[u8]) -> Result<Self, Error> {
        check_len(rows, columns, cells.len())?;
        let mut grid = Self::unmarked(rows, columns)?;
        let start = grid.start();
        let words = &mut grid.words[start..];
        let pack = |(cells, words): (&[u8], &mut [u64])| with_simd!(kernel, simd => pack_bytes(simd, cells, words));
        if cells.len() < PARALLEL_CELLS {
            pack((cells, words));
        } else {
            cells.par_chunks(TASK).zip(words.par_chunks_mut(TASK / WORD)).for_each(pack);
        }
        Ok(grid)
    }

    fn count_all(&self, kernel: Kernel, neighbours: Neighbours, counts: &mut [u8]) {
        if counts.len() < PARALLEL_CELLS {
            self.count_from(kernel, neighbours, 0, counts);
        } else {
            let count = |(task, counts)| self.count_from(kernel, neighbours, task * (TASK / GROUP), counts);
            counts.par_chunks_mut(TASK).enumerate().for_each(count);
        }
    }

    fn count_from(&self, kernel: Kernel, neighbours: Neighbours, group: usize, counts: &mut [u8]) {
        with_simd!(kernel, simd, const neighbours => {
            let start = self.start() + group * LANES - LANES;
            let mut window = Window::new(simd, &self.words, start, self.columns, neighbours);
            window.slide();
            let mut first_column = self.first_column.start_at(group * GROUP / 8);
            let mut last_column = self.last_column.start_at(group * GROUP / 8);
            for counts in counts.chunks_mut(GROUP) {
                let (view, has_left, has_right) = (window.slide(), !first_column.plane(simd), !last_column.plane(simd));
                let left = [view.left[0] & has_left, view.left[1] & has_left];
                let planes = add_across(left, view.own, [view.right[0] & has_right, view.right[1] & has_right]);
                if let Some(whole) = counts.first_chunk_mut() {
                    unpack(simd, planes, &NUMBERS, whole);
                } else {
                    let mut whole = [0; GROUP];
                    unpack(simd, planes, &NUMBERS, &mut whole);
                    counts.copy_from_slice(&whole[..counts.len()]);
                }
            }
        });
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
        (self.rows, self.columns, &self.words) == (other.rows, other.columns, &other.words)
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("rows", &self.rows).field("columns", &self.columns).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference;

    #[test]
    fn every_kernel_counts_grids_like_the_reference() {
        let small =
            (1..=70).chain([127, 128, 129, 255, 256, 257, 511, 512, 513]).flat_map(|n| [(1, n), (n, 1), (7, n)]);
        for (rows, columns) in small.chain([(1100, 1001)]) {
            let cells: Vec<u8> =
                (0..rows * columns).map(|at: usize| [0, 1, 0, 128, 255][at.wrapping_mul(at) / 7 % 5]).collect();
            let is_marked = |row: isize, column: isize| {
                (0..rows as isize).contains(&row)
                    && (0..columns as isize).contains(&column)
                    && cells[row as usize * columns + column as usize] != 0
            };
            for neighbours in [Neighbours::Four, Neighbours::Eight, Neighbours::Nine] {
                let count =
                    |at| reference::count(is_marked, (at / columns) as isize, (at % columns) as isize, neighbours);
                let expected: Vec<u8> = (0..cells.len()).map(count).collect();
                for kernel in Kernel::available() {
                    let mut counts = vec![0xff; cells.len()];
                    Grid::pack(kernel, rows, columns, &cells).unwrap().count_all(kernel, neighbours, &mut counts);
                    assert!(counts == expected, "{kernel}, {rows} by {columns}, {neighbours:?}");
                }
            }
        }
    }
}
