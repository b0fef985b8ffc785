//! The wording of the parser's errors: what was expected, what was found, and a hint where the faulty
//! line itself shows the cause. `read::hints` adds those that need the lines around it.

use crate::error::{Error, Position, Remedy, Symptom, plural, quote, quote_first, quote_line};
use crate::format::Format;
use crate::format::layout::Layout;
use crate::framing::{Header, MAX_COLUMNS, Number};
use crate::read::bookmark::{Bookmark, OpenField};
use crate::read::gaps::Misfit;
use crate::read::hints;

pub const CELL_LEFT_EMPTY: &str =
    "a cell may have been left empty, and with no header every cell must be written";

const LINE_END_MISSING: &str = "a line end may be missing between two files";

pub fn row_length(position: Position, format: Format, field: OpenField, cells: u64) -> Error {
    let expected = plural(field.columns as u64, "cell");
    let found = if cells > MAX_COLUMNS {
        format!("more than {MAX_COLUMNS}")
    } else {
        cells.to_string()
    };
    let error = Error::input(position, format!("expected {expected}, found {found}"));

    let may_be_swapped = field.rows_read == 0 && cells == field.rows;
    let (other_order, first) = match format.framing().header {
        Header::RowsColumns if may_be_swapped => (Header::ColumnsRows, "columns"),
        Header::ColumnsRows if may_be_swapped => (Header::RowsColumns, "rows"),
        // Only cheese-bread has a separator, and only its cells let a header pass for more of them.
        _ if format.spacer.is_some() && is_at_end_of_field(position, format, field) => {
            return error.because(LINE_END_MISSING);
        }
        _ => return error,
    };
    error
        .because(format!("the header may give {first} first"))
        .with_remedy(Remedy::Header(other_order))
}

/// Whether a position is just where the clean layout has a field's last line end.
fn is_at_end_of_field(position: Position, format: Format, field: OpenField) -> bool {
    let row_len = Layout::clean(format).row_len(field.columns);
    !format.is_bare() && field.rows_left() == 1 && position.column == row_len as u64
}

pub fn no_cell(
    position: Position,
    found: &[u8],
    format: Format,
    bookmark: &Bookmark,
    cells_before: usize,
) -> Error {
    let field = bookmark.field;
    // While the format is untold, every cell so far has been a dot, which rules out cheese-bread.
    let has_seen_dots = bookmark.tally.fields > 1 || field.rows_read > 0 || cells_before > 0;
    let expected = if !format.is_untold() {
        format!("{} or {}", quote(&[format.marked]), quote(&[format.empty]))
    } else if has_seen_dots {
        "'*', '#' or '.'".to_owned()
    } else {
        "'*', '#', '.', '1' or '0'".to_owned()
    };
    let message = format!("expected a cell ({expected}), found {}", quote_first(found));
    let error = Error::input(position, message);

    let is_digit = found[0].is_ascii_digit();
    let opens_later_row = cells_before == 0 && field.rows_read > 0;
    // Among cells that are digits, another digit is more likely a third value than a header.
    let may_be_header = is_digit && opens_later_row && !format.empty.is_ascii_digit();
    if found == "…".as_bytes() {
        error.because("an editor may have made it of three dots")
    } else if may_be_header && format.is_bare() {
        error.because("if this line is a header, the first field has lost its own")
    } else if may_be_header {
        let read = field.rows_read;
        let rows = plural(field.rows, "row");
        error.because(format!(
            "if this line is a header, the field has only {read} of its {rows}"
        ))
    } else if is_digit && is_at_end_of_field(position, format, field) {
        error.because(LINE_END_MISSING)
    } else {
        error.with_symptom(Symptom::NoCell(found[0]))
    }
}

/// The MiB is the detector's `TELLING_BYTES`.
pub fn late_mark(position: Position, mark: u8) -> Error {
    let message = format!(
        "found {} after more than a MiB of dots, too late to tell the format",
        quote(&[mark])
    );
    Error::unknown_format(position, &message)
}

pub fn cells_touch(position: Position) -> Error {
    let message = "expected a blank between cells, since the input is on one line";
    Error::input(position, message)
}

/// `field_before` is the number in the title of the field before the line, or 0 if there is none.
pub fn no_header(
    position: Position,
    line: &[u8],
    expected: &[Number],
    format: Format,
    field_before: u64,
) -> Error {
    let names: Vec<_> = expected.iter().map(|number| number.name()).collect();
    let names = names.join(" ").to_uppercase();
    let message = format!("expected a header, '{names}', found {}", quote_line(line));
    let error = Error::input(position, message).with_symptom(Symptom::NoHeader);

    let mut characters = line.to_vec();
    characters.retain(|&byte| !format.is_ascii_blank(byte));
    let kinds = hints::kinds(&characters);
    let is_first = field_before == 0;
    let is_row = kinds.iter().all(|&byte| format.is_cell(byte));
    let is_one_number = line.trim_ascii_end().iter().all(u8::is_ascii_digit);
    let could_be_row = kinds.len() <= 2 && !kinds.iter().any(u8::is_ascii_digit);

    if format.framing().has_terminator && is_terminator_and_header(line) {
        error.because(LINE_END_MISSING)
    } else if is_row && !is_first {
        error.with_hint(format!("field {field_before} may have a row too many"))
    } else if line.starts_with(b"Field #") {
        error.because("this looks like an answer, not an input")
    } else if is_first && is_one_number {
        error.with_hint("this may be an answer, or a count of fields, which no format has")
    } else if is_first && could_be_row {
        error.or_bare()
    } else if kinds.iter().any(u8::is_ascii_alphabetic) {
        error.with_hint("an input has no titles or comments")
    } else {
        error
    }
}

/// Whether a line is `0 0` with a header straight after it, as `0 02 2` is.
fn is_terminator_and_header(line: &[u8]) -> bool {
    let Some(header) = line.strip_prefix(b"0 0") else {
        return false;
    };
    // The next file may open with a byte order mark.
    let header = header.strip_prefix("\u{feff}".as_bytes()).unwrap_or(header);
    let is_number = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_digit);
    let words: Vec<_> = header.trim_ascii().split(|&byte| byte == b' ').collect();
    let is_straight_after = !line[3..].starts_with(b" ");
    is_straight_after && words.len() == 2 && words.into_iter().all(is_number)
}

pub fn zero_side(
    position: Position,
    [first, second]: [u64; 2],
    format: Format,
    follows_a_field: bool,
) -> Error {
    let message = format!("expected sides of at least 1, found the header '{first} {second}'");
    let mut error = Error::input(position, message);
    if [first, second] == [0, 0] {
        let name = if format.is_one_field() {
            "one-field"
        } else {
            format.name()
        };
        error = error.with_hint(format!("'0 0' does not end {name} input"));
    }
    let may_be_row = format.empty == b'0' && first <= 1 && second <= 1;
    if may_be_row && follows_a_field {
        error = error.with_hint("the field before may have a row too many");
    }
    error
}

pub fn number_too_large(position: Position, number: Number) -> Error {
    let limit = number.limit();
    let name = number.name();
    let message = format!("the header gives more than the limit of {limit} {name}");
    Error::input(position, message)
}

pub fn ends_in_field(position: Position, field: OpenField) -> Error {
    let rows = plural(field.rows, "row");
    let message = format!(
        "expected {rows}, but the input ends after {}",
        field.rows_read
    );
    Error::input(position, message)
}

pub fn after_flattened(position: Position, line: u64) -> Error {
    let reason =
        format!("cells follow the header on line {line}, so that line must be the whole input");
    Error::input(position, format!("expected no more text: {reason}"))
}

pub fn after_last_field(position: Position, found: &[u8]) -> Error {
    let found = quote_first(found);
    let message = format!("expected nothing after the input's single field, found {found}");
    Error::input(position, message)
}

pub fn later_field(position: Position) -> Error {
    Error::input(position, "a field follows the '0 0' that ends the input")
        .with_remedy(Remedy::Concatenated)
        .with_remedy(Remedy::IgnoreRest)
}

pub fn blank_input() -> Error {
    Error::input(
        Position::new(1, 1),
        "the input is empty, or has only blanks",
    )
}

pub fn too_many_rows(position: Position, limit: u64) -> Error {
    let limit = plural(limit, "row");
    Error::input(
        position,
        format!("the grid has more than the limit of {limit}"),
    )
}

pub fn blank_line_between_rows(position: Position, has_separators: bool) -> Error {
    let error = Error::input(position, "a line with no cells stands between two rows")
        .because("with no header, this could be several grids, or one that is double spaced");
    if has_separators {
        return error.with_hint("or its cells may have been left empty");
    }
    error
}

pub fn odd_gap(position: Position, misfit: Misfit) -> Error {
    match misfit {
        Misfit::SeparatorTwice => {
            Error::input(position, "two separators stand between cells").because(CELL_LEFT_EMPTY)
        }
        Misfit::TwoKinds => {
            Error::input(position, "the row has two kinds of gap between its cells")
                .because("with no header, these could be decimal commas, or several rows on a line")
        }
        Misfit::SomeCellsTouch => {
            // Either kind of gap may be the odd one, so the whole row is at fault.
            let row_start = Position {
                column: 1,
                ..position
            };
            Error::input(row_start, "some cells touch, and some are parted by blanks")
                .because("with no header, this could be a whole grid on one line")
        }
    }
}

pub fn other_indent(position: Position, found: u64, in_first_row: u64) -> Error {
    let expected = plural(in_first_row, "separator");
    let message = format!("expected {expected} before the first cell, as in row 1, found {found}");
    Error::input(position, message).because(CELL_LEFT_EMPTY)
}
