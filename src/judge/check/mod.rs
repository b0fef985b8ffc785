//! Judges an output against its input, with no need for an answer file.
//!
//! The solver works out the right answers block by block. `compare` walks through them, and has a
//! `scanner` take the same words from the output. What differs is collected in `findings`.
//!
//! Here a word is text between two gaps of white space, and never a `u64`.

mod compare;
mod difference;
mod findings;
mod picture;
mod scanner;
mod spacing;
mod title;
mod verdict;
mod wrong_row;

use std::io::{self, Read};

use crate::error::{Error, Stream};
use crate::solver::{Solver, Summary};
use crate::stream::{Input, decoded};
use compare::Comparer;
pub use difference::{Clue, Difference};
use findings::Findings;
use scanner::Scanner;
pub use verdict::Verdict;

/// Takes the verdict on each faulty field.
type Report<'a> = dyn FnMut(Verdict) -> io::Result<()> + Send + 'a;

/// What a [`Checker`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckReport {
    /// What it makes of the output.
    pub verdict: Verdict,
    /// What it read of the input. Text after the final `0 0` has no part in the verdict.
    pub input: Summary,
    /// Where the comparison had to stop, if the output's lines no longer match the fields or its
    /// white space seems endless.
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

impl Default for Checker {
    fn default() -> Self {
        Self::from(Solver::new())
    }
}

/// Reads inputs as this solver does: in its format, and on its threads.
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
    /// Reads inputs as [`Solver::new`] does, and accepts only the right bytes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Accepts the right words with any spacing.
    pub fn ignore_space(mut self, ignore_space: bool) -> Self {
        self.ignore_space = ignore_space;
        self
    }

    /// Accepts letters in either case.
    pub fn ignore_case(mut self, ignore_case: bool) -> Self {
        self.ignore_case = ignore_case;
        self
    }

    /// Judges the raw bytes of `output`. The input is read as [`Solver`] reads it.
    ///
    /// # Errors
    ///
    /// If the input is at fault, or reading fails. [`Error::stream`] then says what could not be read.
    pub fn check(
        &self,
        input: impl Read + Send,
        mut output: impl Read + Send,
    ) -> Result<CheckReport, Error> {
        self.check_from(Input::reader(input), &mut output, None)
    }

    /// Does what [`check`](Self::check) does, on any [`Input`]. It also checks the judge's own
    /// `answer`, if there is one, whose spacing and encoding may be any that editors save.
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
    /// Where answers have titles, the comparison goes on from the next title after a fault.
    /// Without them it goes on from the next line, for as long as the lines fit the fields.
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
        mut report: Option<&mut Report<'_>>,
    ) -> Result<CheckReport, Error> {
        let findings = Findings::default()
            .ignoring_spacing(self.ignore_space)
            .listing_all(report.is_some());
        let mut output = self.comparer(output, Stream::Output, findings);
        let mut answer_text = answer.map(decoded);
        let mut answer = answer_text.as_mut().map(|text| {
            let findings = Findings::default().ignoring_spacing(true);
            self.comparer(text, Stream::Answer, findings)
        });

        let summary = self.solver.answer(input, &mut |block, right| {
            if let Some(answer) = &mut answer {
                answer.compare(block, right)?;
            }
            output.compare(block, right)?;
            pass_on(&mut output.findings, &mut report)
        })?;

        let judges_fault = match answer {
            Some(answer) => answer.finish()?.words,
            None => None,
        };
        let mut findings = output.finish()?;
        pass_on(&mut findings, &mut report)?;

        let verdict = if let Some(difference) = judges_fault {
            Verdict::JudgeIsWrong(difference)
        } else if let Some(difference) = findings.words {
            Verdict::WrongAnswer(difference)
        } else if let Some(difference) = findings.spacing {
            Verdict::PresentationError(difference)
        } else {
            Verdict::Accepted
        };
        Ok(CheckReport {
            verdict,
            input: summary,
            lost: findings.lost,
        })
    }

    fn comparer<'a>(
        &self,
        text: &'a mut (dyn Read + Send),
        stream: Stream,
        findings: Findings,
    ) -> Comparer<'a> {
        let scanner = Scanner::new(text, stream, self.ignore_case);
        Comparer::new(scanner, findings, self.solver.rules.is_concatenated)
    }
}

/// Reports the verdicts that can no longer change.
fn pass_on(findings: &mut Findings, report: &mut Option<&mut Report<'_>>) -> Result<(), Error> {
    if let Some(report) = report {
        for verdict in findings.settled.drain(..) {
            report(verdict).map_err(Error::write)?;
        }
    }
    Ok(())
}
