//! Tries a solution on one input after another, keeps its gravest failure, and shrinks that.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::io;
use std::mem::discriminant;

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Limits;
use crate::judge::cases::field::{Field, reference_answer};
use crate::judge::cases::shrink::shrink;
use crate::judge::cases::spelling::Spelling;
use crate::judge::check::{Checker, Verdict};
use crate::judge::stress::outcome::{Counterexample, Failure, Run};

type Solution<'a> = dyn FnMut(&[u8]) -> io::Result<Run> + 'a;

pub struct Search<'a> {
    format: Format,
    checker: Checker,
    /// Shrinking keeps the fields within these.
    limits: Limits,
    solution: &'a mut Solution<'a>,
    runs: u64,
    /// The first presentation error. The search goes on after it, since it may hide a graver failure.
    misspaced: Option<Finding>,
    /// The first failure of any other kind, which ends the search.
    grave: Option<Finding>,
}

struct Finding {
    counterexample: Counterexample,
    /// The input's fields. There are none if its spelling is to blame, which shrinking would lose.
    fields: Option<Vec<Field>>,
}

impl<'a> Search<'a> {
    pub fn new(
        format: Format,
        checker: Checker,
        limits: Limits,
        solution: &'a mut Solution<'a>,
    ) -> Self {
        Self {
            format,
            checker,
            limits,
            solution,
            runs: 0,
            misspaced: None,
            grave: None,
        }
    }

    pub fn runs(&self) -> u64 {
        self.runs
    }

    pub fn is_over(&self) -> bool {
        self.grave.is_some()
    }

    /// Makes one run, on these fields in the clean layout.
    pub fn try_fields(&mut self, fields: Vec<Field>) -> Result<(), Error> {
        self.runs += 1;
        let input = Spelling::CLEAN.input(self.format, &fields);
        if let Some(counterexample) = self.attempt(self.runs, &fields, input)? {
            self.keep(counterexample, Some(fields));
        }
        Ok(())
    }

    /// Makes one run, on an input that spells these fields in a way of its own.
    pub fn try_spelled(&mut self, fields: &[Field], input: Vec<u8>) -> Result<(), Error> {
        self.runs += 1;
        if let Some(counterexample) = self.attempt(self.runs, fields, input)? {
            self.keep(counterexample, None);
        }
        Ok(())
    }

    /// Returns the gravest failure, shrunk.
    pub fn finish(mut self) -> Result<Option<Counterexample>, Error> {
        let misspaced = self.misspaced.take();
        let Some(grave) = self.grave.take() else {
            return misspaced.map(|finding| self.shrunk(finding)).transpose();
        };
        let mut counterexample = self.shrunk(grave)?;
        if let Some(earlier) = misspaced
            && let Failure::PresentationError(difference) = earlier.counterexample.failure
        {
            counterexample.earlier_spacing = Some(difference);
        }
        Ok(Some(counterexample))
    }

    fn keep(&mut self, counterexample: Counterexample, fields: Option<Vec<Field>>) {
        let first_of_its_kind = match counterexample.failure {
            Failure::PresentationError(_) => &mut self.misspaced,
            _ => &mut self.grave,
        };
        first_of_its_kind.get_or_insert(Finding {
            counterexample,
            fields,
        });
    }

    /// Finds a smaller input with the same kind of failure.
    fn shrunk(&mut self, finding: Finding) -> Result<Counterexample, Error> {
        let mut smallest = finding.counterexample;
        let Some(fields) = finding.fields else {
            return Ok(smallest);
        };
        let mut tried = HashSet::new();
        let mut trouble = None;
        shrink(fields, |candidate| {
            if trouble.is_some() {
                return false;
            }
            match self.fails_alike(candidate, &smallest, &mut tried) {
                Ok(Some(smaller)) => {
                    smallest = smaller;
                    true
                }
                Ok(None) => false,
                Err(error) => {
                    trouble = Some(error);
                    false
                }
            }
        });
        match trouble {
            Some(error) => Err(error),
            None => Ok(smallest),
        }
    }

    /// Returns the failure on `fields`, if it is of the same kind as the one that is known.
    ///
    /// `tried` holds a hash of each input so far. Many cuts give the same input, as when any one of
    /// a thousand equal fields is taken out, and to run a program on each would take seconds.
    fn fails_alike(
        &mut self,
        fields: &[Field],
        known: &Counterexample,
        tried: &mut HashSet<u64>,
    ) -> Result<Option<Counterexample>, Error> {
        let is_allowed = |field: &Field| self.limits.allow(field.rows as u64, field.columns as u64);
        if !fields.iter().all(is_allowed) {
            return Ok(None);
        }
        let input = Spelling::CLEAN.input(self.format, fields);
        let hash = tried.hasher().hash_one(&input);
        let is_new = tried.insert(hash);
        if !is_new {
            return Ok(None);
        }
        let found = self.attempt(known.run, fields, input)?;
        Ok(found.filter(|found| discriminant(&found.failure) == discriminant(&known.failure)))
    }

    /// Runs the solution on `input`, which holds `fields`, and returns its failure if it has one.
    fn attempt(
        &mut self,
        run: u64,
        fields: &[Field],
        input: Vec<u8>,
    ) -> Result<Option<Counterexample>, Error> {
        let ended = (self.solution)(&input).map_err(Error::solution)?;
        let (mishap, output) = split(ended);
        let verdict = self.checker.check(&input[..], &output[..])?.verdict;
        // An input with no fields accepts an empty output, which is no sign of an answer.
        let has_answered = verdict == Verdict::Accepted && !output.is_empty();
        let failure = match (mishap, verdict) {
            (Some(Failure::TimeOut), _) if has_answered => Failure::NoExit,
            (Some(mishap), _) => mishap,
            (None, Verdict::WrongAnswer(difference)) => Failure::WrongAnswer(difference),
            (None, Verdict::PresentationError(difference)) => {
                Failure::PresentationError(difference)
            }
            // The checker was given no judge's answer, so it cannot find that wrong.
            (None, Verdict::Accepted | Verdict::JudgeIsWrong(_)) => return Ok(None),
        };
        Ok(Some(Counterexample {
            run,
            input,
            failure,
            expected: reference_answer(self.format, fields),
            output,
            earlier_spacing: None,
        }))
    }
}

/// Splits a run into its crash, time-out or flood, if it had one, and its output.
fn split(run: Run) -> (Option<Failure>, Vec<u8>) {
    match run {
        Run::Finished(output) => (None, output),
        Run::Crashed { status, complaint } => {
            (Some(Failure::Crash { status, complaint }), Vec::new())
        }
        Run::TimedOut => (Some(Failure::TimeOut), Vec::new()),
        Run::Flooded => (Some(Failure::Flood), Vec::new()),
        Run::WithOutput(inner, output) => {
            let (mishap, _) = split(*inner);
            (mishap, output)
        }
    }
}
