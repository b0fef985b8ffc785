//! The words that `--header` takes. The option reads them, and hints and bug reports print them.

use nearcount::Header;

pub const HEADERS: [Header; 3] = [Header::RowsColumns, Header::ColumnsRows, Header::None];

pub fn header_name(header: Header) -> &'static str {
    match header {
        Header::RowsColumns => "rows-columns",
        Header::ColumnsRows => "columns-rows",
        _ => "none",
    }
}
