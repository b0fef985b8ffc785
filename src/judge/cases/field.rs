//! A field held whole, for tests that are made, compared and shrunk in memory.

use std::fmt;

use crate::error::Error;
use crate::format::Format;
use crate::grid::Edge;
use crate::kernel::Neighbours;
use crate::reference;
use crate::solver::{Solver, Summary};
use crate::stream::Input;
use crate::stream::block::Block;
use crate::stream::pipeline::End;

#[derive(Clone, PartialEq, Eq)]
pub struct Field {
    pub rows: usize,
    pub columns: usize,
    pub cells: Vec<bool>,
}

impl Field {
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut is_marked: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        Self {
            rows,
            columns,
            cells: (0..rows * columns)
                .map(|at| is_marked(at / columns, at % columns))
                .collect(),
        }
    }

    pub fn get(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns && self.cells[row * self.columns + column]
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.cells.chunks(self.columns).map(|row| {
            row.iter()
                .map(|&cell| if cell { '*' } else { '.' })
                .collect()
        });
        f.debug_list()
            .entries(rows.collect::<Vec<String>>())
            .finish()
    }
}

/// Reads a whole input into memory.
pub fn read_fields(solver: &Solver, input: Input<'_>) -> Result<(Summary, Vec<Field>), Error> {
    let mut fields: Vec<Field> = Vec::new();
    let deliver = &mut |block: &mut Block, _: &[u8]| {
        for band in block.bands() {
            let rows = Field::from_fn(band.rows, band.columns, |row, column| {
                band.is_marked(row as isize, column as isize)
            });
            match fields.last_mut().filter(|_| !band.opens_field()) {
                Some(field) => {
                    field.rows += rows.rows;
                    field.cells.extend(rows.cells);
                }
                None => fields.push(rows),
            }
        }
        Ok(())
    };
    let reader = solver.read(
        input,
        End {
            prepare: &|_, _| {},
            deliver,
        },
    )?;
    Ok((Summary::of(&reader), fields))
}

/// What stands between cells, and at the end of each line.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// `None` is the format's own.
    pub separator: Option<&'static str>,
    pub ending: &'static str,
}

impl Spelling {
    pub const CLEAN: Self = Self {
        separator: None,
        ending: "\n",
    };

    /// One for each way that rows are packed, the careful reader's included.
    pub const VARIED: [Self; 7] = [
        Self::CLEAN,
        Self {
            separator: None,
            ending: "\r\n",
        },
        Self {
            separator: None,
            ending: " \n",
        },
        Self {
            separator: Some(""),
            ending: "\n",
        },
        Self {
            separator: Some(" "),
            ending: "\n",
        },
        Self {
            separator: Some(","),
            ending: ";\t\r\n",
        },
        Self {
            separator: Some("\u{a0}"),
            ending: "\r",
        },
    ];

    /// Whether these fields, spelled this way, read as they do clean. No blank may be a cell, and a bare
    /// grid with blanks needs an empty cell.
    pub fn suits(self, format: Format, fields: &[Field]) -> bool {
        let added = [
            self.separator.unwrap_or_default(),
            self.ending.trim_end_matches(['\r', '\n']),
        ]
        .concat();
        let is_full = fields.iter().all(|field| !field.cells.contains(&false));
        added.is_empty()
            || !(added.bytes().any(|byte| format.is_cell(byte)) || format.is_bare() && is_full)
    }

    /// The input that holds these fields.
    pub fn input(self, format: Format, fields: &[Field]) -> Vec<u8> {
        let separator = self
            .separator
            .map_or(format.separator.as_slice(), str::as_bytes);
        let mut text = Vec::new();
        for field in fields {
            if !format.is_bare() {
                let [first, second] = format.in_order([field.rows, field.columns]);
                text.extend(format!("{first} {second}{}", self.ending).bytes());
            }
            for row in field.cells.chunks(field.columns) {
                for (column, &cell) in row.iter().enumerate() {
                    text.extend(separator.iter().filter(|_| column > 0));
                    text.push(format.cell(cell));
                }
                text.extend(self.ending.bytes());
            }
        }
        if format.has_terminator() {
            text.extend(b"0 0".iter().chain(self.ending.as_bytes()));
        }
        text
    }
}

/// The answer by the reference alone: no reader, bits or bands are involved.
pub fn reference_answer(format: Format, fields: &[Field]) -> Vec<u8> {
    let mut text = Vec::new();
    for (field, number) in fields.iter().zip(1..) {
        reference::title(format, number, &mut text);
        // A negative index wraps around to one past the edge.
        reference::answer(
            format,
            field.rows,
            field.columns,
            |row, column| field.get(row as usize, column as usize),
            &mut text,
        );
    }
    text
}

/// A board's counts by the reference alone.
pub fn reference_counts(field: &Field, neighbours: Neighbours, edge: Edge) -> Vec<u8> {
    let (rows, columns) = (field.rows as isize, field.columns as isize);
    let is_marked = |row: isize, column: isize| {
        let is_inside = (0..rows).contains(&row) && (0..columns).contains(&column);
        match edge {
            Edge::Empty | Edge::Marked if !is_inside => edge == Edge::Marked,
            _ => field.get(
                row.rem_euclid(rows) as usize,
                column.rem_euclid(columns) as usize,
            ),
        }
    };
    (0..rows * columns)
        .map(|cell| reference::count(is_marked, cell / columns, cell % columns, neighbours))
        .collect()
}
