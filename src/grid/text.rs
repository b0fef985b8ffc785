//! Reads a board that is drawn in characters, a row to a line.
//!
//! The solver's reader does not serve here, since it takes only ASCII cells, and allows no blank
//! line between the rows of a bare grid.

use crate::error::{Error, Position, plural, quote_first};
use crate::format::token::is_blank;

/// The cells of a drawing, row by row.
#[derive(Default)]
pub struct Drawing {
    pub rows: usize,
    pub columns: usize,
    pub cells: Vec<bool>,
}

impl Drawing {
    pub fn read(text: &str, marked: char, empty: char) -> Result<Self, Error> {
        if marked == empty {
            return Err(Error::equal_cells(marked));
        }
        let mut drawing = Self::default();
        let mut line_number = 0;
        for line in lines(text) {
            line_number += 1;
            drawing.read_line(line, line_number, marked, empty)?;
        }
        // With no cell anywhere, each line is a row of no columns.
        if drawing.rows == 0 {
            drawing.rows = line_number as usize;
        }
        Ok(drawing)
    }

    fn read_line(
        &mut self,
        line: &str,
        line_number: u64,
        marked: char,
        empty: char,
    ) -> Result<(), Error> {
        let cells_before = self.cells.len();
        let mut position = Position::new(line_number, 1).in_row(self.rows as u64 + 1);
        for (at, character) in line.char_indices() {
            // `||` would branch on each cell, and mispredict.
            if (character == marked) | (character == empty) {
                self.cells.push(character == marked);
            } else if !is_blank(character) {
                let found = quote_first(&line.as_bytes()[at..]);
                let message = format!("expected a cell ({marked:?} or {empty:?}), found {found}");
                return Err(Error::input(position, message));
            }
            position.column += 1;
        }

        let found = self.cells.len() - cells_before;
        if found == 0 {
            return Ok(());
        }
        if self.rows > 0 && found != self.columns {
            let expected = plural(self.columns as u64, "cell");
            let message = format!("expected {expected}, found {found}");
            return Err(Error::input(position, message));
        }
        self.rows += 1;
        self.columns = found;
        Ok(())
    }
}

/// Splits a text at each LF, CRLF and CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator('\n')
        .flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}
