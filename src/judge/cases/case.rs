//! The recipe for one field: its sides, and which of its cells are marked.

use std::ops::RangeInclusive;

use super::field::Field;
use super::random::{Density, Random};
use crate::kernel::WORD;

/// Which cells of a field are marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Random(Density),
    /// There is a bit for each cell, row by row from the lowest bit.
    Exactly(u64),
}

/// A field that is yet to be drawn. It may be far too large to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub rows: u64,
    pub columns: u64,
    pub fill: Fill,
}

impl Case {
    pub fn random(rows: u64, columns: u64, chance: f64) -> Self {
        Self {
            rows,
            columns,
            fill: Fill::Random(Density::new(chance)),
        }
    }

    pub fn exactly(rows: u64, columns: u64, cells: u64) -> Self {
        Self {
            rows,
            columns,
            fill: Fill::Exactly(cells),
        }
    }

    /// Picks any sides in the ranges, and any density unless one is given.
    pub fn any(
        rows: RangeInclusive<u64>,
        columns: RangeInclusive<u64>,
        density: Option<Density>,
        random: &mut Random,
    ) -> Self {
        let rows = random.within(rows);
        let columns = random.within(columns);
        let density = density.unwrap_or_else(|| random.density());
        Self {
            rows,
            columns,
            fill: Fill::Random(density),
        }
    }

    /// Draws the next 64 cells of a row. Any bits past the row's end mean nothing.
    #[inline(always)]
    pub fn marks(self, row: u64, random: &mut Random) -> u64 {
        match self.fill {
            Fill::Random(density) => random.marks(density),
            Fill::Exactly(cells) => cells >> (row * self.columns),
        }
    }

    pub fn draw(self, random: &mut Random) -> Field {
        let mut marks = 0;
        Field::from_fn(self.rows as usize, self.columns as usize, |row, column| {
            if column % WORD == 0 {
                marks = self.marks(row as u64, random);
            }
            (marks >> (column % WORD)) & 1 == 1
        })
    }

    pub fn fits(self, rows: &RangeInclusive<u64>, columns: &RangeInclusive<u64>) -> bool {
        rows.contains(&self.rows) && columns.contains(&self.columns)
    }
}
