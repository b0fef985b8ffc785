//! Writes the command that shows a mismatch again.

use std::path::Path;

use nearcount::judge::Mismatch;
use nearcount::{Format, Marked};

use crate::header_names::{HEADERS, header_name};
use crate::options::NEIGHBOURS;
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
    let mut words = options_for(mismatch.format);
    if mismatch.concatenated {
        words.push("--concatenated".to_owned());
    }
    words.push("--read-size".to_owned());
    words.push(mismatch.read_size.to_string());
    let name = name_of(saved);
    if name.starts_with('-') {
        words.push("--".to_owned());
    }
    words.push(name);
    words
}

/// Names the judge's format that this one began as, and then each part in which it differs.
fn options_for(format: Format) -> Vec<String> {
    let original: Format = format.name().parse().unwrap_or(Format::MINESWEEPER);
    let mut words = vec!["--format".to_owned(), original.name().to_owned()];

    let mut add_value = |option: &str, value_of: fn(Format) -> Option<String>| {
        if let Some(value) = value_of(format)
            && value_of(original).as_ref() != Some(&value)
        {
            words.push(option.to_owned());
            words.push(value);
        }
    };
    add_value("--header", header_of);
    add_value("--cells", cells_of);
    add_value("--neighbours", neighbours_of);
    add_value("--marked", marked_of);
    add_value("--zero", zero_of);

    let mut add_switch = |option: &str, switch_on: fn(Format) -> Format| {
        let is_on = |format| switch_on(format) == format;
        if is_on(format) && !is_on(original) {
            words.push(option.to_owned());
        }
    };
    add_switch("--no-titles", Format::without_titles);
    add_switch("--spaced", Format::with_spaced_answers);
    add_switch("--single", Format::with_single_field);
    words
}

// A `Format` can be given its parts, but does not tell them. So each function below tries every
// value of one part. The value that changes nothing is the one that the format has.

fn header_of(format: Format) -> Option<String> {
    let has = |header| format.with_header(header).ok() == Some(format);
    let header = HEADERS.into_iter().find(|&header| has(header))?;
    Some(header_name(header).to_owned())
}

fn cells_of(format: Format) -> Option<String> {
    for marked in ' '..='~' {
        for empty in ' '..='~' {
            if format.with_cells(marked, empty).ok() == Some(format) {
                return Some(format!("{marked}{empty}"));
            }
        }
    }
    None
}

fn neighbours_of(format: Format) -> Option<String> {
    let has = |kind| format.with_neighbours(kind) == format;
    let (word, _) = NEIGHBOURS.into_iter().find(|&(_, kind)| has(kind))?;
    Some(word.to_owned())
}

fn marked_of(format: Format) -> Option<String> {
    let has = |marked| format.with_marked(marked).ok() == Some(format);
    if has(Marked::Count) {
        return Some("count".to_owned());
    }
    if has(Marked::Itself) {
        return cells_of(format)?.chars().next().map(String::from);
    }
    let symbol = ('!'..='~').find(|&symbol| has(Marked::Character(symbol)))?;
    Some(symbol.to_string())
}

fn zero_of(format: Format) -> Option<String> {
    let zero = (' '..='~').find(|&zero| format.with_zero(zero).ok() == Some(format))?;
    Some(zero.to_string())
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
    fn a_format_is_written_as_the_options_that_made_it() {
        for options in [
            "--format|minesweeper",
            "--format|minesweeper|--header|columns-rows|--no-titles|--spaced",
            "--format|minesweeper|--header|none|--cells|* |--zero| ",
            "--format|minesweeper|--cells|-'|--marked|count|--zero|-",
            "--format|cheese-bread|--neighbours|9|--marked|1",
            "--format|adjacent-count|--neighbours|4|--marked|X|--single",
        ] {
            let Ok(Some(format)) = parse(options.split('|')).format.optional() else {
                panic!("{options} make no format");
            };
            assert_eq!(options_for(format).join("|"), options);
        }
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
        let report = run(SelfTest::new(1).read_size(77), b"1 2\n#.\n");
        let mismatch = report.mismatch.unwrap();

        let words = arguments(&mismatch, Path::new("-saved.in"));
        let parsed = parse(words.iter().map(String::as_str));
        assert_eq!(parsed.file.as_deref(), Some(Path::new("-saved.in")));
        let Ok(test) = configure(&parsed, 2) else {
            panic!("{words:?} are refused");
        };
        let again = run(test, &mismatch.input).mismatch.unwrap();
        assert_eq!(again.summary, mismatch.summary);
    }

    #[test]
    #[cfg(unix)]
    fn a_shell_reads_a_quoted_word_as_it_was() {
        assert_eq!(quote("cases/selftest-1.in"), "cases/selftest-1.in");
        assert_eq!(quote("* "), "'* '");
        assert_eq!(quote("it's $HOME"), r"'it'\''s $HOME'");
    }
}
