//! The options that name a format, and those that each change one part of it.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nearcount::{Format, Header, Marked, Neighbours};

use crate::header_names::{HEADERS, header_name};
use crate::report::Trouble;

/// Each neighbourhood, with the word that `--neighbours` takes for it.
pub const NEIGHBOURS: [(&str, Neighbours); 3] = [
    ("4", Neighbours::Four),
    ("8", Neighbours::Eight),
    ("9", Neighbours::Nine),
];

#[derive(clap::Args)]
#[command(next_help_heading = "Format")]
pub struct FormatOptions {
    /// The judge's format. Where fields are read, the input tells it by default
    #[arg(short, long, value_parser = format_parser())]
    format: Option<Format>,
    /// Other characters for a marked and an empty cell, such as '*?'
    #[arg(long, value_name = "PAIR", value_parser = cells, allow_hyphen_values = true)]
    cells: Option<(char, char)>,
    /// Which cells count; 9 includes the cell itself
    #[arg(long, value_name = "N", value_parser = neighbours_parser())]
    neighbours: Option<Neighbours>,
    /// What a marked cell prints: a character, or its count
    #[arg(long, value_name = "CHAR|count", value_parser = marked)]
    marked: Option<Marked>,
    /// Drop 'Field #n:' and the empty line between answers
    #[arg(long)]
    no_titles: bool,
    /// The order of a header's numbers, or 'none' for one grid with no header
    #[arg(long, value_name = "KIND", value_parser = header_parser())]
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
    /// Returns nothing if the options leave all of the format for the input to tell.
    pub fn optional(&self) -> Result<Option<Format>, Trouble> {
        let format = self.format()?;
        Ok((format != Format::AUTO).then_some(format))
    }

    /// Where nothing is read, nothing can tell the format. `--cells` starts from Minesweeper's.
    pub fn required(&self) -> Result<Format, Trouble> {
        let format = self.format()?;
        if self.format.is_none() && self.cells.is_none() {
            let names = format_names().join(", ");
            let message = format!("name a format with --format: {names}");
            return Err(Trouble::Other(message));
        }
        Ok(format)
    }

    fn format(&self) -> Result<Format, nearcount::Error> {
        let mut format = self.format.unwrap_or(Format::AUTO);
        if let Some(header) = self.header {
            format = format.with_header(header)?;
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
        Ok(format)
    }
}

fn format_names() -> Vec<&'static str> {
    Format::ALL.iter().map(|format| format.name()).collect()
}

/// No user sees this, since clap refuses such a word before it is looked up.
const UNLISTED: &str = "expected one of the listed words";

// The next three parsers list their words, so that the help and the completions can show them.

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(format_names()).try_map(|name| name.parse::<Format>())
}

fn neighbours_parser() -> impl TypedValueParser<Value = Neighbours> {
    let words = NEIGHBOURS.map(|(word, _)| word);
    PossibleValuesParser::new(words).try_map(|given| {
        let found = NEIGHBOURS.into_iter().find(|&(word, _)| word == given);
        found.map(|(_, neighbours)| neighbours).ok_or(UNLISTED)
    })
}

fn header_parser() -> impl TypedValueParser<Value = Header> {
    PossibleValuesParser::new(HEADERS.map(header_name)).try_map(|name| {
        let mut headers = HEADERS.into_iter();
        let found = headers.find(|&header| header_name(header) == name);
        found.ok_or(UNLISTED)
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
