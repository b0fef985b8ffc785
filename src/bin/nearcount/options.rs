//! Options that several subcommands share.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nearcount::{Format, Header, Marked, Neighbours, Solver};

use crate::report::{Trouble, header_name, tell};

#[derive(clap::Args)]
pub struct ReadOptions {
    /// The input is several files joined: go on after '0 0', numbering the fields from 1 again
    #[arg(long)]
    concatenated: bool,
    /// How many threads to use [default: one for each core]
    #[arg(short = 'j', long)]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    format: FormatOptions,
}

impl ReadOptions {
    pub fn solver(&self) -> Result<Solver, Trouble> {
        self.solver_under(None)
    }

    pub fn solver_under(&self, judge: Option<Judge>) -> Result<Solver, Trouble> {
        let threads = self.threads_under(judge);
        Ok(Solver::new()
            .format(self.format.optional()?)
            .concatenated(self.concatenated)
            .threads(threads.map_or(0, NonZero::get)))
    }

    /// Returns nothing for one on each core. A judge runs many validators and checkers side by
    /// side, so there each keeps to one thread.
    pub fn threads_under(&self, judge: Option<Judge>) -> Option<NonZero<usize>> {
        match judge {
            Some(_) => NonZero::new(1),
            None => self.threads,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Format")]
pub struct FormatOptions {
    /// The judge's format. Where fields are read, the input tells it by default
    #[arg(short, long, value_parser = PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| name.parse::<Format>()))]
    format: Option<Format>,
    /// Other characters for a marked and an empty cell, such as '*?'
    #[arg(long, value_name = "PAIR", value_parser = cells, allow_hyphen_values = true)]
    cells: Option<(char, char)>,
    /// Which cells count; 9 includes the cell itself
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["4", "8", "9"]).map(|count| neighbours(&count)))]
    neighbours: Option<Neighbours>,
    /// What a marked cell prints: a character, or its count
    #[arg(long, value_name = "CHAR|count", value_parser = marked)]
    marked: Option<Marked>,
    /// Drop 'Field #n:' and the empty line between answers
    #[arg(long)]
    no_titles: bool,
    /// The order of a header's numbers, or 'none' for one grid with no header
    #[arg(long, value_name = "KIND", value_parser = PossibleValuesParser::new(HEADERS.map(header_name)).map(|name| header(&name)))]
    header: Option<Header>,
    /// What a count of 0 prints; it may be a space
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    zero: Option<char>,
    /// Put a space between the cells of an answer
    #[arg(long)]
    spaced: bool,
    /// An input is one field with no '0 0', and its answer has no title
    #[arg(long)]
    single: bool,
}

impl FormatOptions {
    /// With no option at all, there is no format.
    pub fn optional(&self) -> Result<Option<Format>, Trouble> {
        let mut format = self.format.unwrap_or(Format::AUTO);
        format = self
            .header
            .into_iter()
            .try_fold(format, Format::with_header)?;
        format = self
            .cells
            .into_iter()
            .try_fold(format, |format, (marked, empty)| {
                format.with_cells(marked, empty)
            })?;
        format = self
            .neighbours
            .into_iter()
            .fold(format, Format::with_neighbours);
        format = self
            .marked
            .into_iter()
            .try_fold(format, Format::with_marked)?;
        format = self.zero.into_iter().try_fold(format, Format::with_zero)?;
        format = if self.no_titles {
            format.without_titles()
        } else {
            format
        };
        format = if self.spaced {
            format.with_spaced_answers()
        } else {
            format
        };
        format = if self.single {
            format.with_single_field()
        } else {
            format
        };
        Ok(Some(format).filter(|&format| format != Format::AUTO))
    }

    /// Where nothing is read, nothing can tell the format. `--cells` starts from Minesweeper's.
    pub fn required(&self) -> Result<Format, Trouble> {
        self.optional()?
            .filter(|_| self.format.is_some() || self.cells.is_some())
            .ok_or_else(|| {
                let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
                Trouble::Other(format!("name a format with --format: {}", names.join(", ")))
            })
    }
}

#[derive(clap::Args)]
pub struct SideOptions {
    /// Rows in a field, both ends included; N alone is N..N [default: the judge's limits]
    #[arg(long, value_name = "A..B", value_parser = range)]
    pub rows: Option<RangeInclusive<u64>>,
    /// Columns in a field, likewise
    #[arg(long, value_name = "A..B", value_parser = range)]
    pub columns: Option<RangeInclusive<u64>>,
}

impl SideOptions {
    /// Hands each range that was given to its method of a builder.
    pub fn apply<T>(
        &self,
        builder: T,
        rows: fn(T, RangeInclusive<u64>) -> T,
        columns: fn(T, RangeInclusive<u64>) -> T,
    ) -> T {
        self.columns
            .clone()
            .into_iter()
            .fold(self.rows.clone().into_iter().fold(builder, rows), columns)
    }
}

pub fn range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    least
        .parse()
        .and_then(|least| Ok(least..=most.parse()?))
        .map_err(|_| "expected a number, or a range such as 1..100")
}

pub const HEADERS: [Header; 3] = [Header::RowsColumns, Header::ColumnsRows, Header::None];

fn header(name: &str) -> Header {
    let found = HEADERS
        .into_iter()
        .find(|&known| header_name(known) == name);
    found.unwrap_or(Header::None)
}

pub fn extension(text: &str) -> Result<String, &'static str> {
    let extension = text.strip_prefix('.').unwrap_or(text);
    if extension.is_empty() || extension.contains(std::path::is_separator) {
        return Err("expected an extension such as 'ans'");
    }
    Ok(extension.to_owned())
}

fn cells(pair: &str) -> Result<(char, char), &'static str> {
    match pair.chars().collect::<Vec<_>>()[..] {
        [marked, empty] => Ok((marked, empty)),
        _ => Err("expected two characters, the marked cell and then the empty one"),
    }
}

fn neighbours(count: &str) -> Neighbours {
    match count {
        "4" => Neighbours::Four,
        "8" => Neighbours::Eight,
        _ => Neighbours::Nine,
    }
}

fn marked(text: &str) -> Result<Marked, &'static str> {
    if text == "count" {
        return Ok(Marked::Count);
    }
    text.parse()
        .map(Marked::Character)
        .map_err(|_| "expected one character, or the word 'count'")
}

/// A judging system whose calling convention to follow.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Judge {
    /// Systems that call testlib's validators and checkers
    Testlib,
    /// Kattis and DOMjudge
    Kattis,
}

#[derive(clap::Args)]
pub struct JudgeOptions {
    /// Take the arguments and give the exit statuses that this system uses
    #[arg(long)]
    pub judge: Option<Judge>,
    /// testlib's callers pass these. Every set and group has the same rules, and there is no log or markup to write.
    #[arg(long = "testset", aliases = ["group", "testOverviewLogFileName", "testMarkupFileName", "testCase", "testCaseFileName"], hide = true, requires = "judge")]
    _ignored: Vec<OsString>,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds")
}

pub fn random_seed() -> u64 {
    // Short enough to retype.
    RandomState::new().hash_one(()) % 1_000_000_000_000
}

/// Tells the user a seed that was picked for them.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = random_seed();
        tell(format_args!("seed: {seed}"));
        seed
    })
}
