//! What may have caused a fault, and what would help.
//!
//! A hint goes by the fault and by what the parser knew then. Where two causes are possible it offers
//! both, and does not read further to choose.

use super::fault::{Fault, Foreign};
use super::parser::Parser;
use crate::error::{Error, Remedy, plural};
use crate::format::overrides::NO_SIDES_WITH_SPACES;
use crate::format::token::{Kind, is_blank};
use crate::format::{Format, header};
use crate::framing::Header;
use crate::read::gaps::OddGap;

const NOT_TEXT: &str = "the input is not UTF-8 text; if it is compressed or an archive, unpack it \
                        first, and if it is in another encoding, such as GBK, convert it to UTF-8";
const OTHER_ENCODING: &str =
    "if the text is in another encoding, such as UTF-16 or GBK, convert it to UTF-8";
const DELETE_TITLE: &str = "if this line is a title, a comment or column names, delete it";
const NOT_ASCII: &str = "if these are cells, replace them with ASCII characters";
const PAD_ROWS: &str = "a space is a cell, so short rows must be padded with spaces";
const CELL_LEFT_EMPTY: &str =
    "a cell may have been left empty, and with no header every cell must be written";
pub const LINE_END_MISSING: &str = "a line end may be missing between two files";

/// Adds a fault's hint to an error: its own, or a strict rule's on the same line.
pub fn add(error: Error, fault: Fault, found: &[u8], parser: &Parser) -> Error {
    // A drawing is no file, and its reader has no options. Dots have no cause but their format.
    if parser.rules.drawn_cells.is_some() || matches!(fault, Fault::UnknownFormat) {
        return error;
    }
    let is_in_first_line = parser.is_in_first_line();
    let error = if let Fault::Foreign(foreign) = fault {
        error.with_hint(way_to_decode(foreign))
    } else if is_in_first_line && !opens_as_text(parser) {
        error.with_hint(NOT_TEXT)
    } else if is_in_first_line && opens_pbm(&parser.first_line) {
        // A PBM may wrap its rows, so the line with its sides must stay.
        error
            .with_hint(
                "this is a plain PBM image: delete its 'P1' and any comments, and keep the sides",
            )
            .with_remedy(Remedy::Header(Header::ColumnsRows))
    } else if is_at_decimal_point(fault, found, parser) {
        error.with_hint("decimals are no cells; save whole numbers")
    } else {
        for_kind(error, fault, found, parser)
    };
    or_grid_of_bits(error, parser)
}

/// The first row of a grid of `0` and `1` can pass for a header, but such a grid soon fails.
pub fn or_grid_of_bits(error: Error, parser: &Parser) -> Error {
    let format = parser.rules.format;
    let is_early = parser.is_flattened || parser.is_before_second_row();
    let opens_with_bits = has_only_bits(&parser.first_line, format);
    if is_early && opens_with_bits && may_have_bits(format) && !format.is_bare() {
        return or_bare(error);
    }
    error
}

fn or_bare(error: Error) -> Error {
    error.with_remedy(Remedy::Header(Header::None))
}

fn way_to_decode(foreign: Foreign) -> &'static str {
    match foreign {
        Foreign::Gzip => "pipe it through 'gzip -dc'",
        Foreign::Zstd => "pipe it through 'zstd -dc'",
        Foreign::Zip => {
            "if it is an .xlsx or .ods spreadsheet, save it as CSV; if not, unpack it, and name the folder"
        }
        Foreign::Office => "if it is an .xls spreadsheet, save it as CSV",
        Foreign::Utf16BigEndian => "pipe it through 'iconv -f UTF-16BE -t UTF-8'",
        Foreign::Utf16LittleEndian => "pipe it through 'iconv -f UTF-16LE -t UTF-8'",
        Foreign::Other => NOT_TEXT,
    }
}

fn for_kind(error: Error, fault: Fault, found: &[u8], parser: &Parser) -> Error {
    let format = parser.rules.format;
    match fault {
        Fault::GridOfZeros => or_bare(error),
        Fault::SpareBlank if format.spacer.is_none() => {
            let marked = char::from(format.marked);
            error
                .with_hint("the blanks could be its empty cells")
                .with_remedy(Remedy::BlankCell { marked })
        }
        Fault::SpareBlank => error
            .with_hint("its zeros may have been left out, as cells left empty; write every cell"),
        Fault::NoHeader { .. } => for_no_header(error, parser),
        Fault::ZeroSide => for_zero_side(error, parser),
        Fault::FieldAfterTerminator => for_field_after_terminator(error, parser),
        Fault::RowAfterTerminator { .. } => error
            .with_hint("a grid with no header must be a file of its own")
            .with_remedy(Remedy::IgnoreRest),
        Fault::NulAfterTerminator | Fault::TextAfterUtf16 => error
            .with_hint(
                "it may be a test that is compressed or in another encoding, which must be a file \
                 of its own",
            )
            .with_remedy(Remedy::IgnoreRest),
        Fault::NoCell => for_no_cell(error, found, parser),
        Fault::RowLength { cells, .. } => for_row_length(error, cells, found, parser),
        Fault::BlankLineBetweenRows { .. } if !format.has_blanks() => error.with_hint(PAD_ROWS),
        Fault::BlankLineBetweenRows { .. } => error.with_hint(
            "with no header, this could be several grids, one that is double spaced, or a row whose \
             cells were left empty",
        ),
        Fault::OddGap(OddGap::EmptyCell) => {
            error.with_hint("with no header, every cell must be written")
        }
        Fault::OddGap(OddGap::TwoKinds) => error
            .with_hint("with no header, these could be decimal commas, or several rows on a line"),
        Fault::OddGap(OddGap::SomeCellsTouch) => {
            error.with_hint("with no header, this could be a whole grid on one line")
        }
        Fault::OtherIndent => error.with_hint(CELL_LEFT_EMPTY),
        _ => error,
    }
}

fn for_no_header(error: Error, parser: &Parser) -> Error {
    let format = parser.rules.format;
    let line = &parser.header.text;
    let field_before = parser.bookmark.tally.fields_in_file();
    let is_one_number = line.trim_ascii_end().iter().all(u8::is_ascii_digit);

    if format.framing().has_terminator && is_terminator_and_header(line, format) {
        for_fused_line(error, parser)
    } else if field_before > 0 && is_row(line, format) {
        error.with_hint(format!(
            "field {field_before} may have a row too many, or the next may have lost its header"
        ))
    } else if str::from_utf8(line).is_err() {
        error.with_hint(OTHER_ENCODING)
    } else if line.starts_with(b"Field #") {
        error.with_hint("this looks like an answer, not an input")
    } else if field_before == 0 && is_one_number {
        error.with_hint("this may be an answer, or a count of fields, which no format has")
    } else if parser.is_in_first_line() && is_row(line, format) {
        or_bare(error)
    } else if parser.is_in_first_line() && !characters(line, format).all(|byte| byte.is_ascii()) {
        error.with_hint(DELETE_TITLE).with_hint(NOT_ASCII)
    } else if parser.is_in_first_line() {
        or_bare(or_other_cells(error.with_hint(DELETE_TITLE), parser))
    } else if line.iter().any(u8::is_ascii_alphabetic) {
        error.with_hint("an input has no titles or comments")
    } else {
        error
    }
}

fn for_fused_line(error: Error, parser: &Parser) -> Error {
    let rules = &parser.rules;
    // A fused line would have been read, so this is none.
    if rules.is_concatenated {
        return error;
    }
    let error = error.with_hint(LINE_END_MISSING);
    // The clean layout has no fused lines, and a reader that stops at `0 0` takes no joined files.
    if rules.needs_clean_layout || rules.ignores_rest {
        return error;
    }
    error.with_remedy(Remedy::Concatenated)
}

fn for_zero_side(mut error: Error, parser: &Parser) -> Error {
    let format = parser.rules.format;
    if parser.header.is_zeros() {
        let name = if format.is_one_field() {
            "one-field"
        } else {
            format.name()
        };
        error = error.with_hint(format!("'0 0' does not end {name} input"));
    }
    if parser.bookmark.tally.fields > 0 && is_row(&parser.header.text, format) {
        error = error.with_hint("the field before may have a row too many");
    }
    error
}

fn for_field_after_terminator(error: Error, parser: &Parser) -> Error {
    let error = error
        .with_remedy(Remedy::Concatenated)
        .with_remedy(Remedy::IgnoreRest);
    // The `0 0` and this header could also be a grid's first two rows.
    let given = parser.given_format;
    let is_at_top = parser.bookmark.tally.fields == 0;
    if is_at_top && may_have_bits(given) && has_only_bits(&parser.header.text, given) {
        return or_bare(error);
    }
    error
}

fn for_no_cell(error: Error, found: &[u8], parser: &Parser) -> Error {
    let format = parser.rules.format;
    let field = parser.bookmark.field;
    let is_digit = found[0].is_ascii_digit();
    let opens_later_row = parser.row.len() == 0 && field.rows_read > 0;
    // Among cells that are digits, another digit is more likely a third value than a header.
    let may_be_header = is_digit && opens_later_row && !format.empty.is_ascii_digit();

    if found == "…".as_bytes() {
        error.with_hint("an editor may have made it of three dots")
    } else if is_blank(found) {
        error.with_hint("a space is a cell, so no other blank is skipped; write spaces instead")
    } else if may_be_header && format.is_bare() {
        error.with_hint("if this line is a header, the first field has lost its own")
    } else if may_be_header {
        let read = field.rows_read;
        let rows = plural(field.rows, "row");
        error.with_hint(format!(
            "if this line is a header, the field has only {read} of its {rows}"
        ))
    } else if is_digit && parser.has_last_cell() && !format.is_bare() {
        for_fused_line(error, parser)
    } else if str::from_utf8(found).is_err() {
        error.with_hint(OTHER_ENCODING)
    } else if !parser.is_in_first_line() {
        for_third_cell(error, found[0], parser)
    } else {
        for_odd_first_row(error, found[0], parser)
    }
}

fn for_odd_first_row(error: Error, found: u8, parser: &Parser) -> Error {
    let format = parser.rules.format;
    if found.is_ascii_digit() && !format.has_blanks() {
        return error.with_hint(NO_SIDES_WITH_SPACES);
    }
    let error = error.with_hint(DELETE_TITLE);
    if !found.is_ascii() {
        return error.with_hint(NOT_ASCII);
    }
    let error = or_other_cells(error, parser);
    let was_said_bare = parser.given_format.is_bare();
    if was_said_bare && found.is_ascii_digit() {
        return error.with_remedy(Remedy::SomeHeader);
    }
    // Once cells are named, no grid is taken for bare unasked.
    if format.is_bare() && !was_said_bare {
        return or_bare(error);
    }
    error
}

fn for_third_cell(error: Error, found: u8, parser: &Parser) -> Error {
    let mut error = error.with_hint("a grid has only two kinds of cell");
    if !found.is_ascii() {
        return error.with_hint(NOT_ASCII);
    }
    let names: Vec<_> = Format::all_with_cell(found).map(Format::name).collect();
    let given = parser.given_format;
    if !names.is_empty() && !given.has_own_cells() {
        let names = names.join(" or ");
        error = error.with_hint(format!("that is a cell of the {names} format"));
        // If the input has told its format, its earlier cells would fail in another.
        if given.has_judge() {
            error = error.with_remedy(Remedy::Format);
        }
    }
    or_other_cells(error, parser)
}

fn or_other_cells(error: Error, parser: &Parser) -> Error {
    if parser.given_format.has_own_cells() {
        return error;
    }
    error.with_remedy(Remedy::Cells)
}

fn for_row_length(error: Error, cells: u64, found: &[u8], parser: &Parser) -> Error {
    let format = parser.rules.format;
    let field = parser.bookmark.field;
    let may_be_swapped = field.rows_read == 0 && cells == field.rows;
    let shorter_row_has_spare_blank = if cells < field.columns as u64 {
        parser.gaps.first_spare.is_some()
    } else {
        parser.first_row_has_spare_blank
    };
    // A header has two digits or more, and those that are cells have been counted with the row's.
    let is_at_digit = found.first().is_some_and(u8::is_ascii_digit);
    let has_room_for_header = is_at_digit || cells > field.columns as u64 + 1;
    let may_end_in_header = format.has_digit_cell() && has_room_for_header;
    match format.framing().header {
        Header::RowsColumns if may_be_swapped => error
            .with_hint("the header may give columns first")
            .with_remedy(Remedy::Header(Header::ColumnsRows)),
        Header::ColumnsRows if may_be_swapped => error
            .with_hint("the header may give rows first")
            .with_remedy(Remedy::Header(Header::RowsColumns)),
        Header::None if !format.has_blanks() => error.with_hint(PAD_ROWS),
        Header::None if shorter_row_has_spare_blank => error.with_hint(CELL_LEFT_EMPTY),
        Header::None => error,
        _ if may_end_in_header && parser.has_last_cell() => for_fused_line(error, parser),
        _ => error,
    }
}

/// Whether the start of the first line is UTF-8, and has no NUL. Its last character may be cut.
fn opens_as_text(parser: &Parser) -> bool {
    let start = &parser.first_line;
    let is_invalid = str::from_utf8(start).is_err_and(|error| error.error_len().is_some());
    // A tar file opens with a name, so its first NUL may be only in the longer text that is quoted.
    !is_invalid && !start.contains(&0) && !parser.header.text.contains(&0)
}

fn opens_pbm(line: &[u8]) -> bool {
    matches!(line, [b'P', b'1'] | [b'P', b'1', b' ' | b'\t', ..])
}

/// Whether the fault is a `.` straight after a `0` or a `1`.
fn is_at_decimal_point(fault: Fault, found: &[u8], parser: &Parser) -> bool {
    let format = parser.rules.format;
    match fault {
        Fault::NoCell => {
            let has_bits = format.is_cell(b'0') || format.is_cell(b'1');
            found == b"." && has_bits && !parser.after_blank
        }
        Fault::NoHeader { .. } => {
            let line = &parser.header.text;
            let fits_header = |byte: u8| byte.is_ascii_digit() || format.is_ascii_blank(byte);
            let misfit = line.iter().position(|&byte| !fits_header(byte));
            misfit.is_some_and(|at| matches!(line[..=at], [.., b'0' | b'1', b'.']))
        }
        _ => false,
    }
}

/// Whether a line is `0 0` with a header straight after it, as `0 02 2` is.
fn is_terminator_and_header(line: &[u8], format: Format) -> bool {
    let rest = line.strip_prefix(header::TERMINATOR);
    rest.is_some_and(|rest| header::numbers_of(rest, format).is_some())
}

fn may_have_bits(format: Format) -> bool {
    format.is_untold() || format.is_cell(b'0') || format.is_cell(b'1')
}

fn has_only_bits(line: &[u8], format: Format) -> bool {
    !line.is_empty() && characters(line, format).all(|byte| matches!(byte, b'0' | b'1'))
}

/// Whether a line has only the format's cells or, while that is untold, only those of one judge's.
fn is_row(line: &[u8], format: Format) -> bool {
    let is_row_of = |&cells: &Format| characters(line, format).all(|byte| cells.is_cell(byte));
    if format.is_untold() {
        Format::ALL.iter().any(is_row_of)
    } else {
        is_row_of(&format)
    }
}

/// The first byte of each character that is no blank.
fn characters(line: &[u8], format: Format) -> impl Iterator<Item = u8> {
    let text = format.tokens(line).filter(|token| token.kind == Kind::Text);
    text.map(|token| token.bytes[0])
}
