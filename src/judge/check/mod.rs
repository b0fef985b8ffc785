//! Judges an output against its input, with no need for an answer file.

mod compare;
pub mod difference;
mod findings;
pub mod picture;
mod spacing;

use std::io::{self, Read};

use crate::error::Error;
use crate::format::Format;
use crate::judge::check::compare::Comparer;
use crate::judge::check::difference::Difference;
use crate::judge::check::findings::Findings;
use crate::solver::{Solver, Summary};
use crate::stream::{Input, decoded};

/// What a [`Checker`] makes of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The right bytes, or a difference that the checker was told to ignore.
    Accepted,
    /// The right words, with other spacing.
    PresentationError(Difference),
    /// Other words. This wins over a fault in the spacing, wherever it comes.
    WrongAnswer(Difference),
    /// The judge's own answer has other words, whatever the output has.
    JudgeIsWrong(Difference),
}

/// What a [`Checker`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckReport {
    /// What it makes of the output.
    pub verdict: Verdict,
    /// What it read of the input. Text after the final `0 0` has no part in the verdict.
    pub input: Summary,
    /// Where the comparison had to stop, if the output's lines no longer match the fields.
    pub lost: Option<Difference>,
}

/// Works out the answer to an input, and compares an output with it. Both stream.
///
/// ```
/// use nearcount::judge::{Checker, Verdict};
///
/// let verdict = Checker::new().check(&b"1 3\n#..\n"[..], &b"111\n"[..])?.verdict;
/// let Verdict::WrongAnswer(difference) = verdict else { panic!() };
/// assert_eq!(difference.to_string(), "field 1, row 1, column 3: expected '0', found '1'");
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    solver: Solver,
    ignore_space: bool,
    ignore_case: bool,
}

/// It keeps to one thread, since a judge runs many checkers side by side.
impl Default for Checker {
    fn default() -> Self {
        Self::from(Solver::new().threads(1))
    }
}

/// Reads inputs as this solver does, and on its threads.
impl From<Solver> for Checker {
    fn from(solver: Solver) -> Self {
        Self {
            solver,
            ignore_space: false,
            ignore_case: false,
        }
    }
}

impl Checker {
    /// Tells the format from the input, and accepts only the right bytes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format. With `None`, the input tells it.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self {
            solver: self.solver.format(format),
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

    /// Accepts letters in either case.
    pub fn ignore_case(self, ignore_case: bool) -> Self {
        Self {
            ignore_case,
            ..self
        }
    }

    /// Judges the raw bytes of `output`. The input is read as [`Solver`] reads it.
    ///
    /// # Errors
    ///
    /// If the input is at fault, or reading fails.
    pub fn check(
        &self,
        input: impl Read + Send,
        mut output: impl Read + Send,
    ) -> Result<CheckReport, Error> {
        self.check_from(Input::reader(input), &mut output, None)
    }

    /// Also checks the judge's own answer, whose spacing and encoding may be any that editors save.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check).
    pub fn check_with_answer(
        &self,
        input: impl Read + Send,
        mut output: impl Read + Send,
        mut answer: impl Read + Send,
    ) -> Result<CheckReport, Error> {
        self.check_from(Input::reader(input), &mut output, Some(&mut answer))
    }

    /// Does what [`check`](Self::check) or [`check_with_answer`](Self::check_with_answer) does, on any [`Input`].
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check).
    pub fn check_from<'a>(
        &self,
        input: impl Into<Input<'a>>,
        output: &mut (dyn Read + Send),
        answer: Option<&mut (dyn Read + Send)>,
    ) -> Result<CheckReport, Error> {
        self.judge(input.into(), output, answer, None)
    }

    /// Does the same, and also hands `report` a verdict on each faulty field.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check), or if `report` fails.
    pub fn check_all<'a>(
        &self,
        input: impl Into<Input<'a>>,
        output: &mut (dyn Read + Send),
        answer: Option<&mut (dyn Read + Send)>,
        mut report: impl FnMut(Verdict) -> io::Result<()> + Send,
    ) -> Result<CheckReport, Error> {
        self.judge(input.into(), output, answer, Some(&mut report))
    }

    fn judge(
        &self,
        input: Input<'_>,
        output: &mut (dyn Read + Send),
        answer: Option<&mut (dyn Read + Send)>,
        mut report: Option<&mut (dyn FnMut(Verdict) -> io::Result<()> + Send)>,
    ) -> Result<CheckReport, Error> {
        let mut answer = answer.map(decoded);
        let mut answer = answer
            .as_mut()
            .map(|answer| Comparer::new(answer, self.ignore_case, Findings::new(false, true)));
        let mut output = Comparer::new(
            output,
            self.ignore_case,
            Findings::new(report.is_some(), self.ignore_space),
        );
        let mut pass_on = |findings: &mut Findings| {
            report
                .iter_mut()
                .try_for_each(|report| findings.faulty.drain(..).try_for_each(report))
                .map_err(Error::write)
        };
        let input = self.solver.answer(input, &mut |block, text| {
            answer
                .iter_mut()
                .try_for_each(|answer| answer.compare(block, text))?;
            output.compare(block, text)?;
            pass_on(&mut output.findings)
        })?;
        let judges_fault = answer
            .map(Comparer::finish)
            .transpose()?
            .and_then(|answer| answer.words);
        let mut findings = output.finish()?;
        pass_on(&mut findings)?;
        let verdict = judges_fault
            .map(Verdict::JudgeIsWrong)
            .or(findings.words.map(Verdict::WrongAnswer))
            .or(findings.spacing.map(Verdict::PresentationError));
        Ok(CheckReport {
            verdict: verdict.unwrap_or(Verdict::Accepted),
            input,
            lost: findings.lost,
        })
    }
}
