//! Options that several subcommands share.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nearcount::{Format, Marked, Neighbours, Solver};

use crate::report::{Trouble, tell};

#[derive(clap::Args)]
pub struct ReadOptions {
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

    /// A judge runs many validators and checkers side by side, so each keeps to one thread.
    pub fn solver_under(&self, judge: Option<Judge>) -> Result<Solver, Trouble> {
        let threads = if judge.is_some() { 1 } else { self.threads.map_or(0, NonZero::get) };
        Ok(Solver::new().format(self.format.optional()?).threads(threads))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Format")]
pub struct FormatOptions {
    /// The judge's format. Where fields are read, the input tells it by default
    #[arg(short, long, value_parser = PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| name.parse::<Format>()))]
    format: Option<Format>,
    /// Other characters for a marked and an empty cell, such as '*?'
    #[arg(long, requires = "format", value_name = "PAIR", value_parser = cells, allow_hyphen_values = true)]
    cells: Option<(char, char)>,
    /// Which cells count; 9 includes the cell itself
    #[arg(long, requires = "format", value_name = "N", value_parser = PossibleValuesParser::new(["4", "8", "9"]).map(|count| neighbours(&count)))]
    neighbours: Option<Neighbours>,
    /// What a marked cell prints: a character, or its count
    #[arg(long, requires = "format", value_name = "CHAR|count", value_parser = marked)]
    marked: Option<Marked>,
    /// Drop 'Field #n:' and the empty line between answers
    #[arg(long, requires = "format")]
    no_titles: bool,
}

impl FormatOptions {
    pub fn optional(&self) -> Result<Option<Format>, Trouble> {
        let Some(mut format) = self.format else { return Ok(None) };
        if let Some((marked, empty)) = self.cells {
            format = format.with_cells(marked, empty)?;
        }
        if let Some(neighbours) = self.neighbours {
            format = format.with_neighbours(neighbours);
        }
        if let Some(marked) = self.marked {
            format = format.with_marked(marked)?;
        }
        Ok(Some(if self.no_titles { format.without_titles() } else { format }))
    }

    pub fn required(&self) -> Result<Format, Trouble> {
        self.optional()?.ok_or_else(|| {
            let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
            Trouble::Other(format!("name a format with --format: {}", names.join(", ")))
        })
    }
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
    text.parse().map(Marked::Character).map_err(|_| "expected one character, or the word 'count'")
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
    #[arg(long = "testset", aliases = ["group", "testOverviewLogFileName", "testMarkupFileName"], hide = true, requires = "judge")]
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
