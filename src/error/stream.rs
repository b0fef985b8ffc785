//! The streams that a call reads and writes, so that an error can say which one failed.

use std::fmt;

/// One of the readers or writers that a call was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stream {
    /// The fields.
    Input,
    /// What is written, or what a [`Checker`](crate::judge::Checker) reads to judge it.
    Output,
    /// The judge's own answer.
    Answer,
    /// Where [`Tidy`](crate::judge::Tidy) keeps a bare grid until its height is known.
    Scratch,
}

impl fmt::Display for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Input => "the input",
            Self::Output => "the output",
            Self::Answer => "the answer",
            Self::Scratch => "the temporary file",
        })
    }
}
