//! Boils a program's standard error down to the lines that explain a crash.
//!
//! A sanitizer or Java gives the place of a crash first, and Python gives it last. So both ends are
//! kept, and from between them only a sanitizer's `SUMMARY`.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use crate::report::{escape, grouped};

const FIRST_LINES: usize = 12;
const LAST_LINES: usize = 8;
const LONGEST_LINE: u64 = 300;

struct Line {
    /// Counted from 0.
    index: u64,
    text: String,
}

/// Reads to the end, in little memory however much there is.
pub fn read(stderr: impl Read) -> String {
    let mut stderr = BufReader::new(stderr);
    let mut first = Vec::new();
    let mut summary = None;
    let mut last = VecDeque::new();
    for index in 0.. {
        let Some(text) = next_line(&mut stderr) else {
            break;
        };
        let line = Line { index, text };
        if first.len() < FIRST_LINES {
            first.push(line);
            continue;
        }
        last.push_back(line);
        if last.len() > LAST_LINES
            && let Some(dropped) = last.pop_front()
            && dropped.text.starts_with("SUMMARY: ")
        {
            summary = Some(dropped);
        }
    }
    join(first.into_iter().chain(summary).chain(last))
}

/// Reads one line, and cuts it if it is long.
fn next_line(stderr: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    let len = stderr
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut bytes)
        .ok()?;
    if len == 0 {
        return None;
    }
    if !bytes.ends_with(b"\n") {
        let skipped = stderr.skip_until(b'\n').ok()?;
        // One byte is only the line end.
        if skipped > 1 {
            bytes.extend(b" [cut]");
        }
    }
    Some(String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned())
}

/// Makes lines safe for a terminal, and says where some are missing.
fn join(lines: impl Iterator<Item = Line>) -> String {
    let mut shown = Vec::new();
    let mut next_index = 0;
    for line in lines {
        match line.index - next_index {
            0 => {}
            1 => shown.push("[1 line left out]".to_owned()),
            missing => shown.push(format!("[{} lines left out]", grouped(missing))),
        }
        // Java indents its stack with tabs, which would be escaped.
        shown.push(escape(&line.text.replace('\t', "    ")));
        next_index = line.index + 1;
    }
    shown.join("\n")
}
