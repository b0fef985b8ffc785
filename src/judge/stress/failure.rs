//! The ways in which a run of a solution can fail, with their order and their words.

use std::fmt;
use std::time::Duration;

use crate::judge::check::{Difference, Verdict};

/// How a solution failed.
///
/// It displays as one line that opens with the verdict, such as `crash: exit status: 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// It ended abnormally.
    Crash {
        /// How, in a few words.
        status: String,
        /// What it said about that, if anything.
        complaint: String,
    },
    /// It wrote far more than any answer needs.
    Flood,
    /// It wrote other words than the answer's.
    WrongAnswer(Difference),
    /// It was still running after this long.
    TimeOut(Duration),
    /// It wrote the right answer, but was still running after this long.
    NoExit(Duration),
    /// It wrote the right words with other spacing.
    PresentationError(Difference),
}

impl Failure {
    /// The failure that a checker has found in a solution's output, if any.
    pub fn of_output(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::WrongAnswer(difference) => Some(Self::WrongAnswer(difference)),
            Verdict::PresentationError(difference) => Some(Self::PresentationError(difference)),
            Verdict::Accepted | Verdict::JudgeIsWrong(_) => None,
        }
    }

    /// The name of this kind of failure.
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Crash { .. } => "crash",
            Self::Flood => "flood of output",
            Self::WrongAnswer(_) => "wrong answer",
            Self::TimeOut(_) => "time-out",
            Self::NoExit(_) => "no exit",
            Self::PresentationError(_) => "presentation error",
        }
    }

    /// The place of this kind of failure among the kinds. The gravest is 1.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Crash { .. } => 1,
            Self::Flood => 2,
            Self::WrongAnswer(_) => 3,
            Self::TimeOut(_) => 4,
            Self::NoExit(_) => 5,
            Self::PresentationError(_) => 6,
        }
    }

    /// The picture of a wrong cell, or what a solution said as it crashed. It may be empty.
    pub fn details(&self) -> &str {
        match self {
            Self::WrongAnswer(difference) => difference.picture().unwrap_or_default(),
            Self::Crash { complaint, .. } => complaint,
            _ => "",
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.verdict())?;
        match self {
            Self::Crash { status, .. } => f.write_str(status),
            Self::Flood => f.write_str("far more than the answer needs"),
            Self::WrongAnswer(difference) | Self::PresentationError(difference) => {
                difference.fmt(f)
            }
            Self::TimeOut(time) => write!(f, "still running after {} s", time.as_secs_f64()),
            Self::NoExit(time) => write!(
                f,
                "the answer is right, but the program was still running after {} s",
                time.as_secs_f64()
            ),
        }
    }
}
