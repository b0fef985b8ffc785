//! Recipes for fields, and the ones that break solutions.

mod draws;
pub mod field;
pub mod generate;
pub mod random;
pub mod shrink;
pub mod spelling;

use std::ops::RangeInclusive;

use crate::judge::cases::field::Field;
use crate::judge::cases::random::{Density, Random};
use crate::kernel::WORD;

#[derive(Clone, Copy)]
pub enum Fill {
    Random(Density),
    /// Row by row, from the lowest bit.
    Exactly(u64),
}

/// A field that is yet to be drawn. It may be far too large to hold.
#[derive(Clone, Copy)]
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

    /// Any sides in the ranges, and any density unless one is given.
    pub fn any(
        rows: RangeInclusive<u64>,
        columns: RangeInclusive<u64>,
        density: Option<Density>,
        random: &mut Random,
    ) -> Self {
        let (rows, columns) = (random.within(rows), random.within(columns));
        Self {
            rows,
            columns,
            fill: Fill::Random(density.unwrap_or_else(|| random.density())),
        }
    }

    /// The next 64 cells of a row.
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
            marks >> (column % WORD) & 1 == 1
        })
    }
}

/// Every field of up to so many cells, smallest first.
pub fn every_field(most_cells: u64) -> impl Iterator<Item = Case> {
    let shapes = (1..=most_cells).flat_map(|cells| {
        (1..=cells)
            .filter(move |rows| cells % rows == 0)
            .map(move |rows| (rows, cells / rows))
    });
    shapes.flat_map(|(rows, columns)| {
        (0..1 << (rows * columns)).map(move |cells| Case {
            rows,
            columns,
            fill: Fill::Exactly(cells),
        })
    })
}

/// A hole ringed by marks, a lone mark, and a full square: the largest counts.
pub fn squares() -> impl Iterator<Item = Case> {
    [0b111_101_111, 0b000_010_000, 0b111_111_111]
        .into_iter()
        .map(|cells| Case {
            rows: 3,
            columns: 3,
            fill: Fill::Exactly(cells),
        })
}

/// Empty, full and mixed fields with a side at its limit or one below, smallest first.
pub fn at_limits(
    rows: &RangeInclusive<u64>,
    columns: &RangeInclusive<u64>,
) -> impl Iterator<Item = Case> + use<> {
    let sides = |range: &RangeInclusive<u64>| {
        [
            *range.start(),
            range.start() + 1,
            range.end() - 1,
            *range.end(),
        ]
    };
    let (heights, widths) = (sides(rows), sides(columns));
    let mut shapes: Vec<_> = (0..4)
        .flat_map(|r| {
            (0..4)
                .filter(move |&c| r >= 2 || c >= 2)
                .map(move |c| (heights[r], widths[c]))
        })
        .collect();
    shapes.sort_by_key(|&(rows, columns)| (u128::from(rows) * u128::from(columns), rows));
    shapes.dedup();
    shapes.into_iter().flat_map(|(rows, columns)| {
        [0.0, 1.0, 0.4].map(|chance| Case::random(rows, columns, chance))
    })
}

/// Full and mixed fields with a side where vector code goes wrong: at a register's or a word's width, or one off.
pub fn at_register_edges(rows: &RangeInclusive<u64>, columns: &RangeInclusive<u64>) -> Vec<Case> {
    let sides = |range: &RangeInclusive<u64>| {
        let widths = [8, 16, 32]
            .into_iter()
            .chain((64.max(range.start() / 64 * 64)..=range.end() + 1).step_by(64));
        widths
            .flat_map(|width| width - 1..=width + 1)
            .filter(|side| range.contains(side))
            .collect::<Vec<_>>()
    };
    // The other side is short, but long enough for any pair of neighbours to turn up.
    let short = |range: &RangeInclusive<u64>| 12.clamp(*range.start(), *range.end());
    let wide = sides(columns).into_iter().map(|side| (short(rows), side));
    let mut shapes: Vec<_> = wide
        .chain(sides(rows).into_iter().map(|side| (side, short(columns))))
        .collect();
    shapes.sort_by_key(|&(rows, columns)| rows * columns);
    shapes
        .into_iter()
        .flat_map(|(rows, columns)| [0.5, 1.0].map(|chance| Case::random(rows, columns, chance)))
        .collect()
}

/// A full field and then a smaller, empty one, in which anything left over shows.
pub fn leftovers(large: (u64, u64), small: (u64, u64)) -> [Case; 2] {
    [
        Case::random(large.0, large.1, 1.0),
        Case::random(small.0, small.1, 0.0),
    ]
}

/// All of the above that have their sides in the ranges.
pub fn edge_cases(rows: &RangeInclusive<u64>, columns: &RangeInclusive<u64>) -> Vec<Case> {
    every_field(6)
        .chain(squares())
        .chain(at_limits(rows, columns))
        .chain(leftovers(
            (*rows.end(), *columns.end()),
            (*rows.start(), *columns.start()),
        ))
        .filter(|case| rows.contains(&case.rows) && columns.contains(&case.columns))
        .collect()
}
