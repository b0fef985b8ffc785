//! The fields that break solutions.
//!
//! A seed fixes the bytes that `gen` writes, so neither the cases of [`edge_cases`] nor their order
//! may change.

use std::ops::RangeInclusive;

use super::case::Case;

/// The chances of a mark that the edge cases use.
pub const EMPTY: f64 = 0.0;
pub const FULL: f64 = 1.0;
pub const MIXED: f64 = 0.4;

/// The edge cases hold every field of up to this many cells.
const FEW_CELLS: u64 = 6;

/// Every field of up to so many cells, smallest first.
pub fn every_field(most_cells: u64) -> impl Iterator<Item = Case> {
    let mut shapes = Vec::new();
    for cells in 1..=most_cells {
        for rows in 1..=cells {
            if cells % rows == 0 {
                shapes.push((rows, cells / rows));
            }
        }
    }
    shapes.into_iter().flat_map(|(rows, columns)| {
        let fills = 0..1 << (rows * columns);
        fills.map(move |cells| Case::exactly(rows, columns, cells))
    })
}

/// The fields with the largest counts: a hole ringed by marks, a lone mark, and a full square.
pub fn squares() -> impl Iterator<Item = Case> {
    let fills = [0b111_101_111, 0b000_010_000, 0b111_111_111];
    fills.into_iter().map(|cells| Case::exactly(3, 3, cells))
}

/// Empty, full and mixed fields with a side at its limit or one below, smallest first.
pub fn at_limits(
    rows: &RangeInclusive<u64>,
    columns: &RangeInclusive<u64>,
) -> impl Iterator<Item = Case> + use<> {
    let shortest = |range: &RangeInclusive<u64>| [*range.start(), range.start() + 1];
    let longest = |range: &RangeInclusive<u64>| [range.end() - 1, *range.end()];
    let mut shapes = Vec::new();
    for height in shortest(rows) {
        for width in longest(columns) {
            shapes.push((height, width));
        }
    }
    for height in longest(rows) {
        for width in shortest(columns).into_iter().chain(longest(columns)) {
            shapes.push((height, width));
        }
    }
    shapes.sort_by_key(|&(rows, columns)| (u128::from(rows) * u128::from(columns), rows));
    shapes.dedup();
    shapes.into_iter().flat_map(|(rows, columns)| {
        [EMPTY, FULL, MIXED].map(|chance| Case::random(rows, columns, chance))
    })
}

/// Half marked and full fields with a side where vector code goes wrong, smallest first.
pub fn at_register_edges(rows: &RangeInclusive<u64>, columns: &RangeInclusive<u64>) -> Vec<Case> {
    // The other side is short, but long enough for any pair of neighbours to turn up.
    let short = |range: &RangeInclusive<u64>| 12.clamp(*range.start(), *range.end());
    let mut shapes = Vec::new();
    for width in register_edges(columns) {
        shapes.push((short(rows), width));
    }
    for height in register_edges(rows) {
        shapes.push((height, short(columns)));
    }
    shapes.sort_by_key(|&(rows, columns)| rows * columns);

    let mut cases = Vec::new();
    for (rows, columns) in shapes {
        cases.push(Case::random(rows, columns, 0.5));
        cases.push(Case::random(rows, columns, FULL));
    }
    cases
}

/// The sides in the range that are the width of a register or of some words, or one off.
fn register_edges(range: &RangeInclusive<u64>) -> Vec<u64> {
    let first_multiple = (range.start() / 64).max(1) * 64;
    let multiples = (first_multiple..=range.end() + 1).step_by(64);
    let mut sides = Vec::new();
    for width in [8, 16, 32].into_iter().chain(multiples) {
        sides.extend([width - 1, width, width + 1]);
    }
    sides.retain(|side| range.contains(side));
    sides
}

/// A full field and then an empty one that is no larger, in which anything left over shows.
pub fn leftovers(large: (u64, u64), small: (u64, u64)) -> [Case; 2] {
    [
        Case::random(large.0, large.1, FULL),
        Case::random(small.0, small.1, EMPTY),
    ]
}

/// The fields that break solutions, as far as their sides are in the ranges.
pub fn edge_cases(rows: &RangeInclusive<u64>, columns: &RangeInclusive<u64>) -> Vec<Case> {
    let largest = (*rows.end(), *columns.end());
    let smallest = (*rows.start(), *columns.start());
    every_field(FEW_CELLS)
        .chain(squares())
        .chain(at_limits(rows, columns))
        .chain(leftovers(largest, smallest))
        .filter(|case| case.fits(rows, columns))
        .collect()
}
