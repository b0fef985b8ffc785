//! Runs a solution on input after input until it fails, and then finds a small input that shows it.

use std::io;
use std::mem::discriminant;
use std::ops::RangeInclusive;

use super::cases::{Case, at_limits, edge_cases, every_field, leftovers, squares};
use super::check::{Checker, Verdict};
use super::compare::Difference;
use super::field::{Field, Spelling};
use super::random::Random;
use super::shrink::shrink;
use crate::error::Error;
use crate::text::format::Format;
use crate::text::rules::Limits;

/// Inputs are held in memory, and copied at each step of shrinking.
const MOST_CELLS: u64 = 1 << 24;

/// How one run of a solution ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Run {
    /// It ended normally, with this output.
    Finished(Vec<u8>),
    /// It ended abnormally.
    Crashed {
        /// How, in a few words.
        status: String,
        /// What it said about that, if anything.
        complaint: String,
    },
    /// It took too long.
    TimedOut,
    /// It wrote far more than any answer needs.
    Flooded,
}

/// How a solution failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// It wrote other words than the answer's.
    WrongAnswer(Difference),
    /// It wrote the right words with other spacing.
    PresentationError(Difference),
    /// See [`Run::Crashed`].
    #[non_exhaustive]
    Crash {
        /// How it ended.
        status: String,
        /// What it said.
        complaint: String,
    },
    /// See [`Run::TimedOut`].
    TimeOut,
    /// See [`Run::Flooded`].
    Flood,
}

/// An input that a solution fails on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The run that first failed, counted from 1.
    pub run: u64,
    /// That run's input, shrunk for as long as the same kind of failure remained.
    pub input: Vec<u8>,
    /// The failure on the shrunk input.
    pub failure: Failure,
}

/// Tries a solution on edge cases and then on random inputs, all within the judge's limits.
///
/// ```
/// use nearcount::Format;
/// use nearcount::judge::{Run, Stress};
///
/// let always_zero = |_input: &[u8]| Ok(Run::Finished(b"0\n".to_vec()));
/// let found = Stress::new(Format::ADJACENT_COUNT, 1).run(always_zero)?;
/// assert_eq!(found.unwrap().input, b"1 1\n#\n");
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    format: Format,
    seed: u64,
    runs: u64,
    /// In place of the judge's limits.
    rows: Option<RangeInclusive<u64>>,
    columns: Option<RangeInclusive<u64>>,
    checker: Checker,
}

impl Stress {
    /// Makes 500 runs, and accepts only the right bytes.
    pub fn new(format: Format, seed: u64) -> Self {
        let format = format.told(Format::MINESWEEPER);
        Self { format, seed, runs: 500, rows: None, columns: None, checker: Checker::new().format(format) }
    }

    /// Makes this many runs, edge cases included and shrinking aside.
    pub fn runs(self, runs: u64) -> Self {
        Self { runs, ..self }
    }

    /// Gives fields these numbers of rows, in place of the judge's.
    pub fn rows(self, rows: RangeInclusive<u64>) -> Self {
        Self { rows: Some(rows), ..self }
    }

    /// Gives fields these numbers of columns, in place of the judge's.
    pub fn columns(self, columns: RangeInclusive<u64>) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// Accepts the right words with any spacing.
    pub fn ignore_space(self, ignore_space: bool) -> Self {
        Self { checker: self.checker.ignore_space(ignore_space), ..self }
    }

    /// Calls `solution` on each input, and stops at its first failure. Shrinking that input takes a
    /// minute at most.
    ///
    /// # Errors
    ///
    /// If `solution` returns one, which means that it could not be run at all, or if the sides
    /// allow no field, or one of more than 16,777,216 cells.
    pub fn run(&self, mut solution: impl FnMut(&[u8]) -> io::Result<Run>) -> Result<Option<Counterexample>, Error> {
        let [rows, columns] = self.sides();
        let limits = Limits::new(&rows, &columns)?;
        if rows.end().saturating_mul(*columns.end()) > MOST_CELLS {
            return Err(Error::options(format!("a field in a stress test may have at most {MOST_CELLS} cells")));
        }
        let mut random = Random::new(self.seed);
        let mut planned = self.edge_files().into_iter();
        for run in 1..=self.runs {
            let cases = planned.next().unwrap_or_else(|| self.random_file(&mut random));
            let fields: Vec<Field> = cases.into_iter().map(|case| case.draw(&mut random)).collect();
            let Some(mut failure) = self.failure(&fields, &mut solution)? else { continue };
            let mut trouble = None;
            let fields = shrink(fields, |fields| {
                trouble.is_none()
                    && fields.iter().all(|field| limits.allow(field.rows as u64, field.columns as u64))
                    && match self.failure(fields, &mut solution) {
                        Ok(Some(same)) if discriminant(&same) == discriminant(&failure) => {
                            failure = same;
                            true
                        }
                        other => {
                            trouble = other.err();
                            false
                        }
                    }
            });
            return trouble.map_or(
                Ok(Some(Counterexample { run, input: Spelling::CLEAN.input(self.format, &fields), failure })),
                Err,
            );
        }
        Ok(None)
    }

    fn failure(
        &self,
        fields: &[Field],
        solution: &mut impl FnMut(&[u8]) -> io::Result<Run>,
    ) -> Result<Option<Failure>, Error> {
        let input = Spelling::CLEAN.input(self.format, fields);
        Ok(match solution(&input).map_err(Error::solution)? {
            Run::Finished(output) => match self.checker.check(&input[..], &output[..])?.verdict {
                Verdict::Accepted | Verdict::JudgeIsWrong(_) => None,
                Verdict::WrongAnswer(difference) => Some(Failure::WrongAnswer(difference)),
                Verdict::PresentationError(difference) => Some(Failure::PresentationError(difference)),
            },
            Run::Crashed { status, complaint } => Some(Failure::Crash { status, complaint }),
            Run::TimedOut => Some(Failure::TimeOut),
            Run::Flooded => Some(Failure::Flood),
        })
    }

    fn sides(&self) -> [RangeInclusive<u64>; 2] {
        [&self.rows, &self.columns].map(|own| own.clone().unwrap_or(1..=self.format.judge_side))
    }

    fn allows_one_field_only(&self) -> bool {
        self.format.judge_allows_one || self.format.is_one_field()
    }

    /// Smallest first, so that the first failure needs little shrinking.
    fn edge_files(&self) -> Vec<Vec<Case>> {
        let [rows, columns] = &self.sides();
        let mut files: Vec<_> = every_field(4).chain(squares()).map(|case| vec![case]).collect();
        files.extend([leftovers((2, 2), (1, 1)), leftovers((4, 4), (2, 2)), leftovers((2, 2), (2, 2))].map(Vec::from));
        files.extend(at_limits(rows, columns).map(|case| vec![case]));
        files.push(leftovers((*rows.end(), *columns.end()), (*rows.start(), *columns.start())).into());
        files.push(edge_cases(rows, columns));
        files.retain(|file| file.len() == 1 || !self.allows_one_field_only());
        files.retain(|file| file.iter().all(|case| rows.contains(&case.rows) && columns.contains(&case.columns)));
        files
    }

    /// Sides are often small or at the limit, where uniform ones would rarely be.
    fn random_file(&self, random: &mut Random) -> Vec<Case> {
        let [rows, columns] = self.sides().map(RangeInclusive::into_inner).map(|(least, most)| {
            [
                least..=most.min(least + 2),
                least..=most.min(least + 7),
                least..=most,
                least..=most,
                least.max(most - 1)..=most,
            ]
        });
        let fields = if self.allows_one_field_only() { 1 } else { random.pick(&[1, 1, 2, 3, 6]) };
        (0..fields).map(|_| Case::any(random.pick(&rows), random.pick(&columns), None, random)).collect()
    }
}
