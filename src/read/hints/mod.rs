//! Names the cause of an error from the input's first lines.
//!
//! The parser sees one character, and cannot tell a title from a row of other cells. A few whole lines
//! can. So the reader keeps the [`Opening`], and holds an error back until the lines that bear on it
//! have come. That keeps a message the same however the input is cut.

mod cause;
mod line;

use crate::error::{Error, Symptom};
use crate::format::Format;
use crate::format::rules::Rules;
use crate::format::token::find_line_end;
use cause::Evidence;
use line::Line;
pub use line::kinds;

/// The opening is so many lines, or as many as end within so many bytes.
const MOST_LINES: u64 = 32;
const MOST_BYTES: usize = 1 << 20;

/// The start of a line shows what kind of line it is.
const KEPT_OF_A_LINE: usize = 256;

pub struct Opening {
    /// The rules as they were given, before the input told anything.
    given: Rules,
    /// The start of each line, and an LF if the line has ended.
    text: Vec<u8>,
    ended_lines: u64,
    kept_of_last_line: usize,
    bytes_seen: usize,
    after_cr: bool,
    is_whole: bool,
}

impl Opening {
    pub fn new(given: Rules) -> Self {
        Self {
            given,
            text: Vec::new(),
            ended_lines: 0,
            kept_of_last_line: 0,
            bytes_seen: 0,
            after_cr: false,
            is_whole: false,
        }
    }

    /// Takes what it still needs from the next block.
    pub fn take(&mut self, block: &[u8], is_last: bool) {
        if self.is_whole {
            return;
        }
        let mut rest = &block[..block.len().min(MOST_BYTES - self.bytes_seen)];
        self.bytes_seen += rest.len();
        while !rest.is_empty() && self.ended_lines < MOST_LINES {
            let used = self.take_line(rest);
            rest = &rest[used..];
        }
        self.is_whole = is_last || self.ended_lines == MOST_LINES || self.bytes_seen == MOST_BYTES;
    }

    /// Takes a text's first line, or as much of it as there is. Returns the bytes used.
    fn take_line(&mut self, text: &[u8]) -> usize {
        let is_half_of_crlf = self.after_cr && text[0] == b'\n';
        self.after_cr = false;
        if is_half_of_crlf {
            return 1;
        }
        let len = find_line_end(text).unwrap_or(text.len());
        let kept = len.min(KEPT_OF_A_LINE - self.kept_of_last_line);
        self.text.extend_from_slice(&text[..kept]);
        self.kept_of_last_line += kept;
        let Some(&line_end) = text.get(len) else {
            return len;
        };
        self.text.push(b'\n');
        self.ended_lines += 1;
        self.kept_of_last_line = 0;
        self.after_cr = line_end == b'\r';
        len + 1
    }

    /// Whether the lines that bear on an error have all come.
    pub fn shows(&self, error: &Error) -> bool {
        let lines = self.lines();
        let Some(last_wanted) = self.lines_wanted(error, &lines).checked_sub(1) else {
            return true;
        };
        let has_ended = |line: &Line<'_>| line.number <= self.ended_lines;
        self.is_whole || lines.get(last_wanted).is_some_and(has_ended)
    }

    /// Adds what those lines show. `format` is the one that the input was being read in.
    pub fn explain(&self, error: Error, format: Format) -> Error {
        let mut lines = self.lines();
        lines.truncate(self.lines_wanted(&error, &lines));
        let (Some(position), false) = (error.position(), lines.is_empty()) else {
            return error;
        };
        let evidence = Evidence {
            lines: &lines,
            faulty_line: position.line,
            given: self.given.format,
            format,
        };
        evidence.explain(error)
    }

    /// The lines that are not blank.
    fn lines(&self) -> Vec<Line<'_>> {
        let texts = self.text.split(|&byte| byte == b'\n');
        let lines = (1..).zip(texts);
        lines
            .filter_map(|(number, text)| Line::unless_blank(number, text, self.given.format))
            .collect()
    }

    /// How many of those bear on an error.
    fn lines_wanted(&self, error: &Error, lines: &[Line<'_>]) -> usize {
        let Some(position) = error.position() else {
            return 0;
        };
        let up_to_fault = lines.partition_point(|line| line.number <= position.line);
        if up_to_fault == 0 {
            return 0;
        }
        let may_be_grid_of_bits = up_to_fault <= 2 && lines[0].may_be_bits();
        match error.symptom() {
            // Only the second line shows whether the first is a title.
            Some(Symptom::NoCell(_) | Symptom::NoHeader) => up_to_fault.max(2),
            // `validate` also refuses headers such as `101 1`, which the second line shows to be no row.
            None if may_be_grid_of_bits && self.given.is_strict => 2,
            None if may_be_grid_of_bits => up_to_fault,
            None | Some(Symptom::Explained) => 0,
        }
    }
}
