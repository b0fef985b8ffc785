//! The format's options, kept also as words, so that `nearcount solve` can be run with them.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::options::FormatOptions;

pub struct FormatFlags {
    pub options: FormatOptions,
    /// The options that were given, such as `--format=minesweeper` and `--spaced`.
    pub words: Vec<OsString>,
}

/// Asks clap which options there are, so that a new one cannot be forgotten here.
fn words(matches: &ArgMatches) -> Vec<OsString> {
    let declared = FormatOptions::augment_args(Command::new("format"));
    let mut words = Vec::new();
    for option in declared.get_arguments() {
        let id = option.get_id().as_str();
        if matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let mut word = OsString::from("--");
        word.push(option.get_long().unwrap_or(id));
        if option.get_action().takes_values() {
            word.push("=");
            word.extend(matches.get_raw(id).into_iter().flatten());
        }
        words.push(word);
    }
    words
}

impl FromArgMatches for FormatFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            options: FormatOptions::from_arg_matches(matches)?,
            words: words(matches),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for FormatFlags {
    fn augment_args(command: Command) -> Command {
        FormatOptions::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        FormatOptions::augment_args_for_update(command)
    }
}
