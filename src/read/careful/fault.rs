//! The wording of the careful reader's errors: what was expected, what was found, and a hint where
//! the cause is a known one.

use crate::error::{Error, Position, Remedy, plural, quote, quote_first, quote_line};
use crate::format::{Format, Header, MAX_COLUMNS, MAX_ROWS};
use crate::read::bookmark::{Field, Progress};

pub fn row_length(position: Position, format: Format, field: Field, cells: u64) -> Error {
    let found = if cells > MAX_COLUMNS {
        format!("more than {MAX_COLUMNS}")
    } else {
        cells.to_string()
    };
    let message = format!(
        "expected {}, found {found}",
        plural(field.columns as u64, "cell")
    );
    let (other, side) = format.in_order([
        (Header::ColumnsRows, "columns"),
        (Header::RowsColumns, "rows"),
    ])[0];
    let may_be_swapped = field.rows_read == 0 && cells == field.rows && !format.is_bare();
    Error::input_with_hint(
        position,
        message,
        may_be_swapped.then(|| format!("the header may give {side} first")),
    )
    .with_remedy(may_be_swapped.then_some(Remedy::Header(other)))
}

pub fn no_cell(
    position: Position,
    found: &[u8],
    format: Format,
    progress: &Progress,
    cells_before: usize,
) -> Error {
    let field = progress.field;
    let expected = match format.untold.cells {
        false => format!("{} or {}", quote(&[format.marked]), quote(&[format.empty])),
        true if progress.fields > 1 || field.rows_read > 0 || cells_before > 0 => {
            "'*', '#' or '.'".to_owned()
        }
        true => "'*', '#', '.', '1' or '0'".to_owned(),
    };
    let owner = Format::ALL.iter().find(|other| other.is_cell(found[0]));
    let may_be_header = found[0].is_ascii_digit() && cells_before == 0 && field.rows_read > 0;
    let hint = if found == "…".as_bytes() {
        Some("an editor may have made it of three dots".to_owned())
    } else if may_be_header && format.is_bare() {
        Some("if this line is a header, the first field has lost its own".to_owned())
    } else if may_be_header && !format.empty.is_ascii_digit() {
        Some(format!(
            "if this line is a header, the field has only {} of its {}",
            field.rows_read,
            plural(field.rows, "row")
        ))
    } else {
        owner.map(|owner| format!("that is a cell of the {} format", owner.name()))
    };
    let is_first_row = progress.fields == 1 && field.rows_read == 0;
    let remedy =
        (hint.is_none() && is_first_row && found[0].is_ascii_graphic()).then_some(Remedy::Cells);
    Error::input_with_hint(
        position,
        format!("expected a cell ({expected}), found {}", quote_first(found)),
        hint,
    )
    .with_remedy(remedy)
}

pub fn joined_cells(position: Position) -> Error {
    Error::input(
        position,
        "expected a blank between cells, since the input is on one line".to_owned(),
    )
}

pub fn no_header(
    position: Position,
    line: &[u8],
    format: Format,
    previous_field: Option<u64>,
) -> Error {
    let is_row = line
        .iter()
        .all(|&byte| format.is_cell(byte) || format.is_ascii_blank(byte));
    let is_one_number = line.trim_ascii_end().iter().all(u8::is_ascii_digit);
    let mut kinds: Vec<u8> = line
        .iter()
        .copied()
        .filter(|&byte| !format.is_ascii_blank(byte))
        .collect();
    kinds.sort_unstable();
    kinds.dedup();
    let is_grid =
        previous_field.is_none() && kinds.len() <= 2 && !kinds.iter().any(u8::is_ascii_digit);
    let hint = match previous_field {
        Some(field) if is_row => Some(format!("field {field} may have a row too many")),
        _ if line.starts_with(b"Field #") => {
            Some("this looks like an answer, not an input".to_owned())
        }
        None if is_one_number => {
            Some("this may be an answer, or a count of fields, which no format has".to_owned())
        }
        None if is_grid => None,
        _ if line.iter().any(u8::is_ascii_alphabetic) => {
            Some("an input has no titles or comments".to_owned())
        }
        _ => None,
    };
    let (numbers, line) = (
        format.in_order(["ROWS", "COLUMNS"]).join(" "),
        quote_line(line),
    );
    let error = Error::input_with_hint(
        position,
        format!("expected a header, '{numbers}', found {line}"),
        hint,
    );
    if is_grid { error.or_bare() } else { error }
}

pub fn zero_side(
    position: Position,
    [rows, columns]: [u64; 2],
    format: Format,
    follows_a_field: bool,
) -> Error {
    let name = if format.is_single {
        "one-field"
    } else {
        format.name()
    };
    let may_be_row = follows_a_field && format.empty == b'0' && rows.max(columns) <= 1;
    let causes = [
        (rows == columns).then(|| format!("'0 0' does not end {name} input")),
        may_be_row.then(|| "the field before may have a row too many".to_owned()),
    ];
    let hint = causes
        .into_iter()
        .flatten()
        .reduce(|first, second| format!("{first}; {second}"));
    Error::input_with_hint(
        position,
        format!("expected sides of at least 1, found the header '{rows} {columns}'"),
        hint,
    )
}

pub fn side_too_long(position: Position, is_rows: bool) -> Error {
    let (limit, side) = if is_rows {
        (MAX_ROWS, "rows")
    } else {
        (MAX_COLUMNS, "columns")
    };
    Error::input(
        position,
        format!("the header gives more than the limit of {limit} {side}"),
    )
}

pub fn ends_in_field(position: Position, field: Field) -> Error {
    let message = format!(
        "expected {}, but the input ends after {}",
        plural(field.rows, "row"),
        field.rows_read
    );
    Error::input(position, message)
}

pub fn after_flattened(position: Position, line: u64) -> Error {
    let message = format!(
        "expected no more text: cells follow the header on line {line}, so that line must be the whole input"
    );
    Error::input(position, message)
}

pub fn after_single(position: Position, found: &[u8]) -> Error {
    Error::input(
        position,
        format!(
            "expected nothing after the input's single field, found {}",
            quote_first(found)
        ),
    )
}

pub fn too_many_rows(position: Position, limit: u64) -> Error {
    Error::input(
        position,
        format!(
            "the grid has more than the limit of {}",
            plural(limit, "row")
        ),
    )
}

pub fn gap_between_rows(position: Position) -> Error {
    let hint = "with no header, this could be several grids, or one that is double spaced";
    Error::input_with_hint(
        position,
        "a line with no cells stands between two rows".to_owned(),
        Some(hint),
    )
}

pub fn mixed_spacing(position: Position) -> Error {
    let hint = "with no header, this could be a whole grid on one line";
    Error::input_with_hint(
        position,
        "some cells touch, and some are parted by blanks".to_owned(),
        Some(hint),
    )
}

pub fn row_too_many(position: Position) -> Error {
    Error::input(
        position,
        "the field has a row more than its header gives".to_owned(),
    )
}
