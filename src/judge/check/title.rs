//! Recognises a title in an output, also when its spacing or its letters' case is wrong.

use super::spacing::is_space;

pub const FIRST_WORD: &[u8] = b"Field";

/// This much of a text is looked at, which is enough for any title that is spaced at all sensibly.
pub const LONGEST: usize = 64;

pub fn opens_with_first_word(text: &[u8]) -> bool {
    text.get(..FIRST_WORD.len())
        .is_some_and(|word| word.eq_ignore_ascii_case(FIRST_WORD))
}

/// The number of the title that the text opens with.
pub fn number(text: &[u8]) -> Option<u64> {
    if !opens_with_first_word(text) {
        return None;
    }
    let rest = &text[FIRST_WORD.len()..text.len().min(LONGEST)];
    let spaces = rest.iter().position(|&byte| !is_space(byte))?;
    let rest = rest[spaces..].strip_prefix(b"#")?;
    let digits = rest.iter().position(|byte| !byte.is_ascii_digit())?;
    let number = str::from_utf8(&rest[..digits]).ok()?;
    number.parse().ok()
}

/// What an output has in the place of a field's title.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Found {
    /// That title, or a faulty attempt at it.
    Own,
    /// The title of a later field, so this one has been left out.
    Later,
    /// A row, at the very start of the output.
    Row,
    /// Anything else. It may be left over from the field before.
    Stray,
}

impl Found {
    /// The field has the title number `wanted`, and its answer opens with `first_row`. If the input
    /// `is_concatenated`, the numbers start again with each of its files.
    pub fn in_text(text: &[u8], wanted: u64, first_row: &[u8], is_concatenated: bool) -> Self {
        match number(text) {
            Some(number) if number == wanted => Self::Own,
            // An output that ends here is blamed on this title, as a misspelled one is.
            None if text.is_empty() || opens_with_first_word(text) => Self::Own,
            // Any line that stands right above the field's first row was meant for its title.
            _ if has_second_line(text, first_row) => Self::Own,
            Some(number) if number > wanted => Self::Later,
            Some(1) if is_concatenated => Self::Later,
            _ => Self::Stray,
        }
    }
}

/// Whether the text has a line no longer than a title, and then this row.
fn has_second_line(text: &[u8], row: &[u8]) -> bool {
    let Some(line_end) = memchr::memchr(b'\n', &text[..text.len().min(LONGEST)]) else {
        return false;
    };
    match text[line_end + 1..].strip_prefix(row) {
        Some(rest) => rest.first().is_none_or(|&byte| is_space(byte)),
        None => false,
    }
}

/// Whether the text opens with this row, or with one that differs only in its counts.
pub fn opens_with_row(text: &[u8], row: &[u8]) -> bool {
    let Some((start, rest)) = text.split_at_checked(row.len()) else {
        return false;
    };
    let fits = |(found, right): (&u8, &u8)| found == right || found.is_ascii_digit();
    start.iter().zip(row).all(fits) && rest.first().is_none_or(|&byte| is_space(byte))
}
