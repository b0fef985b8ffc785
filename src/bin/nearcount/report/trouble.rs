//! Errors and warnings in the command's words. The library knows neither the name of a file nor
//! any flag, so both are added here.

use std::fmt::{self, Display};
use std::io;

use nearcount::command::lacks_terminator;
use nearcount::{Stream, Summary};

use super::console::tell;
use super::remedy::with_remedies;
use super::status::Status;
use super::text::name_of;

pub type Outcome = Result<Status, Trouble>;

/// Why a command could not do its job.
pub enum Trouble {
    /// A fault in an input, in the form that editors jump to.
    InText(String),
    Other(String),
    /// The reader of the output has seen enough, which is no failure.
    PipeClosed,
}

impl Trouble {
    /// The library's error, met while reading the input of this name.
    pub fn in_input(name: &str, error: &nearcount::Error) -> Self {
        if error.position().is_some() {
            return Self::InText(format!("{name}:{}", with_remedies(error)));
        }
        match (error.stream(), error.io_error()) {
            (Some(Stream::Input), Some(cause)) => {
                Self::Other(format!("{name}: cannot read: {cause}"))
            }
            (Some(Stream::Scratch), Some(cause)) => {
                let folder = name_of(&std::env::temp_dir());
                Self::Other(format!(
                    "{name}: cannot make a temporary copy in {folder}: {cause}"
                ))
            }
            (_, Some(cause)) => Self::from(cause),
            (_, None) => Self::Other(format!("{name}: {}", with_remedies(error))),
        }
    }

    /// Tells the user, and returns the exit status that this calls for.
    pub fn report(&self) -> Status {
        match self {
            Self::InText(message) => tell(message),
            Self::Other(message) => tell(format_args!("nearcount: {message}")),
            Self::PipeClosed => return Status::FINE,
        }
        Status::TROUBLE
    }
}

impl Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InText(message) | Self::Other(message) => f.write_str(message),
            Self::PipeClosed => f.write_str("a pipe was closed"),
        }
    }
}

impl From<&io::Error> for Trouble {
    fn from(error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::PipeClosed
        } else {
            Self::Other(error.to_string())
        }
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}

impl From<&nearcount::Error> for Trouble {
    fn from(error: &nearcount::Error) -> Self {
        match error.io_error() {
            // An output or an answer has put its own name in the error.
            Some(cause) => Self::from(cause),
            None => Self::Other(with_remedies(error)),
        }
    }
}

impl From<nearcount::Error> for Trouble {
    fn from(error: nearcount::Error) -> Self {
        Self::from(&error)
    }
}

/// Returns a warning if an input lacks its final `0 0`, or goes on after it.
pub fn warning_on_end(name: &str, summary: Summary) -> Option<String> {
    if lacks_terminator(&summary) {
        return Some(format!(
            "{name}: warning: the input does not end in '0 0', so it may be cut short"
        ));
    }
    let line = summary.ignored_line?;
    Some(format!(
        "{name}:{line}: warning: the text after '0 0', from line {line} on, was ignored"
    ))
}

pub fn warn_of_end(name: &str, summary: Summary) {
    if let Some(warning) = warning_on_end(name, summary) {
        tell(warning);
    }
}

/// `bench` and `race` time only an input that could be solved, and has fields.
pub fn fit_to_time(
    name: &str,
    solved: Result<Summary, nearcount::Error>,
) -> Result<Summary, Trouble> {
    let summary = solved.map_err(|error| Trouble::in_input(name, &error))?;
    warn_of_end(name, summary);
    if summary.fields == 0 {
        return Err(Trouble::Other(format!(
            "{name}: there are no fields to time"
        )));
    }
    Ok(summary)
}
