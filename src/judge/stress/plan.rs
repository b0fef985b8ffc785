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

/// The fields of one input, which are yet to be drawn.
type Input = Vec<Case>;

pub struct Plan {
    pub limits: Limits,
    rows: RangeInclusive<u64>,
    columns: RangeInclusive<u64>,
    holds_one_field: bool,
    /// The edge cases that are still to come.
    edge_inputs: VecDeque<Input>,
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
        let mut kinds = plan.kinds_of_edge_case(has_own_sides);
        for inputs in &mut kinds {
            inputs.retain(|cases| plan.allows(cases));
        }
        // One of each kind comes first, so that even a short test meets them all.
        for inputs in &kinds {
            plan.edge_inputs.extend(inputs.first().cloned());
        }
        for inputs in kinds {
            plan.edge_inputs.extend(inputs.into_iter().skip(1));
        }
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

    fn allows(&self, cases: &[Case]) -> bool {
        let has_too_many = self.holds_one_field && cases.len() > 1;
        let is_allowed = |case: &Case| self.limits.allow(case.rows, case.columns);
        !has_too_many && cases.iter().all(is_allowed)
    }

    /// The inputs of each kind. The small kinds come first, since they need little shrinking.
    fn kinds_of_edge_case(&mut self, has_own_sides: bool) -> Vec<Vec<Input>> {
        let alone = |case| vec![case];
        let largest = (*self.rows.end(), *self.columns.end());
        let smallest = (*self.rows.start(), *self.columns.start());
        let mut at_limits: Vec<Input> = at_limits(&self.rows, &self.columns).map(alone).collect();
        // The largest is the one to try in a short test.
        at_limits.rotate_right(1);

        let mut kinds = vec![
            every_field(4).map(alone).collect(),
            squares().map(alone).collect(),
            vec![
                leftovers((2, 2), (1, 1)).into(),
                leftovers((4, 4), (2, 2)).into(),
                leftovers((2, 2), (2, 2)).into(),
            ],
        ];
        if has_own_sides {
            kinds.push(self.register_edges());
        }
        kinds.push(at_limits);
        kinds.push(vec![leftovers(largest, smallest).into()]);
        kinds.push(vec![edge_cases(&self.rows, &self.columns)]);
        kinds.push(self.crowd().into_iter().collect());
        kinds
    }

    fn register_edges(&self) -> Vec<Input> {
        let cases = at_register_edges(&self.rows, &self.columns);
        let fields_in_input = if self.holds_one_field {
            1
        } else {
            cases.len() / MOST_REGISTER_INPUTS + 1
        };
        let inputs = cases.chunks(fields_in_input).take(MOST_REGISTER_INPUTS);
        inputs.map(first_that_fit).collect()
    }

    /// One input of very many tiny fields.
    fn crowd(&mut self) -> Option<Input> {
        let rows = shortest(&self.rows, 2);
        let columns = shortest(&self.columns, 2);
        if self.holds_one_field || rows.end() * columns.end() > MOST_CELLS_IN_TINY_FIELD {
            return None;
        }
        let crowd = (0..FIELDS_IN_CROWD)
            .map(|_| Case::any(rows.clone(), columns.clone(), None, &mut self.random))
            .collect();
        Some(crowd)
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
            let plan = Plan::new(format, Some(1..=16), Some(1..=1_000_000), 1).unwrap();
            assert!(plan.edge_inputs.len() < 400);

            for input in plan.register_edges() {
                let cells: u64 = input.iter().map(|case| case.rows * case.columns).sum();
                assert!((1..=MOST_CELLS).contains(&cells));
            }
        }
    }
}
