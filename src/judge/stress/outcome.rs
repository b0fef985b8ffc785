//! What comes of running a solution: how a run ends, and how a failure is described.

use crate::judge::check::Difference;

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
    /// It crashed, timed out or flooded, and had written this by then.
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
    /// A presentation error that an earlier run had, if this failure is a graver one.
    pub earlier_spacing: Option<Difference>,
}
