//! A field held whole, for tests that are made, compared and shrunk in memory.
//!
//! Its answers come from the reference alone. They owe nothing to the readers, the bits or the
//! bands, so they can judge all of those.

use std::fmt;

use crate::error::Error;
use crate::format::Format;
use crate::grid::Edge;
use crate::kernel::Neighbours;
use crate::reference;
use crate::solver::{Solver, Summary};
use crate::stream::Input;
use crate::stream::block::Block;
use crate::stream::pipeline::Sink;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Field {
    pub rows: usize,
    pub columns: usize,
    /// Row by row.
    pub cells: Vec<bool>,
}

impl Field {
    /// Asks `is_marked(row, column)` about each cell, row by row.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut is_marked: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut cells = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            cells.extend((0..columns).map(|column| is_marked(row, column)));
        }
        Self {
            rows,
            columns,
            cells,
        }
    }

    /// Whether a cell is marked. One outside the field is not.
    pub fn get(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns && self.cells[row * self.columns + column]
    }

    /// Returns a look-up that also knows the cells just outside the field. It reads from a copy
    /// with a border, so that the reference's inner loop need not test for the edges.
    fn with_border(&self, edge: Edge) -> impl Fn(isize, isize) -> bool {
        let pitch = self.columns + 2;
        let bordered = Self::from_fn(self.rows + 2, pitch, |row, column| {
            let is_inside = (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column);
            if is_inside {
                return self.get(row - 1, column - 1);
            }
            match edge {
                Edge::Empty => false,
                Edge::Marked => true,
                Edge::Wrap => {
                    let wrapped_row = (row + self.rows - 1) % self.rows;
                    let wrapped_column = (column + self.columns - 1) % self.columns;
                    self.get(wrapped_row, wrapped_column)
                }
            }
        });
        move |row, column| bordered.cells[(row + 1) as usize * pitch + (column + 1) as usize]
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |&is_marked: &bool| if is_marked { '*' } else { '.' };
        let mut list = f.debug_list();
        for row in self.cells.chunks(self.columns) {
            list.entry(&row.iter().map(symbol).collect::<String>());
        }
        list.finish()
    }
}

/// Reads a whole input into memory.
pub fn read_fields(solver: &Solver, input: Input<'_>) -> Result<(Summary, Vec<Field>), Error> {
    let mut fields: Vec<Field> = Vec::new();
    let mut keep_rows = |block: &mut Block, _: &[u8]| {
        for band in block.bands() {
            let part = Field::from_fn(band.rows, band.columns, |row, column| {
                band.is_marked(row as isize, column as isize)
            });
            if band.opens_field() {
                fields.push(part);
            } else if let Some(field) = fields.last_mut() {
                field.rows += part.rows;
                field.cells.extend(part.cells);
            }
        }
        Ok(())
    };
    let sink = Sink {
        prepare: &|_, _| {},
        deliver: &mut keep_rows,
    };
    let reader = solver.read(input, sink)?;
    Ok((Summary::of(&reader), fields))
}

/// The answer to an input that holds these fields.
pub fn reference_answer(format: Format, fields: &[Field]) -> Vec<u8> {
    let mut text = Vec::new();
    for (field, number) in fields.iter().zip(1..) {
        let is_marked = field.with_border(Edge::Empty);
        reference::title(format, number, &mut text);
        reference::answer(format, field.rows, field.columns, is_marked, &mut text);
    }
    text
}

/// A board's counts, row by row.
pub fn reference_counts(field: &Field, neighbours: Neighbours, edge: Edge) -> Vec<u8> {
    let mut counts = Vec::with_capacity(field.cells.len());
    if field.cells.is_empty() {
        return counts;
    }
    let is_marked = field.with_border(edge);
    for row in 0..field.rows as isize {
        for column in 0..field.columns as isize {
            counts.push(reference::count(&is_marked, row, column, neighbours));
        }
    }
    counts
}
