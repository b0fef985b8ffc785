//! What a table needs to line up on a terminal: bars, and names of a known width.

use unicode_width::UnicodeWidthStr;

/// The end of a bar, by how many eighths of a column it fills.
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Fills a share of so many columns. Any share above 0 gets a sliver.
pub fn bar(share: f64, columns: usize) -> String {
    let eighths = (share * columns as f64 * 8.0).ceil() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// Adds spaces up to a width. `format!` would count characters, and some take two columns.
pub fn padded(name: &str, columns: usize) -> String {
    let spaces = " ".repeat(columns.saturating_sub(name.width()));
    format!("{name}{spaces}")
}

/// Cuts the middle out of a name that is too wide. Names tend to differ at one end or the other.
pub fn shortened(name: &str, columns: usize) -> String {
    if name.width() <= columns {
        return name.to_owned();
    }
    let half = (columns - 1) / 2;
    let cuts = || name.char_indices().map(|(cut, _)| name.split_at(cut));
    let starts = cuts().map(|(start, _)| start);
    let ends = cuts().rev().map(|(_, end)| end);
    let start = starts.take_while(|start| start.width() <= half).last();
    let end = ends.take_while(|end| end.width() <= half).last();
    format!("{}…{}", start.unwrap_or(""), end.unwrap_or(""))
}
