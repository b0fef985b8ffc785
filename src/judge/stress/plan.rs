//! Chooses the inputs of a stress test: edge cases first, and then random ones without end.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Limits;
use crate::judge::cases::case::Case;
use crate::judge::cases::edge_cases::{
    at_limits, at_register_edges, edge_cases, every_field, leftovers, squares,
};
use crate::judge::cases::field::Field;
use crate::judge::cases::random::Random;

/// Inputs are held in memory, and copied at each step of shrinking.
const MOST_CELLS: u64 = 1 << 24;

/// The fields at the edges of registers share at most this many runs, to leave some for the rest.
/// Where they do not all fit, the smaller ones are tried.
const MOST_REGISTER_INPUTS: usize = 200;

/// A solution that stores every field or answer tends to have room for 100, 1,000 or 10,000.
const FIELDS_IN_CROWD: usize = 10_500;

/// A crowd of fields larger than this would time out a solution that is only slow.
const MOST_CELLS_IN_TINY_FIELD: u64 = 36;

pub struct Plan {
    pub limits: Limits,
    rows: RangeInclusive<u64>,
    columns: RangeInclusive<u64>,
    holds_one_field: bool,
    /// The edge cases that are still to come, each as the fields of one input.
    edge_inputs: VecDeque<Vec<Case>>,
    random: Random,
}

impl Plan {
    /// A range that is not given is the judge's.
    pub fn new(
        format: Format,
        rows: Option<RangeInclusive<u64>>,
        columns: Option<RangeInclusive<u64>>,
        seed: u64,
    ) -> Result<Self, Error> {
        let has_own_sides = rows.is_some() || columns.is_some();
        let rows = rows.unwrap_or(1..=format.longest_side());
        let columns = columns.unwrap_or(1..=format.longest_side());
        let limits = Limits::new(&rows, &columns)?;
        if rows.end().saturating_mul(*columns.end()) > MOST_CELLS {
            let message = format!("a field in a stress test may have at most {MOST_CELLS} cells");
            return Err(Error::options(message));
        }

        let mut plan = Self {
            limits,
            rows,
            columns,
            holds_one_field: !format.allows_many_fields(),
            edge_inputs: VecDeque::new(),
            random: Random::new(seed),
        };
        // The smallest inputs come first, so that the first failure needs little shrinking.
        plan.add_smallest_inputs();
        if has_own_sides {
            plan.add_register_edges();
        }
        plan.add_inputs_at_limits();
        plan.add_crowd();
        Ok(plan)
    }

    pub fn next_input(&mut self) -> Vec<Field> {
        let cases = match self.edge_inputs.pop_front() {
            Some(cases) => cases,
            None => self.random_cases(),
        };
        cases
            .into_iter()
            .map(|case| case.draw(&mut self.random))
            .collect()
    }

    /// Adds an input, unless the format or the sides forbid it.
    fn add(&mut self, cases: Vec<Case>) {
        let has_too_many = self.holds_one_field && cases.len() > 1;
        let is_allowed = |case: &Case| self.limits.allow(case.rows, case.columns);
        if !has_too_many && cases.iter().all(is_allowed) {
            self.edge_inputs.push_back(cases);
        }
    }

    fn add_smallest_inputs(&mut self) {
        for case in every_field(4).chain(squares()) {
            self.add(vec![case]);
        }
        self.add(leftovers((2, 2), (1, 1)).into());
        self.add(leftovers((4, 4), (2, 2)).into());
        self.add(leftovers((2, 2), (2, 2)).into());
    }

    fn add_register_edges(&mut self) {
        let cases = at_register_edges(&self.rows, &self.columns);
        let fields_in_input = if self.holds_one_field {
            1
        } else {
            cases.len() / MOST_REGISTER_INPUTS + 1
        };
        for input in cases.chunks(fields_in_input).take(MOST_REGISTER_INPUTS) {
            self.add(first_that_fit(input));
        }
    }

    fn add_inputs_at_limits(&mut self) {
        for case in at_limits(&self.rows, &self.columns) {
            self.add(vec![case]);
        }
        let largest = (*self.rows.end(), *self.columns.end());
        let smallest = (*self.rows.start(), *self.columns.start());
        self.add(leftovers(largest, smallest).into());
        self.add(edge_cases(&self.rows, &self.columns));
    }

    /// Adds one input of very many tiny fields.
    fn add_crowd(&mut self) {
        let rows = shortest(&self.rows, 2);
        let columns = shortest(&self.columns, 2);
        if self.holds_one_field || rows.end() * columns.end() > MOST_CELLS_IN_TINY_FIELD {
            return;
        }
        let crowd = (0..FIELDS_IN_CROWD)
            .map(|_| Case::any(rows.clone(), columns.clone(), None, &mut self.random))
            .collect();
        self.add(crowd);
    }

    fn random_cases(&mut self) -> Vec<Case> {
        let fields = if self.holds_one_field {
            1
        } else {
            self.random.pick(&[1, 1, 2, 3, 6])
        };
        let mut cases = Vec::new();
        for _ in 0..fields {
            let rows = telling_part(&self.rows, &mut self.random);
            let columns = telling_part(&self.columns, &mut self.random);
            cases.push(Case::any(rows, columns, None, &mut self.random));
        }
        cases
    }
}

/// As many of the first cases as have [`MOST_CELLS`] in all.
fn first_that_fit(cases: &[Case]) -> Vec<Case> {
    let mut fitting = Vec::new();
    let mut cells = 0;
    for &case in cases {
        cells += case.rows * case.columns;
        if cells > MOST_CELLS {
            break;
        }
        fitting.push(case);
    }
    fitting
}

/// Picks a part of a range of sides. It is often the short ones or those at the limit, where bugs
/// gather and a uniform choice would seldom fall.
fn telling_part(sides: &RangeInclusive<u64>, random: &mut Random) -> RangeInclusive<u64> {
    random.pick(&[
        shortest(sides, 3),
        shortest(sides, 8),
        sides.clone(),
        sides.clone(),
        longest(sides, 2),
    ])
}

/// The first `count` sides of a range, or all of them if it has fewer.
fn shortest(sides: &RangeInclusive<u64>, count: u64) -> RangeInclusive<u64> {
    let last = sides.start() + (count - 1);
    *sides.start()..=last.min(*sides.end())
}

/// The last `count` sides of a range, or all of them if it has fewer.
fn longest(sides: &RangeInclusive<u64>, count: u64) -> RangeInclusive<u64> {
    let first = sides.end().saturating_sub(count - 1);
    first.max(*sides.start())..=*sides.end()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn very_wide_sides_leave_runs_for_the_limits_and_fit_in_memory() {
        for format in [Format::MINESWEEPER, Format::ADJACENT_COUNT] {
            let mut plan = Plan::new(format, Some(1..=16), Some(1..=1_000_000), 1).unwrap();
            assert!(plan.edge_inputs.len() < 400);

            plan.edge_inputs.clear();
            plan.add_register_edges();
            for input in plan.edge_inputs {
                let cells: u64 = input.iter().map(|case| case.rows * case.columns).sum();
                assert!((1..=MOST_CELLS).contains(&cells));
            }
        }
    }
}
