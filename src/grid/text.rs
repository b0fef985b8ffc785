//! A board from text, and back.

use std::fmt::{self, Write};

use super::Grid;
use crate::error::{Error, Position, plural, quote_first};
use crate::format::{Format, Header, is_blank};
use crate::kernel::WORD;
use crate::kernel::bits::{Bits, low_bits};
use crate::solver::Solver;
use crate::stream::block::Block;
use crate::stream::pipeline::End;

/// A shorter text is read, character by character, before a [`Solver`] would be set up.
const LONG_TEXT: usize = 2048;

impl Grid {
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
        let packed = (text.len() >= LONG_TEXT)
            .then(|| Self::from_bare_input(text, marked, empty))
            .flatten();
        packed.map_or_else(|| Self::from_characters(text, marked, empty), Ok)
    }

    /// The solver's reader takes less than is allowed here: only ASCII cells, and no gaps between rows.
    fn from_bare_input(text: &str, marked: char, empty: char) -> Option<Self> {
        let format = Format::MINESWEEPER
            .with_header(Header::None)
            .ok()?
            .with_cells(marked, empty)
            .ok()?;
        let (mut cells, mut columns) = (Bits::default(), 0);
        let deliver = &mut |block: &mut Block, _: &[u8]| {
            for band in block.bands() {
                columns = band.columns;
                for row in 0..band.rows {
                    for column in (0..columns).step_by(WORD) {
                        let count = WORD.min(columns - column);
                        cells.push(band.marks_from(row, column) & low_bits(count), count);
                    }
                }
            }
            Ok(())
        };
        Solver::new()
            .format(format)
            .threads(1)
            .read(
                text.as_bytes().into(),
                End {
                    prepare: &|_, _| {},
                    deliver,
                },
            )
            .ok()?;
        let mut grid = Self::unmarked(cells.len().checked_div(columns)?, columns).ok()?;
        let (start, len) = (grid.start(), cells.len().div_ceil(WORD));
        grid.words[start..start + len].copy_from_slice(&cells.words()[..len]);
        Some(grid)
    }

    fn from_characters(text: &str, marked: char, empty: char) -> Result<Self, Error> {
        let (mut cells, mut columns, mut rows, mut lines) = (Vec::new(), 0, 0, 0);
        for line in text
            .split_terminator('\n')
            .flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
        {
            lines += 1;
            let (before, mut place) = (
                cells.len(),
                Position::new(lines as u64, 1).in_row(rows as u64 + 1),
            );
            for (at, character) in line.char_indices() {
                if (character == marked) | (character == empty) {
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
                return Err(Error::input(
                    place,
                    format!("expected {}, found {found}", plural(columns as u64, "cell")),
                ));
            }
            (rows, columns) = (rows + usize::from(found > 0), columns.max(found));
        }
        Self::from_bools(if rows == 0 { lines } else { rows }, columns, &cells)
    }
}

/// Rows of `*` and `.`, with a line end between each two.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.rows * self.columns).try_for_each(|cell| {
            let (row, column) = (cell / self.columns, cell % self.columns);
            if row > 0 && column == 0 {
                f.write_char('\n')?;
            }
            f.write_char(if self.is_marked(row, column) {
                '*'
            } else {
                '.'
            })
        })
    }
}
