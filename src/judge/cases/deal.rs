//! Deals the edge cases out among the files of a test set, as cards are dealt among players.

use std::ops::RangeInclusive;

use super::case::Case;
use super::edge_cases::{EMPTY, FULL, MIXED, edge_cases, squares};

pub struct Deck {
    /// The most telling come first, so that even a few files with a field each get those.
    cases: Vec<Case>,
    /// After the largest full field, this one shows anything that a solution has left over.
    smallest_empty: Case,
}

impl Deck {
    pub fn new(rows: &RangeInclusive<u64>, columns: &RangeInclusive<u64>) -> Self {
        let (fewest_rows, most_rows) = rows.clone().into_inner();
        let (fewest_columns, most_columns) = columns.clone().into_inner();
        let smallest_empty = Case::random(fewest_rows, fewest_columns, EMPTY);
        let mut ranked = vec![
            Case::random(most_rows, most_columns, FULL),
            Case::random(fewest_rows, fewest_columns, FULL),
            Case::random(fewest_rows, most_columns, MIXED),
            Case::random(most_rows, fewest_columns, MIXED),
        ];
        ranked.extend(squares());
        ranked.push(smallest_empty);
        // The others are taken from the largest down, since tiny fields are many and much alike.
        ranked.extend(edge_cases(rows, columns).into_iter().rev());

        let mut cases = Vec::new();
        for case in ranked {
            if case.fits(rows, columns) && !cases.contains(&case) {
                cases.push(case);
            }
        }
        Self {
            cases,
            smallest_empty,
        }
    }

    /// The cases for one of so many files. They are counted from 0.
    pub fn hand(&self, file: usize, files: usize) -> Vec<Case> {
        let mut hand: Vec<Case> = self
            .cases
            .iter()
            .copied()
            .skip(file)
            .step_by(files)
            .collect();
        if file == 0 {
            hand.insert(1, self.smallest_empty);
        }
        hand
    }
}
