//! How names, numbers and users' text are shown in a message.

use std::fmt::Display;
use std::io;
use std::path::Path;

/// Whether a character could disturb a terminal: a control, or one that breaks or reorders a line.
pub fn needs_escape(character: char) -> bool {
    let breaks_or_reorders = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    character.is_control() || breaks_or_reorders
}

pub fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if needs_escape(character) {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Keeps a text from being read as markup, between the tags of an XML element.
pub fn escape_xml(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

pub fn name_of(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

/// Makes an error say what was being done, and to which file.
pub fn failed(action: &str, name: &str) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{name}: cannot {action}: {error}"))
}

/// Writes a number as `1,592,908`.
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// The last line of a list of faults.
pub fn count_of_faulty(faulty: u64, fields: u64) -> String {
    let faulty = grouped(faulty);
    let fields = grouped(fields);
    format!("{faulty} of {fields} fields are faulty")
}

/// A number and its noun, as in `1 test` and `1,200 tests`.
pub fn counted(count: u64, singular: &str, plural: &str) -> String {
    let noun = if count == 1 { singular } else { plural };
    format!("{} {noun}", grouped(count))
}

/// A line, and under it any details as a paragraph of their own.
pub fn with_details(line: impl Display, details: &str) -> String {
    match details {
        "" => line.to_string(),
        _ => format!("{line}\n\n{details}"),
    }
}
