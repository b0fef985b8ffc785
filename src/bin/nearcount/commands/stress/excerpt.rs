//! Shows as much of a text as fits on a screen.

use std::io;

use crate::report::{escape, grouped, print};

const MOST_COLUMNS: usize = 120;

/// Shows a text and an empty line, cut to so many lines and to a wide screen's width.
pub fn print_excerpt(text: &[u8], most_lines: usize) -> io::Result<()> {
    if text.is_empty() {
        return print("[nothing]\n");
    }
    let mut lines = lines(text);
    for line in lines.by_ref().take(most_lines) {
        let (start, rest) = line.split_at(line.len().min(MOST_COLUMNS));
        let mut shown = escape(&String::from_utf8_lossy(start));
        if !rest.is_empty() {
            shown += &format!(" [and {} more]", grouped(rest.len() as u64));
        }
        print(shown)?;
    }
    let lines_left = lines.count() as u64;
    if lines_left > 0 {
        print(format_args!("[and {} more lines]", grouped(lines_left)))?;
    }
    print("")
}

/// Whether [`print_excerpt`] would show all of a text.
pub fn fits(text: &[u8], most_lines: usize) -> bool {
    lines(text).count() <= most_lines && lines(text).all(|line| line.len() <= MOST_COLUMNS)
}

pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    text.split(|&byte| byte == b'\n')
}
