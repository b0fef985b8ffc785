//! Words a character that breaks a strict rule.

use crate::error::{Error, Position, quote_first};

/// `rule` is the one that was broken, unless what was found breaks a plainer one.
pub fn unexpected(position: Position, expected: &str, found: &[u8], rule: Option<&str>) -> Error {
    let opens_file = position.line == 1 && position.column == 1;
    let rule = match found {
        [b'\r', ..] => Some("lines end in LF alone"),
        [b'\n'] if position.column == 1 => Some("no line may be empty"),
        [b' ' | b'\t'] => Some("the layout has no spare blanks"),
        [0xef, 0xbb, 0xbf] | [0xff | 0xfe] if opens_file => {
            Some("the file must be ASCII, with no byte order mark")
        }
        _ => rule,
    };
    let found = match found {
        [] => "the end of the file".to_owned(),
        [b'\n'] => "a line end".to_owned(),
        _ => quote_first(found),
    };
    let error = Error::input(position, format!("expected {expected}, found {found}"));
    match rule {
        Some(rule) => error.with_hint(rule),
        None => error,
    }
}
