//! The one error type.

mod position;
mod stream;
mod wording;

use std::fmt;
use std::io;

pub use position::Position;
pub use stream::Stream;
pub(crate) use wording::{QUOTED_BYTES, plural, quote, quote_first, quote_line};

use crate::framing::Header;

/// What went wrong, in broad terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input breaks a rule of its format. [`Error::position`] says where.
    Input,
    /// No format was given, and the input has no cell that tells it.
    UnknownFormat,
    /// An argument or a choice of options cannot work.
    Options,
    /// Reading failed.
    Read,
    /// Writing failed.
    Write,
    /// The solution under a stress test could not be run.
    Solution,
}

/// A choice that may get past an error. A message says what is wrong, and leaves it to the program to say how its
/// users make that choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Naming the format.
    Format,
    /// Reading this kind of header.
    Header(Header),
    /// Reading a header after all, where the input was said to be bare.
    SomeHeader,
    /// Naming the marked and the empty cell.
    Cells,
    /// Reading the input as bare, with a space for its empty cell.
    BlankCell {
        /// The input's marked cell.
        marked: char,
    },
    /// Reading the input as several files joined.
    Concatenated,
    /// Stopping at the first `0 0`.
    IgnoreRest,
}

/// Any failure of this crate.
///
/// One with a position displays as `7:4: field 2, row 3: expected 5 cells, found 3`, so that a
/// file's name and a colon before it give the form that editors jump to.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    position: Option<Position>,
    message: String,
    /// The likely cause, shown in brackets after the message.
    hint: Option<String>,
    remedies: Vec<Remedy>,
    loses_count: bool,
    io: Option<io::Error>,
    stream: Option<Stream>,
}

impl Error {
    /// What went wrong, in broad terms.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where the input is at fault, if it is.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// Which stream could not be read or written, if one could not.
    pub fn stream(&self) -> Option<Stream> {
        self.0.stream
    }

    /// The reader's, writer's or solution's own error, if one of them failed.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }

    /// The choices that may help: one for each likely cause.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// In a list of all faults: whether this one hides where a field begins, so that later fields'
    /// numbers and the count of fields may be wrong.
    pub fn loses_count(&self) -> bool {
        self.0.loses_count
    }
}

/// Making errors.
impl Error {
    fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details {
            kind,
            position: None,
            message,
            hint: None,
            remedies: Vec::new(),
            loses_count: false,
            io: None,
            stream: None,
        }))
    }

    fn of_io(kind: ErrorKind, action: &str, cause: io::Error) -> Self {
        let mut error = Self::new(kind, format!("cannot {action}: {cause}"));
        error.0.io = Some(cause);
        error
    }

    pub(crate) fn input(position: Position, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into()).at(position)
    }

    pub(crate) fn unknown_format(position: Position, message: &str) -> Self {
        Self::new(ErrorKind::UnknownFormat, message.to_owned())
            .at(position)
            .with_remedy(Remedy::Format)
    }

    pub(crate) fn options(message: String) -> Self {
        Self::new(ErrorKind::Options, message)
    }

    pub(crate) fn equal_cells(cell: char) -> Self {
        Self::options(format!(
            "the marked and the empty cell must differ, but both are {cell:?}"
        ))
    }

    pub(crate) fn read(cause: io::Error) -> Self {
        Self::read_from(Stream::Input, cause)
    }

    pub(crate) fn write(cause: io::Error) -> Self {
        Self::write_to(Stream::Output, cause)
    }

    pub(crate) fn read_from(stream: Stream, cause: io::Error) -> Self {
        let mut error = Self::of_io(ErrorKind::Read, &format!("read {stream}"), cause);
        error.0.stream = Some(stream);
        error
    }

    pub(crate) fn write_to(stream: Stream, cause: io::Error) -> Self {
        let mut error = Self::of_io(ErrorKind::Write, &format!("write {stream}"), cause);
        error.0.stream = Some(stream);
        error
    }

    pub(crate) fn solution(cause: io::Error) -> Self {
        Self::of_io(ErrorKind::Solution, "run the solution", cause)
    }
}

/// Adding to errors.
impl Error {
    pub(crate) fn at(mut self, position: Position) -> Self {
        self.0.position = Some(position);
        self
    }

    /// Adds a hint after any that it has.
    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = match self.0.hint.take() {
            Some(first) => Some(format!("{first}; {}", hint.into())),
            None => Some(hint.into()),
        };
        self
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        if !self.0.remedies.contains(&remedy) {
            self.0.remedies.push(remedy);
        }
        self
    }

    pub(crate) fn losing_count(mut self) -> Self {
        self.0.loses_count = true;
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = &self.0;
        if let Some(position) = details.position {
            f.write_str(&position.before_message())?;
        }
        f.write_str(&details.message)?;
        if let Some(hint) = &details.hint {
            write!(f, " ({hint})")?;
        }
        if details.loses_count {
            f.write_str("; the numbers of later fields may be wrong")?;
        }
        if let Some(position) = details.position {
            f.write_str(&position.in_joined_file())?;
        }
        Ok(())
    }
}

/// Shows the message, since this is what `main` prints of an error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// A fault in the input is [`InvalidData`](io::ErrorKind::InvalidData). A failed read or write keeps its kind.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        let kind = match error.io_error() {
            Some(cause) => cause.kind(),
            None if error.kind() == ErrorKind::Options => io::ErrorKind::InvalidInput,
            None => io::ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}
