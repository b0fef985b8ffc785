//! Options that several subcommands share.

mod format;
mod values;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::ops::RangeInclusive;

use nearcount::command::refusing_blank_input;
use nearcount::{Format, Solver};

use crate::report::{Trouble, tell};
pub use format::{FormatOptions, format_flags};
pub use values::{extension, range, seconds, size, timeout};

// Every command that reads an input has these. clap would show a doc comment as the command's own.
#[derive(clap::Args)]
pub struct RestOptions {
    /// The input is files joined: go on after each '0 0', and read lines that cat has fused
    #[arg(long)]
    pub concatenated: bool,
    /// Stop at the first '0 0', and read no further
    #[arg(long, conflicts_with = "concatenated")]
    pub ignore_rest: bool,
}

impl RestOptions {
    /// The words of a command line that give these options.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if self.concatenated {
            flags.push("--concatenated".to_owned());
        }
        if self.ignore_rest {
            flags.push("--ignore-rest".to_owned());
        }
        flags
    }

    /// Returns a solver that reads as every command does.
    pub fn solver(&self, format: Format) -> Solver {
        refusing_blank_input(Solver::new())
            .format(format)
            .concatenated(self.concatenated)
            .ignore_rest(self.ignore_rest)
    }
}

#[derive(clap::Args)]
pub struct ReadOptions {
    #[command(flatten)]
    pub rest: RestOptions,
    /// The most threads to use [default: one for each core]
    #[arg(short = 'j', long)]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    format: FormatOptions,
}

impl ReadOptions {
    pub fn names_a_format(&self) -> bool {
        self.format.format.is_some()
    }

    pub fn solver(&self) -> Result<Solver, Trouble> {
        self.solver_under(None)
    }

    pub fn solver_under(&self, judge: Option<Judge>) -> Result<Solver, Trouble> {
        // A judge runs many validators and checkers side by side, so there each keeps to one thread.
        let threads = match judge {
            Some(_) => 1,
            None => self.threads.map_or(0, NonZero::get),
        };
        let solver = self.rest.solver(self.format.optional()?);
        Ok(solver.threads(threads))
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
        mut builder: T,
        rows: fn(T, RangeInclusive<u64>) -> T,
        columns: fn(T, RangeInclusive<u64>) -> T,
    ) -> T {
        if let Some(range) = &self.rows {
            builder = rows(builder, range.clone());
        }
        if let Some(range) = &self.columns {
            builder = columns(builder, range.clone());
        }
        builder
    }
}

/// A judging system whose calling convention to follow.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Judge {
    /// Systems that call testlib's validators and checkers
    Testlib,
    /// Kattis and DOMjudge
    Kattis,
}

const OTHER_TESTLIB_FLAGS: [&str; 5] = [
    "group",
    "testCase",
    "testCaseFileName",
    "testMarkupFileName",
    "testOverviewLogFileName",
];

#[derive(clap::Args)]
pub struct JudgeOptions {
    /// Take the arguments and give the exit statuses that this system uses
    #[arg(long)]
    pub judge: Option<Judge>,
    /// testlib's callers pass these. Every test has the same rules, and there is no log or markup
    /// to write.
    #[arg(long = "testset", aliases = OTHER_TESTLIB_FLAGS, hide = true, requires = "judge")]
    _ignored: Vec<OsString>,
}

pub fn random_seed() -> u64 {
    // Twelve digits are few enough to retype.
    RandomState::new().hash_one(()) % 1_000_000_000_000
}

/// If no seed was given, this picks one and tells the user.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = random_seed();
        tell(format_args!("seed: {seed}"));
        seed
    })
}
