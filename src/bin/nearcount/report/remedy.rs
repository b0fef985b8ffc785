//! The flags that may get past an error. The library names a remedy, and knows no flag.

use nearcount::{Error, ErrorKind, Header, Remedy};

use crate::words::{HEADERS, word_for};

/// The error's message, and then each flag that may help.
pub fn with_remedies(error: &Error) -> String {
    let mut clauses = vec![error.to_string()];
    clauses.extend(
        error
            .remedies()
            .iter()
            .filter_map(|&remedy| advice(remedy, error.kind())),
    );
    clauses.join("; ")
}

fn advice(remedy: Remedy, kind: ErrorKind) -> Option<String> {
    let advice = match remedy {
        Remedy::Format if kind == ErrorKind::UnknownFormat => "name the format with --format",
        Remedy::Format => "if the whole input is in that format, change --format",
        Remedy::Header(Header::None) => "for a grid with no header, use --header none",
        Remedy::Header(header) => &format!("try --header {}", word_for(header, HEADERS)),
        Remedy::SomeHeader => "if the line gives the sides, keep it and drop --header none",
        Remedy::Cells => "if rows have other cells, name them with --cells",
        Remedy::BlankCell { marked } => {
            let quote = if marked == '\'' { '"' } else { '\'' };
            &format!(
                "fill them in or, if they are spaces, name both cells: \
                 --header none --cells {quote}{marked} {quote}"
            )
        }
        Remedy::Concatenated => "if files were joined, use --concatenated",
        Remedy::IgnoreRest => "to stop at '0 0', use --ignore-rest",
        _ => return None,
    };
    Some(advice.to_owned())
}
