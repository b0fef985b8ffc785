//! The two ways to look for a failure: on generated inputs, and on one that the user has.

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Limits;
use crate::judge::cases::field::read_fields;
use crate::judge::stress::Stress;
use crate::judge::stress::finding::{Finding, Solution, Terms};
use crate::judge::stress::plan::Plan;
use crate::solver::{Solver, Summary};

/// Tries a solution on the inputs of a [`Stress`], one at a time.
pub struct Search {
    plan: Plan,
    terms: Terms,
    most_runs: u64,
    /// How many runs have been made.
    pub runs: u64,
    /// The first grave failure, or else the first presentation error.
    pub finding: Option<Finding>,
}

impl Search {
    /// Fails if the format or the sides cannot work.
    pub fn new(stress: &Stress) -> Result<Self, Error> {
        stress.format.check()?;
        let format = stress.format.told(Format::MINESWEEPER);
        let rows = stress.rows.clone();
        let columns = stress.columns.clone();
        let plan = Plan::new(format, rows, columns, stress.seed)?;
        let terms = Terms {
            format,
            ignore_space: stress.ignore_space,
            limits: plan.limits,
        };
        Ok(Self {
            plan,
            terms,
            most_runs: stress.runs,
            runs: 0,
            finding: None,
        })
    }

    /// Whether all the runs have been made, or one has failed gravely.
    pub fn is_over(&self) -> bool {
        self.runs == self.most_runs || self.finding.as_ref().is_some_and(Finding::is_grave)
    }

    /// Makes one run. An error leaves the finding as it was.
    pub fn try_next(&mut self, solution: &mut Solution<'_>) -> Result<(), Error> {
        let fields = self.plan.next_input();
        let found = self.terms.attempt(&fields, None, solution)?;
        self.runs += 1;
        if let Some(mut found) = found {
            found.counterexample.run = self.runs;
            self.finding = Some(match self.finding.take() {
                Some(earlier) => earlier.or_graver(found),
                None => found,
            });
        }
        Ok(())
    }
}

/// Tries a solution on the very bytes of an input, which `solver` reads. No limits bind it.
///
/// If the solution fails, it gets the clean layout too, to tell whether the spelling is to blame.
pub fn try_input(
    solver: &Solver,
    ignore_space: bool,
    input: &[u8],
    solution: &mut Solution<'_>,
) -> Result<(Option<Finding>, Summary), Error> {
    let (summary, fields) = read_fields(solver, input.into())?;
    let format = summary.format.unwrap_or(Format::MINESWEEPER);
    if format.is_one_field() && fields.len() > 1 {
        let message = "single fields that were joined make no one input";
        return Err(Error::options(message.to_owned()));
    }
    let terms = Terms {
        format,
        ignore_space,
        limits: Limits::WIDEST,
    };

    // A solution cannot be expected to read a joined file as it stands.
    let is_joined = solver.rules.is_concatenated;
    let input = if is_joined { None } else { Some(input) };
    let finding = match terms.attempt(&fields, input, solution)? {
        Some(spelled) if spelled.is_misread => match terms.attempt(&fields, None, solution)? {
            Some(in_clean_layout) => Some(in_clean_layout.or_graver(spelled)),
            None => Some(spelled),
        },
        finding => finding,
    };
    Ok((finding, summary))
}
