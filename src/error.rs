//! The one error type, and how users' text is shown inside a message.

use std::fmt::{self, Write};
use std::io;

use crate::format::Header;
use crate::read::batch::Place;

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
    /// Naming the marked and the empty cell.
    Cells,
    /// Reading the input as bare, with a blank for its empty cell.
    BlankCell,
    /// Reading the input as several files joined.
    Concatenated,
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The line, counted from 1.
    pub line: u64,
    /// The column, in characters, counted from 1.
    pub column: u64,
    /// The field that the place is in, counted from 1.
    pub field: Option<u64>,
    /// In a joined file, whose titles start again after each `0 0`: that field, counted straight through.
    pub joined_field: Option<u64>,
    /// The row of that field, counted from 1.
    pub row: Option<u64>,
}

impl Position {
    pub(crate) const fn new(line: u64, column: u64) -> Self {
        Self {
            line,
            column,
            field: None,
            joined_field: None,
            row: None,
        }
    }

    pub(crate) fn in_field(self, place: Place) -> Self {
        Self {
            field: Some(place.title),
            joined_field: Some(place.field).filter(|&field| field != place.title),
            ..self
        }
    }

    /// What ends a message about this place.
    pub(crate) fn in_joined_file(self) -> String {
        self.joined_field.map_or_else(String::new, |field| {
            format!(" [field {field} of the joined file]")
        })
    }

    pub(crate) const fn in_row(self, row: u64) -> Self {
        Self {
            row: Some(row),
            ..self
        }
    }
}

/// Any failure of this crate.
///
/// One with a position displays as `7:4: field 2, row 3: expected 5 cells, found 3`, so that a
/// file's name and a colon before it give the form that editors jump to.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    position: Option<Position>,
    message: String,
    remedy: Option<Remedy>,
    io: Option<io::Error>,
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

    /// The reader's, writer's or solution's own error, if one of them failed.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }

    /// What may help, if the cause is a known one.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    pub(crate) fn with_remedy(mut self, remedy: impl Into<Option<Remedy>>) -> Self {
        self.0.remedy = remedy.into();
        self
    }

    /// Adds that the input may be bare, unless something else is known to help.
    pub(crate) fn or_bare(mut self) -> Self {
        if self.0.remedy.is_none() {
            self.0.message += "; the input may be a grid with no header";
            self.0.remedy = Some(Remedy::Header(Header::None));
        }
        self
    }

    fn new(
        kind: ErrorKind,
        position: Option<Position>,
        message: String,
        io: Option<io::Error>,
    ) -> Self {
        Self(Box::new(Details {
            kind,
            position,
            message,
            remedy: None,
            io,
        }))
    }

    pub(crate) fn input(position: Position, message: String) -> Self {
        Self::new(ErrorKind::Input, Some(position), message, None)
    }

    pub(crate) fn input_with_hint(
        position: Position,
        message: String,
        hint: Option<impl fmt::Display>,
    ) -> Self {
        Self::input(
            position,
            hint.map_or_else(|| message.clone(), |hint| format!("{message} ({hint})")),
        )
    }

    pub(crate) fn unknown_format(position: Position, message: String) -> Self {
        Self::new(ErrorKind::UnknownFormat, Some(position), message, None)
            .with_remedy(Remedy::Format)
    }

    pub(crate) fn options(message: String) -> Self {
        Self::new(ErrorKind::Options, None, message, None)
    }

    pub(crate) fn equal_cells(cell: char) -> Self {
        Self::options(format!(
            "the marked and the empty cell must differ, but both are {cell:?}"
        ))
    }

    pub(crate) fn read(error: io::Error) -> Self {
        Self::new(
            ErrorKind::Read,
            None,
            format!("cannot read: {error}"),
            Some(error),
        )
    }

    pub(crate) fn solution(error: io::Error) -> Self {
        Self::new(
            ErrorKind::Solution,
            None,
            format!("cannot run the solution: {error}"),
            Some(error),
        )
    }

    pub(crate) fn write(error: io::Error) -> Self {
        Self::new(
            ErrorKind::Write,
            None,
            format!("cannot write: {error}"),
            Some(error),
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position {
            line,
            column,
            field,
            row,
            ..
        }) = self.0.position
        {
            write!(f, "{line}:{column}: ")?;
            match (field, row) {
                (Some(field), Some(row)) => write!(f, "field {field}, row {row}: ")?,
                (Some(field), None) => write!(f, "field {field}: ")?,
                (None, Some(row)) => write!(f, "row {row}: ")?,
                (None, None) => {}
            }
        }
        write!(
            f,
            "{}{}",
            self.0.message,
            self.0
                .position
                .map(Position::in_joined_file)
                .unwrap_or_default()
        )
    }
}

impl std::error::Error for Error {}

/// Shows text in quotes, with control characters and bytes that are not UTF-8 escaped.
pub(crate) fn quote(text: &[u8]) -> String {
    let mut shown = String::from("'");
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02X}");
        }
    }
    shown + "'"
}

/// How much of a line a message shows.
pub(crate) const QUOTED_BYTES: usize = 40;

/// Shows the start of the first line of a text.
pub(crate) fn quote_line(text: &[u8]) -> String {
    let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    // The cut falls between characters.
    let is_cut = |at: usize| line.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let len = (QUOTED_BYTES..QUOTED_BYTES + 3)
        .find(|&at| is_cut(at))
        .unwrap_or(QUOTED_BYTES + 3)
        .min(line.len());
    quote(line[..len].trim_ascii_end()) + if len < line.len() { "..." } else { "" }
}

/// Shows the first character of a text, with its code point if it is not ASCII.
pub(crate) fn quote_first(text: &[u8]) -> String {
    let first = &text[..text.len().min(4)];
    match first
        .utf8_chunks()
        .next()
        .and_then(|chunk| chunk.valid().chars().next())
    {
        Some(character) if !character.is_ascii() => {
            format!(
                "{} (U+{:04X})",
                quote(&first[..character.len_utf8()]),
                u32::from(character)
            )
        }
        _ => quote(&first[..first.len().min(1)]),
    }
}

/// `1 cell`, `2 cells`.
pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
