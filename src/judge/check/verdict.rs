//! The kinds of judgement on an output, or on one field of it.

use super::difference::Difference;

/// What a [`Checker`](crate::judge::Checker) makes of an output.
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
