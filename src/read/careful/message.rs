//! Says what a fault is, and where.

use super::fault::{Fault, Foreign};
use super::hint;
use super::parser::Parser;
use crate::error::{Error, Position, plural, quote, quote_first, quote_line};
use crate::format::Format;
use crate::framing::MAX_COLUMNS;
use crate::read::gaps::OddGap;

impl Fault {
    /// Says what was found and where, and adds the hint. `found` is the token that the parser refused.
    #[cold]
    pub(super) fn word(self, found: &[u8], parser: &Parser) -> Error {
        let position = self.position(parser);
        let message = self.message(found, parser);
        let error = match self {
            Self::UnknownFormat => Error::unknown_format(position, &message),
            _ => Error::input(position, message),
        };
        hint::add(error, self, found, parser)
    }

    fn position(self, parser: &Parser) -> Position {
        let header_start = parser.header.starts[0];
        match self {
            Self::Foreign(_) | Self::BlankInput => Position::new(1, 1),
            Self::GridOfZeros | Self::NulAfterTerminator => parser.in_line(1),
            Self::UnknownFormat
            | Self::SpareBlank
            | Self::AfterFlattenedLine
            | Self::AfterSingleField
            | Self::TextAfterUtf16
            | Self::TooManyRows => parser.here(),
            Self::NoHeader { column } | Self::RowAfterTerminator { column } => {
                parser.in_line(column)
            }
            Self::ZeroSide | Self::NumberTooLarge(_) => parser.in_field(header_start),
            Self::FieldAfterTerminator => parser.in_line(header_start),
            Self::RowLength { column, .. } => parser.in_row(column),
            Self::EndInField => Position::new(parser.last_text_line, 1).in_field(parser.place()),
            Self::BlankLineBetweenRows { line } => Position::new(line, 1),
            // Either kind of gap may be the odd one, so the whole row is at fault.
            Self::OddGap(OddGap::SomeCellsTouch) => parser.in_row(1),
            Self::NoCell | Self::CellsTouch | Self::OddGap(_) | Self::OtherIndent => {
                parser.in_row(parser.column)
            }
        }
    }

    fn message(self, found: &[u8], parser: &Parser) -> String {
        let format = parser.rules.format;
        let field = parser.bookmark.field;
        let found = quote_first(found);
        match self {
            Self::Foreign(foreign) => foreign.description().into(),
            Self::UnknownFormat => {
                "cannot tell minesweeper from adjacent-count, since the input opens with only dots"
                    .into()
            }
            Self::GridOfZeros => {
                "'0 0' would end the input before any field, but digits follow".into()
            }
            Self::SpareBlank if format.spacer.is_none() => {
                "the grid has blanks, but no empty cell".into()
            }
            Self::SpareBlank => {
                let [_, empty] = cell_names(parser);
                format!("the table has blanks to spare, but no {empty}")
            }

            Self::BlankInput => "the input is empty, or has only blanks".into(),
            Self::NoHeader { .. } => {
                let numbers = parser.header_numbers().iter();
                let names: Vec<_> = numbers.map(|number| number.name()).collect();
                let names = names.join(" ").to_uppercase();
                let line = quote_line(&parser.header.text);
                format!("expected a header, '{names}', found {line}")
            }
            Self::ZeroSide => {
                let [first, second] = parser.header.numbers;
                format!("expected sides of at least 1, found the header '{first} {second}'")
            }
            Self::NumberTooLarge(number) => {
                let limit = number.limit();
                let name = number.name();
                format!("the header gives more than the limit of {limit} {name}")
            }
            Self::AfterFlattenedLine => format!(
                "expected no more text: cells follow the header on line {}, so that line must be \
                 the whole input",
                parser.last_text_line
            ),
            Self::AfterSingleField => {
                format!("expected nothing after the input's single field, found {found}")
            }
            Self::FieldAfterTerminator => "a field follows the '0 0' that ends the input".into(),
            Self::RowAfterTerminator { .. } => {
                "a row of cells follows the '0 0' that ends the input".into()
            }
            Self::NulAfterTerminator => {
                "a line with a NUL follows the '0 0' that ends the input".into()
            }
            Self::TextAfterUtf16 => "text follows the '0 0' that ends this UTF-16 input".into(),

            Self::NoCell => format!("expected a cell ({}), found {found}", cell_choices(parser)),
            Self::RowLength { cells, .. } => {
                let expected = plural(field.columns as u64, "cell");
                if cells > MAX_COLUMNS {
                    format!("expected {expected}, found more than {MAX_COLUMNS}")
                } else {
                    format!("expected {expected}, found {cells}")
                }
            }
            Self::CellsTouch => {
                "expected a blank between cells, since the input is on one line".into()
            }
            Self::EndInField => {
                let rows = plural(field.rows, "row");
                let read = field.rows_read;
                format!("expected {rows}, but the input ends after {read}")
            }

            Self::TooManyRows => {
                let limit = plural(field.rows, "row");
                format!("the grid has more than the limit of {limit}")
            }
            Self::BlankLineBetweenRows { .. } => {
                "a line with no cells stands between two rows".into()
            }
            Self::OddGap(OddGap::EmptyCell) => "a cell is left empty between two others".into(),
            Self::OddGap(OddGap::TwoKinds) => {
                "the row has two kinds of gap between its cells".into()
            }
            Self::OddGap(OddGap::SomeCellsTouch) => {
                "some cells touch, and some are parted by blanks".into()
            }
            Self::OtherIndent => {
                let expected = plural(field.indent, "cell");
                let indent = parser.gaps.indent();
                format!("expected a margin of {expected}, as in row 1, found {indent}")
            }
        }
    }
}

impl Foreign {
    fn description(self) -> &'static str {
        match self {
            Self::Gzip => "the input is a gzip file",
            Self::Zstd => "the input is a zstd file",
            Self::Zip => "the input is a zip file",
            Self::Office => "the input is an Office file",
            Self::Utf16BigEndian | Self::Utf16LittleEndian => {
                "the input looks like UTF-16 with no byte order mark"
            }
            Self::Other => "the input's second byte is a NUL",
        }
    }
}

/// The marked and the empty cell, in quotes.
fn cell_names(parser: &Parser) -> [String; 2] {
    let format = parser.rules.format;
    let usual = [format.marked, format.empty].map(char::from);
    let cells = parser.rules.drawn_cells.unwrap_or(usual);
    cells.map(|cell| quote(cell.to_string().as_bytes()))
}

/// The cells that could come next, as in `'*' or '.'`.
fn cell_choices(parser: &Parser) -> String {
    if !parser.rules.format.is_untold() {
        return cell_names(parser).join(" or ");
    }
    // Every cell so far has been a dot, which rules out the formats that have none.
    let has_seen_dots = parser.row.len() > 0 || !parser.is_before_second_row();
    let mut cells = Vec::new();
    for format in Format::ALL {
        if format.is_cell(b'.') || !has_seen_dots {
            cells.extend([format.marked, format.empty]);
        }
    }
    cells.sort_unstable();
    cells.dedup();
    let mut names: Vec<_> = cells.iter().map(|&cell| quote(&[cell])).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}
