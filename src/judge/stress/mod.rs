//! Runs a solution on input after input until it fails, and then finds a small input that shows it.

use std::io;
use std::mem::discriminant;
use std::ops::RangeInclusive;

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Limits;
use crate::judge::cases::field::{Field, read_fields, reference_answer};
use crate::judge::cases::random::Random;
use crate::judge::cases::shrink::shrink;
use crate::judge::cases::spelling::Spelling;
use crate::judge::cases::{
    Case, at_limits, at_register_edges, edge_cases, every_field, leftovers, squares,
};
use crate::judge::check::difference::Difference;
use crate::judge::check::{Checker, Verdict};
use crate::solver::{Solver, Summary};

/// Inputs are held in memory, and copied at each step of shrinking.
const MOST_CELLS: u64 = 1 << 24;

type Solution<'a> = dyn FnMut(&[u8]) -> io::Result<Run> + 'a;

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
    /// One of the three above, with what it had written by then.
    WithOutput(Box<Run>, Vec<u8>),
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
    /// It wrote the right answer, but had not ended when its time was up.
    NoExit,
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
    /// The right answer to that input.
    pub expected: Vec<u8>,
    /// What the solution wrote for it, as far as that is known.
    pub output: Vec<u8>,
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
    concatenated: bool,
    ignore_space: bool,
}

impl Stress {
    /// Makes 500 runs, and accepts only the right bytes.
    pub fn new(format: Format, seed: u64) -> Self {
        Self {
            format,
            seed,
            runs: 500,
            rows: None,
            columns: None,
            concatenated: false,
            ignore_space: false,
        }
    }

    /// Makes this many runs, edge cases included and shrinking aside.
    pub fn runs(self, runs: u64) -> Self {
        Self { runs, ..self }
    }

    /// Gives fields these numbers of rows, in place of the judge's. With this or [`columns`](Self::columns), the
    /// edge cases include sides of 8, 16, 32 and each multiple of 64, and one less and one more.
    pub fn rows(self, rows: RangeInclusive<u64>) -> Self {
        Self {
            rows: Some(rows),
            ..self
        }
    }

    /// Gives fields these numbers of columns, in place of the judge's.
    pub fn columns(self, columns: RangeInclusive<u64>) -> Self {
        Self {
            columns: Some(columns),
            ..self
        }
    }

    /// Accepts the right words with any spacing.
    pub fn ignore_space(self, ignore_space: bool) -> Self {
        Self {
            ignore_space,
            ..self
        }
    }

    /// Makes [`run_on`](Self::run_on) take the fields of a joined file, as one input.
    pub fn concatenated(self, concatenated: bool) -> Self {
        Self {
            concatenated,
            ..self
        }
    }

    /// Calls `solution` on each input, and stops at its first failure. Shrinking that input takes a
    /// minute at most.
    ///
    /// # Errors
    ///
    /// If `solution` returns one, which means that it could not be run at all, or if the sides
    /// allow no field, or one of more than 16,777,216 cells.
    pub fn run(
        &self,
        mut solution: impl FnMut(&[u8]) -> io::Result<Run>,
    ) -> Result<Option<Counterexample>, Error> {
        let [rows, columns] = self.sides();
        let limits = Limits::new(&rows, &columns)?;
        if rows.end().saturating_mul(*columns.end()) > MOST_CELLS {
            return Err(Error::options(format!(
                "a field in a stress test may have at most {MOST_CELLS} cells"
            )));
        }
        let mut random = Random::new(self.seed);
        let (format, mut planned) = (
            self.format.told(Format::MINESWEEPER),
            self.edge_files().into_iter(),
        );
        for run in 1..=self.runs {
            let cases = planned
                .next()
                .unwrap_or_else(|| self.random_file(&mut random));
            let fields: Vec<Field> = cases
                .into_iter()
                .map(|case| case.draw(&mut random))
                .collect();
            if let Some(found) = self.try_and_shrink(format, fields, limits, &mut solution)? {
                return Ok(Some(Counterexample { run, ..found }));
            }
        }
        Ok(None)
    }

    /// Tries `solution` on this input alone, and shrinks it if that fails. No limits bind it.
    ///
    /// The solution gets the input in the clean layout. Only if it passes there does it get the very bytes, as run 2.
    ///
    /// # Errors
    ///
    /// If the input is at fault, or `solution` cannot be run at all.
    pub fn run_on(
        &self,
        input: &[u8],
        mut solution: impl FnMut(&[u8]) -> io::Result<Run>,
    ) -> Result<(Option<Counterexample>, Summary), Error> {
        let (summary, fields) = read_fields(
            &Solver::new()
                .format(self.format)
                .concatenated(self.concatenated),
            input.into(),
        )?;
        let format = summary.format.unwrap_or(Format::MINESWEEPER);
        if format.is_one_field() && fields.len() > 1 {
            return Err(Error::options(
                "single fields that were joined make no one input".to_owned(),
            ));
        }
        let is_spelled_otherwise =
            !self.concatenated && Spelling::CLEAN.input(format, &fields) != input;
        let found =
            match self.try_and_shrink(format, fields.clone(), Limits::WIDEST, &mut solution)? {
                None if is_spelled_otherwise => self
                    .try_input(format, &fields, input.to_vec(), &mut solution)?
                    .map(|found| Counterexample { run: 2, ..found }),
                found => found,
            };
        Ok((found, summary))
    }

    fn try_and_shrink(
        &self,
        format: Format,
        fields: Vec<Field>,
        limits: Limits,
        solution: &mut Solution<'_>,
    ) -> Result<Option<Counterexample>, Error> {
        let mut attempt = |fields: &[Field]| {
            self.try_input(
                format,
                fields,
                Spelling::CLEAN.input(format, fields),
                solution,
            )
        };
        let Some(mut found) = attempt(&fields)? else {
            return Ok(None);
        };
        let mut trouble = None;
        shrink(fields, |fields| {
            if trouble.is_some()
                || !fields
                    .iter()
                    .all(|field| limits.allow(field.rows as u64, field.columns as u64))
            {
                return false;
            }
            let smaller = attempt(fields).unwrap_or_else(|error| {
                trouble = Some(error);
                None
            });
            let same = smaller
                .filter(|smaller| discriminant(&smaller.failure) == discriminant(&found.failure));
            same.map(|smaller| found = smaller).is_some()
        });
        trouble.map_or(Ok(Some(found)), Err)
    }

    fn try_input(
        &self,
        format: Format,
        fields: &[Field],
        input: Vec<u8>,
        solution: &mut Solution<'_>,
    ) -> Result<Option<Counterexample>, Error> {
        let (ending, output) = match solution(&input).map_err(Error::solution)? {
            Run::Finished(output) => (Run::Finished(Vec::new()), output),
            Run::WithOutput(ending, output) => (*ending, output),
            ending => (ending, Vec::new()),
        };
        let verdict = Checker::new()
            .format(format)
            .ignore_space(self.ignore_space)
            .check(&input[..], &output[..])?
            .verdict;
        let failure = match (ending, verdict) {
            (Run::Crashed { status, complaint }, _) => Failure::Crash { status, complaint },
            (Run::TimedOut, Verdict::Accepted) if !output.is_empty() => Failure::NoExit,
            (Run::TimedOut, _) => Failure::TimeOut,
            (Run::Flooded, _) => Failure::Flood,
            (_, Verdict::WrongAnswer(difference)) => Failure::WrongAnswer(difference),
            (_, Verdict::PresentationError(difference)) => Failure::PresentationError(difference),
            (_, Verdict::Accepted | Verdict::JudgeIsWrong(_)) => return Ok(None),
        };
        Ok(Some(Counterexample {
            run: 1,
            input,
            failure,
            expected: reference_answer(format, fields),
            output,
        }))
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
        let mut files: Vec<_> = every_field(4)
            .chain(squares())
            .map(|case| vec![case])
            .collect();
        files.extend(
            [
                leftovers((2, 2), (1, 1)),
                leftovers((4, 4), (2, 2)),
                leftovers((2, 2), (2, 2)),
            ]
            .map(Vec::from),
        );
        if self.rows.is_some() || self.columns.is_some() {
            // Where they are many, they share files, so as to leave runs for the rest.
            let cases = at_register_edges(rows, columns);
            let together = if self.allows_one_field_only() {
                1
            } else {
                cases.len() / 200 + 1
            };
            files.extend(cases.chunks(together).map(<[Case]>::to_vec));
        }
        files.extend(at_limits(rows, columns).map(|case| vec![case]));
        files.push(
            leftovers(
                (*rows.end(), *columns.end()),
                (*rows.start(), *columns.start()),
            )
            .into(),
        );
        files.push(edge_cases(rows, columns));
        files.retain(|file| file.len() == 1 || !self.allows_one_field_only());
        files.retain(|file| {
            file.iter()
                .all(|case| rows.contains(&case.rows) && columns.contains(&case.columns))
        });
        files
    }

    /// Sides are often small or at the limit, where uniform ones would rarely be.
    fn random_file(&self, random: &mut Random) -> Vec<Case> {
        let [rows, columns] = self
            .sides()
            .map(RangeInclusive::into_inner)
            .map(|(least, most)| {
                [
                    least..=most.min(least + 2),
                    least..=most.min(least + 7),
                    least..=most,
                    least..=most,
                    least.max(most - 1)..=most,
                ]
            });
        let fields = if self.allows_one_field_only() {
            1
        } else {
            random.pick(&[1, 1, 2, 3, 6])
        };
        (0..fields)
            .map(|_| Case::any(random.pick(&rows), random.pick(&columns), None, random))
            .collect()
    }
}
