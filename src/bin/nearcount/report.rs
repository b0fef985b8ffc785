//! Exit statuses and messages.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

use nearcount::{Remedy, Summary};

use crate::options::HEADERS;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Status(pub u8);

impl Status {
    pub const FINE: Self = Self(0);
    /// The thing being judged is wrong.
    pub const WRONG: Self = Self(1);
    pub const TROUBLE: Self = Self(2);
    pub const TESTLIB_WRONG_FORMAT: Self = Self(2);
    pub const TESTLIB_FAIL: Self = Self(3);
    pub const KATTIS_ACCEPTED: Self = Self(42);
    pub const KATTIS_REJECTED: Self = Self(43);
}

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
        match (error.position(), error.io_error()) {
            (Some(_), _) => Self::InText(format!("{name}:{}", with_remedy(error))),
            // The library reads a regular file by itself, so that error comes bare from the system.
            (_, Some(cause)) if cause.raw_os_error().is_some() => {
                Self::Other(format!("{name}: {error}"))
            }
            _ => Self::from(error),
        }
    }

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
    /// The command's readers and writers put their own names in their errors.
    fn from(error: &nearcount::Error) -> Self {
        error
            .io_error()
            .map_or_else(|| Self::Other(with_remedy(error)), Self::from)
    }
}

impl From<nearcount::Error> for Trouble {
    fn from(error: nearcount::Error) -> Self {
        Self::from(&error)
    }
}

/// The library names no flags, so this adds the one that may help.
fn with_remedy(error: &nearcount::Error) -> String {
    match error.remedy() {
        Some(Remedy::Format) => format!("{error}; name one with --format"),
        Some(Remedy::Header(header)) => {
            let name = HEADERS
                .into_iter()
                .find(|known| known.1 == header)
                .map_or("", |known| known.0);
            format!("{error}; try --header {name}")
        }
        Some(Remedy::Cells) => format!("{error}; name other cells with --cells"),
        Some(Remedy::BlankCell) => {
            format!(
                "{error}; fill them in or, if they are spaces, name both cells: --header none --cells '* '"
            )
        }
        Some(Remedy::Concatenated) => format!("{error}{IF_JOINED}"),
        _ => error.to_string(),
    }
}

const IF_JOINED: &str = "; if files were joined, use --concatenated";

/// Whether a character could disturb a terminal: a control, or one that breaks or reorders a line.
pub fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes an error say what was being done, and to which file.
pub fn failed(action: &str, name: &str) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{name}: cannot {action}: {error}"))
}

pub fn escape(text: &str) -> String {
    let shown = |character: char| {
        if needs_escape(character) {
            character.escape_debug().collect()
        } else {
            character.to_string()
        }
    };
    text.chars().map(shown).collect()
}

pub fn name_of(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

/// Writes a line to standard error. If that fails, there is no one left to tell.
pub fn tell(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Says so if an input goes on after its final `0 0`.
pub fn warn_of_ignored_text(name: &str, summary: Summary) {
    if let Some(line) = summary.ignored_line {
        tell(format_args!(
            "{name}:{line}: warning: the text after '0 0', from line {line} on, was ignored{IF_JOINED}"
        ));
    }
}

/// `1,592,908`.
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// The last line of a list of faults.
pub fn count_of_faulty(faulty: u64, fields: u64) -> String {
    format!(
        "{} of {} fields are faulty",
        grouped(faulty),
        grouped(fields)
    )
}

/// Writes a line of results. A closed pipe leaves the exit status as it would have been.
pub fn print(line: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(failed("write", "<stdout>")(error))
        }
        _ => Ok(()),
    }
}

/// Shows a text and an empty line, cut to so many lines and to a wide screen's width.
pub fn print_excerpt(text: &[u8], most_lines: usize) -> io::Result<()> {
    const MOST_COLUMNS: usize = 120;
    let mut lines = text
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| line.strip_suffix(b"\n").unwrap_or(line));
    for line in lines.by_ref().take(most_lines) {
        let (shown, rest) = line.split_at(line.len().min(MOST_COLUMNS));
        let more = if rest.is_empty() {
            String::new()
        } else {
            format!(" [and {} more]", grouped(rest.len() as u64))
        };
        print(escape(&String::from_utf8_lossy(shown)) + &more)?;
    }
    match lines.count() {
        0 => print(if text.is_empty() { "[nothing]\n" } else { "" }),
        more => print(format_args!("[and {} more lines]\n", grouped(more as u64))),
    }
}
