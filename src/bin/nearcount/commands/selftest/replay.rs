//! Writes the command that shows a mismatch again.

use std::path::Path;

use nearcount::judge::Mismatch;

use crate::options::{RestOptions, format_flags};
use crate::report::name_of;

/// `saved` is the file that holds the mismatch's input.
pub fn command(mismatch: &Mismatch, saved: &Path) -> String {
    let program = std::env::args_os().next().unwrap_or("nearcount".into());
    let mut words = vec![name_of(Path::new(&program)), "selftest".to_owned()];
    words.extend(arguments(mismatch, saved));
    let quoted: Vec<String> = words.iter().map(|word| quote(word)).collect();
    quoted.join(" ")
}

/// The words after `selftest`.
fn arguments(mismatch: &Mismatch, saved: &Path) -> Vec<String> {
    let mut words = format_flags(mismatch.format);
    let rest = RestOptions {
        concatenated: mismatch.concatenated,
        ignore_rest: mismatch.ignore_rest,
    };
    words.extend(rest.flags());
    words.push("--read-size".to_owned());
    words.push(mismatch.read_size.to_string());
    let name = name_of(saved);
    if name.starts_with('-') {
        words.push("--".to_owned());
    }
    words.push(name);
    words
}

/// Quotes a word for this system's usual shell, if it needs that.
fn quote(word: &str) -> String {
    let is_plain = |character: char| {
        character.is_alphanumeric()
            || "-_./:".contains(character)
            || std::path::is_separator(character)
    };
    if word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use nearcount::internals::{StandIn, block_size, with_solve};
    use nearcount::judge::SelfTest;

    use super::super::{Arguments, configure};
    use super::*;

    #[derive(Parser)]
    #[command(no_binary_name = true)]
    struct CommandLine {
        #[command(flatten)]
        arguments: Arguments,
    }

    fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Arguments {
        CommandLine::try_parse_from(words).unwrap().arguments
    }

    #[test]
    fn the_command_shows_a_fault_that_depends_on_the_read_size() {
        let faulty: StandIn = |solver, input, output| {
            if block_size(solver) == 77 {
                output.write_all(b"?").unwrap();
            }
            solver.solve_from(input, output)
        };
        let run = |test: SelfTest, input: &[u8]| with_solve(test, faulty).run_on(input).unwrap();
        let test = SelfTest::new(1).read_size(77).ignore_rest(true);
        let report = run(test, b"1 2\n*.\n0 0\n1 1\n*\n");
        let mismatch = report.mismatch.unwrap();

        let words = arguments(&mismatch, Path::new("-saved.in"));
        let parsed = parse(words.iter().map(String::as_str));
        assert_eq!(parsed.file.as_deref(), Some(Path::new("-saved.in")));
        let Ok(test) = configure(&parsed, 2) else {
            panic!("{words:?} are refused");
        };
        let again = run(test, &mismatch.input).mismatch.unwrap();
        assert_eq!(again.summary, mismatch.summary);
        assert!(again.ignore_rest);
    }

    #[test]
    #[cfg(unix)]
    fn a_shell_reads_a_quoted_word_as_it_was() {
        assert_eq!(quote("cases/selftest-1.in"), "cases/selftest-1.in");
        assert_eq!(quote("* "), "'* '");
        assert_eq!(quote("it's $HOME"), r"'it'\''s $HOME'");
    }
}
