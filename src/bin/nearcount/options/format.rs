//! The options that name a format, and those that each change one part of it.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nearcount::command::format::{check, judge_name, marked_symbol, overrides};
use nearcount::{Format, Header, Marked, Neighbours};

use crate::report::Trouble;
use crate::words::{HEADERS, NEIGHBOURS, Words, word_for};

#[derive(clap::Args)]
#[command(next_help_heading = "Format")]
pub struct FormatOptions {
    #[arg(short, long, value_parser = format_parser(), hide_possible_values = true)]
    #[arg(help = short_help(), long_help = long_help())]
    pub(super) format: Option<Format>,
    /// Other characters for a marked and an empty cell, such as '*?'
    #[arg(long, value_name = "PAIR", value_parser = cells, allow_hyphen_values = true)]
    #[arg(hide_short_help = true)]
    cells: Option<(char, char)>,
    /// Which cells count; 9 includes the cell itself
    #[arg(long, value_name = "N", value_parser = one_of(NEIGHBOURS), hide_short_help = true)]
    neighbours: Option<Neighbours>,
    /// What a marked cell prints: a character, or its count
    #[arg(long, value_name = "CHAR|count", value_parser = marked, hide_short_help = true)]
    marked: Option<Marked>,
    /// Drop 'Field #n:' and the empty line between answers
    #[arg(long, hide_short_help = true)]
    no_titles: bool,
    /// The order of a header's numbers, or 'none' for one grid with no header
    #[arg(long, value_name = "KIND", value_parser = one_of(HEADERS), hide_short_help = true)]
    header: Option<Header>,
    /// What a count of 0 prints; it may be a space
    #[arg(
        long,
        value_name = "CHAR",
        allow_hyphen_values = true,
        hide_short_help = true
    )]
    zero: Option<char>,
    /// Put a space between the cells of an answer
    #[arg(long, hide_short_help = true)]
    spaced: bool,
    /// An input is one field with no '0 0', and its answer has no title
    #[arg(long, hide_short_help = true)]
    single: bool,
}

fn short_help() -> String {
    let names = format_names().join(", ");
    format!("{names}\nSee --help for --neighbours, --cells and their kin")
}

fn long_help() -> String {
    let names = format_names().join(", ");
    format!("The judge's format: {names}\nWhere fields are read, the input tells it by default")
}

impl FormatOptions {
    /// Where nothing is read, nothing can tell the format. `--cells` starts from Minesweeper's.
    pub fn required(&self) -> Result<Format, Trouble> {
        let format = self.optional()?;
        if self.format.is_none() && self.cells.is_none() {
            let names = format_names().join(", ");
            let message = format!("name a format with --format: {names}");
            return Err(Trouble::Other(message));
        }
        Ok(format)
    }

    /// Whatever the options do not name is left for the input to tell.
    pub fn optional(&self) -> Result<Format, Trouble> {
        let mut format = self.format.unwrap_or(Format::AUTO);
        if let Some(header) = self.header {
            format = format.with_header(header);
        }
        if let Some((marked, empty)) = self.cells {
            format = format.with_cells(marked, empty)?;
        }
        if let Some(neighbours) = self.neighbours {
            format = format.with_neighbours(neighbours);
        }
        if let Some(marked) = self.marked {
            format = format.with_marked(marked)?;
        }
        if let Some(zero) = self.zero {
            format = format.with_zero(zero)?;
        }
        if self.no_titles {
            format = format.without_titles();
        }
        if self.spaced {
            format = format.with_spaced_answers();
        }
        if self.single {
            format = format.with_single_field();
        }
        check(format)?;
        Ok(format)
    }
}

/// The words of a command line that name this format.
pub fn format_flags(format: Format) -> Vec<String> {
    let overrides = overrides(format);
    let mut flags = Vec::new();
    let mut add = |option: &str, value: &str| {
        flags.push(option.to_owned());
        flags.push(value.to_owned());
    };
    if let Some(name) = judge_name(format) {
        add("--format", name);
    }
    if let Some(header) = overrides.header {
        add("--header", word_for(header, HEADERS));
    }
    if let Some(cells) = overrides.cells {
        add("--cells", &String::from_utf8_lossy(&cells));
    }
    if let Some(neighbours) = overrides.neighbours {
        add("--neighbours", word_for(neighbours, NEIGHBOURS));
    }
    if overrides.marked_prints.is_some() {
        match marked_symbol(format) {
            Some(symbol) => add("--marked", &char::from(symbol).to_string()),
            None => add("--marked", "count"),
        }
    }
    if let Some(zero) = overrides.zero {
        add("--zero", &char::from(zero).to_string());
    }
    if overrides.no_titles {
        flags.push("--no-titles".to_owned());
    }
    if overrides.spaced_answers {
        flags.push("--spaced".to_owned());
    }
    if overrides.single_field {
        flags.push("--single".to_owned());
    }
    flags
}

fn format_names() -> Vec<&'static str> {
    Format::ALL.iter().map(|format| format.name()).collect()
}

// These two parsers list their words, so that the help and the completions can show them.

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(format_names()).try_map(|name| name.parse::<Format>())
}

fn one_of<T: Copy + Send + Sync>(table: &'static Words<T>) -> impl TypedValueParser<Value = T> {
    let words = table.iter().map(|&(word, _)| word);
    PossibleValuesParser::new(words).try_map(move |given| {
        let found = table.iter().find(|&&(word, _)| word == given);
        // No user sees this, since clap has refused any other word.
        found.map(|&(_, value)| value).ok_or("it is not listed")
    })
}

fn cells(pair: &str) -> Result<(char, char), &'static str> {
    let characters: Vec<char> = pair.chars().collect();
    match characters[..] {
        [marked, empty] => Ok((marked, empty)),
        _ => Err("expected two characters, the marked cell and then the empty one"),
    }
}

fn marked(text: &str) -> Result<Marked, &'static str> {
    if text == "count" {
        return Ok(Marked::Count);
    }
    match text.parse() {
        Ok(character) => Ok(Marked::Character(character)),
        Err(_) => Err("expected one character, or the word 'count'"),
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    #[command(no_binary_name = true)]
    struct CommandLine {
        #[command(flatten)]
        options: FormatOptions,
    }

    #[test]
    fn a_format_is_written_as_the_flags_that_made_it() {
        for line in [
            "",
            "--cells|xo",
            "--format|minesweeper",
            "--format|minesweeper|--header|columns-rows|--no-titles|--spaced",
            "--format|minesweeper|--header|none|--cells|* |--zero| ",
            "--format|minesweeper|--cells|-'|--marked|count|--zero|-",
            "--format|cheese-bread|--neighbours|9|--marked|1",
            "--format|adjacent-count|--neighbours|4|--marked|X|--single",
        ] {
            let parsed = CommandLine::try_parse_from(line.split_terminator('|')).unwrap();
            let Ok(format) = parsed.options.optional() else {
                panic!("{line} makes no format");
            };
            assert_eq!(format_flags(format).join("|"), line);
        }
    }

    #[test]
    fn a_mark_that_prints_itself_is_spelled_out() {
        let format = Format::CHEESE_BREAD.with_marked(Marked::Itself).unwrap();
        let flags = format_flags(format);
        assert_eq!(flags, ["--format", "cheese-bread", "--marked", "1"]);
    }
}
