//! Compares an output with the right answers as they are worked out, word by word.

use std::fmt;
use std::io::Read;

use super::lookahead::Lookahead;
use super::picture::{REACH, Scene};
use super::spacing::{Gap, Next, is_space};
use crate::error::{Error, Position, QUOTED_BYTES, plural, quote_first, quote_line};
use crate::text::block::Block;
use crate::text::format::Format;

/// More than a message quotes.
const QUOTE_BYTES: usize = 2 * QUOTED_BYTES;

/// An output that never ends must get a verdict too.
const LONGEST_GAP: u64 = 1 << 24;

/// The first place where an output is not the right answer.
///
/// It displays as one line, such as `field 2, row 3, column 4: expected '2', found '1'`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    position: Position,
    summary: String,
    picture: Option<String>,
}

impl Difference {
    /// The line is the output's. For a wrong row, the field, row and column are the answer's; for
    /// any other difference the column is 1.
    pub fn position(&self) -> Position {
        self.position
    }

    /// For a wrong row, some lines that show the input around it beside both answers.
    pub fn picture(&self) -> Option<&str> {
        self.picture.as_deref().map(|picture| picture.trim_start_matches('\n'))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}

/// The first difference of each kind.
#[derive(Default)]
pub struct Differences {
    pub spacing: Option<Difference>,
    pub words: Option<Difference>,
}

pub struct Comparer<'a> {
    output: Lookahead<&'a mut (dyn Read + Send)>,
    ignore_case: bool,
    /// The line of the output that the last word was on.
    line: u64,
    has_begun: bool,
    differences: Differences,
}

impl<'a> Comparer<'a> {
    pub fn new(output: &'a mut (dyn Read + Send), ignore_case: bool) -> Self {
        Self {
            output: Lookahead::new(output),
            ignore_case,
            line: 1,
            has_begun: false,
            differences: Differences::default(),
        }
    }

    /// Compares up to the end of the last word of `text`. The line end after it belongs to the next gap.
    pub fn compare(&mut self, block: &Block, mut text: &[u8]) -> Result<(), Error> {
        let Some(format) = block.format().filter(|_| !text.is_empty()) else { return Ok(()) };
        if self.differences.words.is_some() || self.skip_if_identical(text)? {
            return Ok(());
        }
        for band in block.bands() {
            let mut gap = self.line_end();
            self.has_begun = true;
            if band.opens_field() && format.has_titles() {
                if let Some(rest) = text.strip_prefix(b"\n") {
                    (text, gap) = (rest, b"\n\n");
                }
                let title = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
                if !self.compare_title(gap, title, band.place.title)? {
                    return Ok(());
                }
                (text, gap) = (&text[title.len() + 1..], b"\n");
            }
            let (answer, rest) = text.split_at(band.rows * format.answer_row_len(band.columns));
            let scene = Scene { format, band, answer };
            for row in 0..band.rows {
                if let Some(matched) = self.compare_row(gap, scene.answer_row(row), format)? {
                    return self.note_wrong_row(&scene, row, matched);
                }
                gap = b"\n";
            }
            text = rest;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Differences, Error> {
        if self.differences.words.is_none() {
            self.compare_gap(self.line_end(), Next::End)?;
            let rest = self.output.peek(QUOTE_BYTES)?;
            if !rest.is_empty() && self.differences.words.is_none() {
                let summary =
                    format!("line {}: expected the end of the output, found {}", self.line, quote_line(&rest));
                self.differences.words =
                    Some(Difference { position: Position::new(self.line, 1), summary, picture: None });
            }
        }
        Ok(self.differences)
    }

    fn line_end(&self) -> &'static [u8] {
        if self.has_begun { b"\n" } else { b"" }
    }

    fn skip_if_identical(&mut self, text: &[u8]) -> Result<bool, Error> {
        let gap = self.line_end();
        let len = gap.len() + text.len();
        if !self.output.peek(len)?.strip_prefix(gap).is_some_and(|found| found.starts_with(text)) {
            return Ok(false);
        }
        self.output.skip(len - 1);
        self.line += (gap.len() + memchr::memchr_iter(b'\n', text).count() - 1) as u64;
        self.has_begun = true;
        Ok(true)
    }

    fn compare_gap(&mut self, expected: &[u8], next: Next) -> Result<(), Error> {
        let mut gap = Gap::default();
        while let Some(&byte) = self.output.peek(1)?.first().filter(|&&byte| is_space(byte)) {
            if byte == b' ' && next == Next::RowWithSpaces && (gap.line_ends > 0 || expected.is_empty()) {
                break;
            }
            if gap.len == LONGEST_GAP {
                let summary = format!("line {}: more than {LONGEST_GAP} bytes of white space in a row", self.line);
                self.differences.words =
                    Some(Difference { position: Position::new(self.line, 1), summary, picture: None });
                return Ok(());
            }
            gap.push(byte);
            self.output.skip(1);
        }
        if self.differences.spacing.is_none()
            && let Some(fault) = gap.fault(expected, next)
        {
            let line = self.line + fault.lines_down;
            let (position, summary) = (Position::new(line, 1), format!("line {line}: {}", fault.cause));
            self.differences.spacing = Some(Difference { position, summary, picture: None });
        }
        self.line += gap.line_ends;
        Ok(())
    }

    /// Takes the gap, and then the word if it is the expected one.
    fn compare_word(&mut self, gap: &[u8], word: &[u8], next: Next) -> Result<bool, Error> {
        self.compare_gap(gap, next)?;
        let found = self.output.peek(word.len() + 1)?;
        let is_same = found.split_at_checked(word.len()).is_some_and(|(found, rest)| {
            (found == word || self.ignore_case && found.eq_ignore_ascii_case(word))
                && rest.first().is_none_or(|&byte| is_space(byte))
        });
        self.output.skip(if is_same { word.len() } else { 0 });
        Ok(is_same)
    }

    /// If the row is wrong, returns how many of its bytes were taken. Where a space is a cell, a row is one word.
    fn compare_row(&mut self, mut gap: &[u8], row: &[u8], format: Format) -> Result<Option<usize>, Error> {
        let (next, step) = match (format.zero, format.is_spaced) {
            (b' ', _) => (Next::RowWithSpaces, row.len()),
            (_, true) => (Next::Cells, 1),
            (_, false) => (Next::Cells, row.len()),
        };
        for start in (0..row.len()).step_by(step + 1) {
            if !self.compare_word(gap, &row[start..start + step], next)? {
                return Ok(Some(start));
            }
            gap = b" ";
        }
        Ok(None)
    }

    fn compare_title(&mut self, gap: &[u8], title: &[u8], field: u64) -> Result<bool, Error> {
        for (word, gap) in title.split(|&byte| byte == b' ').zip([gap, b" "]) {
            if !self.compare_word(gap, word, Next::Title)? {
                let found = self.output.peek(QUOTE_BYTES)?;
                let found = if found.is_empty() { "the end of the output".to_owned() } else { quote_line(&found) };
                let (expected, place) = if gap == b" " { (word, " after 'Field'") } else { (title, "") };
                let summary = format!("field {field}, title: expected {}{place}, found {found}", quote_line(expected));
                let position = Position::new(self.line, 1).in_field(field);
                self.differences.words.get_or_insert(Difference { position, summary, picture: None });
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn note_wrong_row(&mut self, scene: &Scene<'_>, row: usize, taken: usize) -> Result<(), Error> {
        let expected = scene.answer_row(row);
        let len = (REACH + 1) * (expected.len() + QUOTE_BYTES);
        let found = self.output.peek(len)?;
        let found = &[&expected[..taken], &found[..len.min(found.len())]].concat()[..];
        let is_same = |(a, b): &(&u8, &u8)| a == b || self.ignore_case && a.eq_ignore_ascii_case(b);
        let offset = expected.iter().zip(found).take_while(is_same).count();
        let column = if offset == expected.len() { scene.band.columns } else { offset / scene.cell_len() };
        let wanted = match &expected[offset..] {
            [] => format!("the row to end after {}", plural(column as u64, "cell")),
            cells => quote_first(cells),
        };
        let got = match &found[offset..] {
            [] => "the end of the output".to_owned(),
            [b'\n' | b'\r', ..] => "the end of the line".to_owned(),
            bytes => quote_first(bytes),
        };
        let (field, number) = (scene.band.place.title, scene.band.place.rows_before + row as u64 + 1);
        self.differences.words.get_or_insert(Difference {
            position: Position::new(self.line, column as u64 + 1).in_field(field).in_row(number),
            summary: format!("field {field}, row {number}, column {}: expected {wanted}, found {got}", column + 1),
            picture: Some(scene.draw(row, column, found)),
        });
        Ok(())
    }
}
