//! Compares an output with the right answers as they are worked out, word by word.

use std::io::Read;

use crate::error::{Error, Position, QUOTED_BYTES, plural, quote_first, quote_line};
use crate::format::MAX_COLUMNS;
use crate::judge::check::difference::Difference;
use crate::judge::check::findings::Findings;
use crate::judge::check::picture::{REACH, Scene};
use crate::judge::check::spacing::{Gap, Next, is_space};
use crate::judge::lookahead::Lookahead;
use crate::read::batch::Place;
use crate::stream::block::Block;

/// More than a message quotes.
const QUOTE_BYTES: usize = 2 * QUOTED_BYTES;

/// An output that never ends must get a verdict too. These are the most white space in a row, and the
/// most of a wrong line that is passed over.
const LONGEST_GAP: u64 = 1 << 24;
const LONGEST_LINE: u64 = 4 * MAX_COLUMNS;

pub struct Comparer<'a> {
    output: Lookahead<&'a mut (dyn Read + Send)>,
    ignore_case: bool,
    /// The line of the output that the last word was on, and whether there was one.
    line: u64,
    has_begun: bool,
    /// Of the last word, and of the next.
    last: Place,
    next: Place,
    /// The last field whose title was wrong, or whose first or last line had a wrong length.
    misfit: Option<u64>,
    pub findings: Findings,
}

impl<'a> Comparer<'a> {
    pub fn new(output: &'a mut (dyn Read + Send), ignore_case: bool, findings: Findings) -> Self {
        let (output, last, next) = (Lookahead::new(output), Place::default(), Place::default());
        Self {
            output,
            ignore_case,
            line: 1,
            has_begun: false,
            last,
            next,
            misfit: None,
            findings,
        }
    }

    /// Compares up to the end of the last word of `text`. The line end after it belongs to the next gap.
    pub fn compare(&mut self, block: &Block, mut text: &[u8]) -> Result<(), Error> {
        let Some(format) = block
            .format()
            .filter(|_| !text.is_empty() && !self.findings.is_over())
        else {
            return Ok(());
        };
        if self.skip_if_identical(text)? {
            self.last = block.last_place();
            return Ok(());
        }
        for band in block.bands() {
            let mut gap = self.line_end();
            (self.has_begun, self.next) = (true, band.place);
            if band.opens_field() && format.has_titles() {
                if let Some(rest) = text.strip_prefix(b"\n") {
                    (text, gap) = (rest, b"\n\n");
                }
                let title = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
                self.compare_title(gap, title)?;
                (text, gap) = (&text[title.len() + 1..], b"\n");
            }
            let (answer, rest) = text.split_at(band.rows * format.answer_row_len(band.columns));
            let scene = Scene {
                format,
                band,
                answer,
            };
            for row in 0..band.rows {
                if self.findings.is_over() {
                    return Ok(());
                }
                self.compare_row(std::mem::replace(&mut gap, b"\n"), &scene, row)?;
            }
            text = rest;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Findings, Error> {
        self.next = self.last;
        if !self.findings.is_over() && self.compare_gap(self.line_end(), Next::End)? {
            let rest = self.output.peek(QUOTE_BYTES)?;
            if !rest.is_empty() {
                let summary = format!(
                    "line {}: expected the end of the output, found {}",
                    self.line,
                    quote_line(&rest)
                );
                self.findings.add_words(
                    self.last.field,
                    Difference::new(Position::new(self.line, 1), summary),
                );
            }
        }
        self.findings.move_on(None);
        Ok(self.findings)
    }

    fn line_end(&self) -> &'static [u8] {
        if self.has_begun { b"\n" } else { b"" }
    }

    fn skip_if_identical(&mut self, text: &[u8]) -> Result<bool, Error> {
        let gap = self.line_end();
        let len = gap.len() + text.len();
        if !self
            .output
            .peek(len)?
            .strip_prefix(gap)
            .is_some_and(|found| found.starts_with(text))
        {
            return Ok(false);
        }
        self.output.skip(len - 1);
        self.line += (gap.len() + memchr::memchr_iter(b'\n', text).count() - 1) as u64;
        self.has_begun = true;
        Ok(true)
    }

    /// Returns whether the gap came to an end.
    fn compare_gap(&mut self, expected: &[u8], next: Next) -> Result<bool, Error> {
        let (mut gap, last) = (Gap::default(), std::mem::replace(&mut self.last, self.next));
        while let Some(&byte) = self.output.peek(1)?.first().filter(|&&byte| is_space(byte)) {
            if byte == b' '
                && next == Next::RowWithSpaces
                && (gap.line_ends > 0 || expected.is_empty())
            {
                break;
            }
            if gap.len == LONGEST_GAP {
                self.stop(&format!(
                    "more than {LONGEST_GAP} bytes of white space in a row"
                ));
                return Ok(false);
            }
            gap.push(byte);
            self.output.skip(1);
        }
        if let Some(fault) = gap.fault(expected, next) {
            let place = if fault.lines_down == 0 && !expected.is_empty() {
                last
            } else {
                self.next
            };
            self.findings
                .add_spacing(place, self.line + fault.lines_down, fault.cause);
        }
        self.line += gap.line_ends;
        Ok(true)
    }

    /// Takes the gap, and then the word if it is the expected one. Returns whether there is a wrong word.
    fn is_wrong_word(&mut self, gap: &[u8], word: &[u8], next: Next) -> Result<bool, Error> {
        if !self.compare_gap(gap, next)? {
            return Ok(true);
        }
        let found = self.output.peek(word.len() + 1)?;
        let is_same = found
            .split_at_checked(word.len())
            .is_some_and(|(found, rest)| {
                (found == word || self.ignore_case && found.eq_ignore_ascii_case(word))
                    && rest.first().is_none_or(|&byte| is_space(byte))
            });
        self.output.skip(if is_same { word.len() } else { 0 });
        Ok(!is_same)
    }

    fn compare_title(&mut self, gap: &[u8], title: &[u8]) -> Result<(), Error> {
        for (word, gap) in title.split(|&byte| byte == b' ').zip([gap, b" "]) {
            if !self.findings.is_over() && self.is_wrong_word(gap, word, Next::Title)? {
                let found = self.output.peek(QUOTE_BYTES)?;
                let is_title = gap == b" " || opens_title(&found);
                let found = if found.is_empty() {
                    "the end of the output".to_owned()
                } else {
                    quote_line(&found)
                };
                let (expected, place) = if gap == b" " {
                    (word, " after 'Field'")
                } else {
                    (title, "")
                };
                let summary = format!(
                    "field {}, title: expected {}{place}, found {found}",
                    self.next.title,
                    quote_line(expected)
                );
                let difference =
                    Difference::new(Position::new(self.line, 1).in_field(self.next), summary);
                return self.pass_wrong_line(Some(difference), is_title, |_| true);
            }
        }
        Ok(())
    }

    fn compare_row(&mut self, mut gap: &[u8], scene: &Scene<'_>, row: usize) -> Result<(), Error> {
        let (format, band, expected) = (scene.format, scene.band, scene.answer_row(row));
        // Where a space is a cell, a row is one word.
        let (next, step) = match (format.zero, format.is_spaced) {
            (b' ', _) => (Next::RowWithSpaces, expected.len()),
            (_, true) => (Next::Cells, 1),
            (_, false) => (Next::Cells, expected.len()),
        };
        for start in (0..expected.len()).step_by(step + 1) {
            if self.is_wrong_word(
                std::mem::replace(&mut gap, b" "),
                &expected[start..start + step],
                next,
            )? {
                let is_new = !self.findings.has_wrong_words(band.place.field);
                let difference = is_new
                    .then(|| self.describe_wrong_row(scene, row, start))
                    .transpose()?;
                let found = self.output.peek(QUOTE_BYTES)?;
                let is_row = !(found.is_empty() || format.has_titles() && opens_title(&found));
                let number = band.place.rows_before + row as u64 + 1;
                let is_outer = !format.has_titles() && (number == 1 || number == band.height);
                return self.pass_wrong_line(difference, is_row, |len| {
                    is_outer && len + start != expected.len()
                });
            }
        }
        Ok(())
    }

    /// Notes the difference and, if all are wanted, moves to the line's end. One field may have a line that
    /// `is_misfit` by its length. If the next has one too, lines were lost or added.
    fn pass_wrong_line(
        &mut self,
        difference: Option<Difference>,
        is_of_its_kind: bool,
        is_misfit: impl Fn(usize) -> bool,
    ) -> Result<(), Error> {
        let (field, mut len) = (self.next.field, 0);
        while self.findings.wants_all && len as u64 <= LONGEST_LINE {
            let text = self.output.peek(1)?;
            let rest = memchr::memchr2(b'\n', b'\r', &text).unwrap_or(text.len());
            if rest == 0 {
                break;
            }
            self.output.skip(rest);
            len += rest;
        }
        let follows_misfit = is_misfit(len)
            && self
                .misfit
                .replace(field)
                .is_some_and(|last| last + 1 == field);
        if let Some(difference) = difference.filter(|_| !follows_misfit && !self.findings.is_over())
        {
            self.findings.add_words(field, difference);
        }
        if self.findings.wants_all
            && (follows_misfit || !is_of_its_kind || len as u64 > LONGEST_LINE)
        {
            self.stop("the output's lines no longer match the fields");
        }
        Ok(())
    }

    fn stop(&mut self, cause: &str) {
        let position = Position::new(self.line, 1).in_field(self.next);
        let difference = Difference::new(position, format!("line {}: {cause}", self.line));
        self.findings
            .words
            .get_or_insert_with(|| difference.clone());
        self.findings.lost.get_or_insert(difference);
    }

    /// `taken` is how many of the row's bytes have been passed.
    fn describe_wrong_row(
        &mut self,
        scene: &Scene<'_>,
        row: usize,
        taken: usize,
    ) -> Result<Difference, Error> {
        let expected = scene.answer_row(row);
        let len = (REACH + 1) * (expected.len() + QUOTE_BYTES);
        let found = self.output.peek(len)?;
        let found = &[&expected[..taken], &found[..len.min(found.len())]].concat()[..];
        let is_same = |(a, b): &(&u8, &u8)| a == b || self.ignore_case && a.eq_ignore_ascii_case(b);
        let offset = expected.iter().zip(found).take_while(is_same).count();
        let column = if offset == expected.len() {
            scene.band.columns
        } else {
            offset / scene.cell_len()
        };
        let wanted = match &expected[offset..] {
            [] => format!("the row to end after {}", plural(column as u64, "cell")),
            cells => quote_first(cells),
        };
        let got = match &found[offset..] {
            [] => "the end of the output".to_owned(),
            [b'\n' | b'\r', ..] => "the end of the line".to_owned(),
            bytes => quote_first(bytes),
        };
        let (field, number) = (self.next.title, self.next.rows_before + row as u64 + 1);
        let position = Position::new(self.line, column as u64 + 1)
            .in_field(self.next)
            .in_row(number);
        let summary = format!(
            "field {field}, row {number}, column {}: expected {wanted}, found {got}",
            column + 1
        );
        let picture = self
            .findings
            .words
            .is_none()
            .then(|| scene.draw(row, column, found));
        Ok(Difference::new(position, summary).with_picture(picture))
    }
}

fn opens_title(text: &[u8]) -> bool {
    text.get(..5)
        .is_some_and(|word| word.eq_ignore_ascii_case(b"Field"))
}
