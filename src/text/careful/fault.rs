//! The wording of the careful reader's errors: what was expected, what was found, and a hint where
//! the cause is a known one.

use crate::error::{Error, Position, plural, quote, quote_first, quote_line};
use crate::text::format::{Format, MAX_COLUMNS, MAX_ROWS};
use crate::text::progress::{Field, Progress};

pub fn row_length(position: Position, field: Field, cells: u64) -> Error {
    let found = if cells > MAX_COLUMNS { format!("more than {MAX_COLUMNS}") } else { cells.to_string() };
    let hint = (field.rows_read == 0 && cells == field.rows).then(|| {
        format!("the header may give columns first; rows come first, as in '{} {}'", field.columns, field.rows)
    });
    Error::input_with_hint(position, format!("expected {}, found {found}", plural(field.columns as u64, "cell")), hint)
}

pub fn no_cell(position: Position, found: &[u8], format: Format, progress: &Progress, cells_before: usize) -> Error {
    let field = progress.field;
    let expected = match format.untold.cells {
        false => format!("{} or {}", quote(&[format.marked]), quote(&[format.empty])),
        true if progress.fields > 1 || field.rows_read > 0 || cells_before > 0 => "'*', '#' or '.'".to_owned(),
        true => "'*', '#', '.', '1' or '0'".to_owned(),
    };
    let owner = Format::ALL.iter().find(|other| other.is_cell(found[0]));
    let may_be_header = found[0].is_ascii_digit() && cells_before == 0 && field.rows_read > 0;
    let hint = if found == "…".as_bytes() {
        Some("an editor may have made it of three dots".to_owned())
    } else if may_be_header && !format.empty.is_ascii_digit() {
        Some(format!(
            "if this line is a header, the field has only {} of its {}",
            field.rows_read,
            plural(field.rows, "row")
        ))
    } else {
        owner.map(|owner| format!("that is a cell of the {} format", owner.name()))
    };
    Error::input_with_hint(position, format!("expected a cell ({expected}), found {}", quote_first(found)), hint)
}

pub fn joined_cells(position: Position) -> Error {
    Error::input(position, "expected a blank between cells, since the input is on one line".to_owned())
}

pub fn no_header(position: Position, line: &[u8], format: Format, previous_field: Option<u64>) -> Error {
    let is_row = line.iter().all(|&byte| format.is_cell(byte) || format.is_ascii_blank(byte));
    let is_one_number = line.trim_ascii_end().iter().all(u8::is_ascii_digit);
    let hint = match previous_field {
        Some(field) if is_row => Some(format!("field {field} may have a row too many")),
        _ if line.starts_with(b"Field #") => Some("this looks like an answer, not an input".to_owned()),
        None if is_one_number => Some("this may be an answer, or a count of fields, which no format has".to_owned()),
        None if line.iter().all(|byte| b"*#.".contains(byte)) => Some("the header is missing".to_owned()),
        _ if line.iter().any(u8::is_ascii_alphabetic) => Some("an input has no titles or comments".to_owned()),
        _ => None,
    };
    Error::input_with_hint(position, format!("expected a header, 'ROWS COLUMNS', found {}", quote_line(line)), hint)
}

pub fn zero_side(position: Position, [rows, columns]: [u64; 2], format: Format, follows_a_field: bool) -> Error {
    let hint = if follows_a_field && format.empty == b'0' && rows.max(columns) <= 1 {
        Some("the field before may have a row too many".to_owned())
    } else {
        (rows == columns).then(|| format!("'0 0' does not end {} input", format.name()))
    };
    Error::input_with_hint(position, format!("expected sides of at least 1, found the header '{rows} {columns}'"), hint)
}

pub fn side_too_long(position: Position, is_rows: bool) -> Error {
    let (limit, side) = if is_rows { (MAX_ROWS, "rows") } else { (MAX_COLUMNS, "columns") };
    Error::input(position, format!("the header gives more than the limit of {limit} {side}"))
}

pub fn ends_in_field(position: Position, field: Field) -> Error {
    let message = format!("expected {}, but the input ends after {}", plural(field.rows, "row"), field.rows_read);
    Error::input(position, message)
}

pub fn after_flattened(position: Position, line: u64) -> Error {
    let message =
        format!("expected no more text: cells follow the header on line {line}, so that line must be the whole input");
    Error::input(position, message)
}
