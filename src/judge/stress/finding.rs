//! Judges one run of a solution, and shrinks the input if it fails.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::io;
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Limits;
use crate::judge::cases::field::{Field, reference_answer};
use crate::judge::cases::shrink::try_shrink;
use crate::judge::cases::spelling::Spelling;
use crate::judge::check::{Checker, Difference};
use crate::judge::stress::failure::Failure;
use crate::solver::Solver;

/// A slow or hanging program makes each try cost seconds.
pub const SHRINKING_TIME: Duration = Duration::from_secs(60);

pub type Solution<'a> = dyn FnMut(&[u8]) -> io::Result<Run> + 'a;

/// How one run of a solution ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Run {
    /// It ended normally, with this output.
    Finished(Vec<u8>),
    /// It ended abnormally, and its output is not known.
    Crashed {
        /// How, in a few words.
        status: String,
        /// What it said about that, if anything.
        complaint: String,
    },
    /// It failed in this way, and had written this by then.
    Failed(Failure, Vec<u8>),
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
    /// A presentation error that an earlier run had, if this failure is a graver one.
    pub earlier_spacing: Option<Difference>,
}

/// What a solution is held to.
#[derive(Clone, Copy)]
pub struct Terms {
    pub format: Format,
    pub ignore_space: bool,
    /// Shrinking keeps the fields within these.
    pub limits: Limits,
}

impl Terms {
    /// Runs the solution on the fields: as they are `spelled`, or else in the clean layout.
    pub fn attempt(
        self,
        fields: &[Field],
        spelled: Option<&[u8]>,
        solution: &mut Solution<'_>,
    ) -> Result<Option<Finding>, Error> {
        let clean = Spelling::CLEAN.input(self.format, fields);
        let input = spelled.unwrap_or(&clean);
        let (failure, output) = match solution(input).map_err(Error::solution)? {
            Run::Finished(output) => (None, output),
            Run::Crashed { status, complaint } => {
                (Some(Failure::Crash { status, complaint }), Vec::new())
            }
            Run::Failed(failure, output) => (Some(failure), output),
        };
        let solver = Solver::new().format(self.format);
        let checker = Checker::from(solver).ignore_space(self.ignore_space);
        let verdict = checker.check(&clean[..], &output[..])?.verdict;
        let failure = match (failure, Failure::of_output(verdict)) {
            // An input with no fields accepts an empty output, which is no sign of an answer.
            (Some(Failure::TimeOut(time)), None) if !output.is_empty() => Failure::NoExit(time),
            (Some(failure), _) | (None, Some(failure)) => failure,
            (None, None) => return Ok(None),
        };
        // An answer to a related problem is no matter of spelling. That problem may have no `0 0`,
        // so the clean layout could bring on another failure, and hide this one.
        let has_clue = matches!(&failure, Failure::WrongAnswer(wrong) if wrong.clue.is_some());
        let counterexample = Counterexample {
            run: 1,
            input: input.to_vec(),
            failure,
            expected: reference_answer(self.format, fields),
            output,
            earlier_spacing: None,
        };
        Ok(Some(Finding {
            counterexample,
            is_misread: input != clean && !has_clue,
            fields: fields.to_vec(),
            terms: self,
        }))
    }
}

/// A counterexample, with what it takes to shrink it.
pub struct Finding {
    /// The smallest so far.
    pub counterexample: Counterexample,
    /// Whether the input's own spelling is to blame. Shrinking would lose that, so there is none.
    pub is_misread: bool,
    fields: Vec<Field>,
    terms: Terms,
}

impl Finding {
    /// The format that the solution was held to.
    pub fn format(&self) -> Format {
        self.terms.format
    }

    /// A presentation error may hide a graver failure. Any other kind ends a search.
    pub(super) fn is_grave(&self) -> bool {
        !matches!(self.counterexample.failure, Failure::PresentationError(_))
    }

    /// Of this finding and a later one, keeps the first that is grave, or else the first.
    pub(super) fn or_graver(self, mut later: Self) -> Self {
        match self.counterexample.failure {
            Failure::PresentationError(difference) if later.is_grave() => {
                later.counterexample.earlier_spacing = Some(difference);
                later
            }
            _ => self,
        }
    }

    /// Looks for a smaller input with the same kind of failure, for this long at most. After an
    /// error, the smallest so far is still here.
    pub fn shrink(
        &mut self,
        time: Duration,
        solution: &mut Solution<'_>,
    ) -> Result<Shrinking, Error> {
        if self.is_misread {
            return Ok(Shrinking::NotDone);
        }
        let terms = self.terms;
        let smallest = &mut self.counterexample;
        let is_allowed =
            |field: &Field| terms.limits.allow(field.rows as u64, field.columns as u64);
        // Many cuts give the same input, as when any one of a thousand equal fields is taken out,
        // and to run a program on each would take seconds. So this holds a hash of each so far.
        let mut tried = HashSet::new();
        let deadline = Instant::now() + time;
        self.fields = try_shrink(deadline, self.fields.clone(), |fields| {
            let is_new = tried.insert(tried.hasher().hash_one(fields));
            if !is_new || !fields.iter().all(is_allowed) {
                return Ok(false);
            }
            let Some(smaller) = terms.attempt(fields, None, solution)? else {
                return Ok(false);
            };
            if smaller.counterexample.failure.verdict() != smallest.failure.verdict() {
                return Ok(false);
            }
            *smallest = Counterexample {
                run: smallest.run,
                earlier_spacing: smallest.earlier_spacing.take(),
                ..smaller.counterexample
            };
            Ok(true)
        })?;
        if Instant::now() > deadline {
            return Ok(Shrinking::OutOfTime);
        }
        Ok(Shrinking::Finished)
    }

    /// Runs the solution on the counterexample again, and returns whether it gets the same verdict.
    pub fn recurs(&self, solution: &mut Solution<'_>) -> Result<bool, Error> {
        let Counterexample { input, failure, .. } = &self.counterexample;
        let again = self.terms.attempt(&self.fields, Some(input), solution)?;
        Ok(again.is_some_and(|again| again.counterexample.failure.verdict() == failure.verdict()))
    }
}

/// How the search for a smaller input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    /// Every cut was tried.
    Finished,
    /// A smaller input may fail too.
    OutOfTime,
    /// It was not begun, or was broken off.
    NotDone,
}
