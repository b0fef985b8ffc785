//! Compares an output with the right answers as they are worked out.
//!
//! A block whose answers come next byte for byte is passed at once. Any other is compared gap by
//! gap and word by word. If all faults are wanted, the comparison must then find its place again:
//!
//! - With titles, it abandons the faulty field and resumes at the next title.
//! - Without them, it passes the wrong line, and gives up once lines seem to be lost or added.

use super::difference::{Clue, Difference};
use super::findings::Findings;
use super::picture::Scene;
use super::scanner::{LONGEST_GAP, Scanner};
use super::spacing::{Fault, Gap, Next, RightGap};
use super::title::{self, Found};
use super::wrong_row::WrongRow;
use crate::error::{Error, Position, quote_line};
use crate::framing::Place;
use crate::stream::block::Block;

const OUT_OF_STEP: &str = "the output's lines no longer match the fields";

pub struct Comparer<'a> {
    output: Scanner<'a>,
    pub findings: Findings,
    is_concatenated: bool,
    /// The field of the last word that was compared.
    last: Option<Place>,
    /// This is set from when a field is abandoned until the next title is found. It sums the right
    /// answers that were passed over, which says how far off that title should be.
    abandoned_len: Option<u64>,
    /// Without titles: the latest field whose first or last row had a wrong length.
    misfit_field: Option<u64>,
}

impl<'a> Comparer<'a> {
    pub fn new(output: Scanner<'a>, findings: Findings, is_concatenated: bool) -> Self {
        Self {
            output,
            findings,
            is_concatenated,
            last: None,
            abandoned_len: None,
            misfit_field: None,
        }
    }

    /// Compares the output with `answers`, which are those to the block's rows.
    pub fn compare(&mut self, block: &Block, mut answers: &[u8]) -> Result<(), Error> {
        let Some(format) = block.format() else {
            return Ok(());
        };
        if answers.is_empty() || self.findings.is_over() {
            return Ok(());
        }
        if self.abandoned_len.is_none()
            && self.output.take_lines(self.gap_before_line(), answers)?
        {
            self.last = Some(block.last_place());
            return Ok(());
        }
        for band in block.bands() {
            let has_title = band.opens_field() && format.has_titles();
            let heading = has_title.then(|| Heading::split_off(&mut answers));
            let (answer, rest) = answers.split_at(band.rows * format.answer_row_len(band.columns));
            answers = rest;
            let scene = Scene {
                format,
                band,
                answer,
            };
            if let Some(heading) = heading {
                self.compare_heading(heading, &scene)?;
            }
            self.compare_rows(&scene)?;
            if self.findings.is_over() {
                break;
            }
        }
        Ok(())
    }

    /// Sees that the output ends where the answers do.
    pub fn finish(mut self) -> Result<Findings, Error> {
        let place = self.last.unwrap_or_default();
        if !self.findings.is_over()
            && self.abandoned_len.is_none()
            && self.compare_gap(self.gap_before_line(), Next::End, place)?
            && !self.output.peek(1)?.is_empty()
        {
            let found = self.output.describe_next()?;
            self.add_surplus(self.output.line(), "the end of the output", &found);
        }
        self.findings.settle();
        Ok(self.findings)
    }

    /// A line's own end is left for the gap before the next line. The first line has no such gap.
    fn gap_before_line(&self) -> RightGap {
        match self.last {
            Some(_) => RightGap::LineEnd,
            None => RightGap::Nothing,
        }
    }

    /// Compares the gap before a word of the field at `place`. Returns false if the gap seems
    /// endless, which ends the comparison.
    fn compare_gap(&mut self, right: RightGap, next: Next, place: Place) -> Result<bool, Error> {
        let Some(gap) = self.output.take_gap(right, next)? else {
            self.give_up_in_gap(place);
            return Ok(false);
        };
        self.add_spacing(self.wanted_fault(&gap, right, next), place);
        Ok(true)
    }

    fn compare_heading(&mut self, heading: Heading<'_>, scene: &Scene<'_>) -> Result<(), Error> {
        let place = scene.band.place;
        // The fault in the gap waits until it is known that the gap comes before this field at all.
        let mut gap_fault = None;
        if let Some(len) = self.abandoned_len.take() {
            if self.output.skip_to_title(len)?.is_none() {
                let last = self.last.unwrap_or(place);
                self.findings.give_up(last, self.output.line(), OUT_OF_STEP);
                return Ok(());
            }
        } else {
            let right = if heading.has_empty_line {
                RightGap::EmptyLine
            } else {
                self.gap_before_line()
            };
            let Some(gap) = self.output.take_gap(right, Next::Title)? else {
                self.give_up_in_gap(place);
                return Ok(());
            };
            gap_fault = self.wanted_fault(&gap, right, Next::Title);
        }

        let first_row = scene.answer_row(0);
        let text = self.output.peek(title::LONGEST + first_row.len() + 1)?;
        let found = if self.last.is_none() && title::opens_with_row(text, first_row) {
            Found::Row
        } else {
            Found::in_text(text, place.title, first_row, self.is_concatenated)
        };
        if found == Found::Own {
            self.add_spacing(gap_fault, place);
            return self.compare_title(heading.title, place);
        }

        self.pass_other_text(found, heading.title, place, gap_fault)
    }

    /// Blames a field for what the output has in the place of this title, and finds where to go on.
    fn pass_other_text(
        &mut self,
        found: Found,
        title: &[u8],
        place: Place,
        gap_fault: Option<Fault>,
    ) -> Result<(), Error> {
        let line = self.output.line();
        let expected = quote_line(title);
        let text = self.output.describe_next()?;
        let mut title_follows = false;
        if found != Found::Later {
            self.output.skip_line()?;
            title_follows = self.output.skip_to_title(0)? == Some(place.title);
        }
        // Stray text before the right title is left over from the field before, if there is one.
        if title_follows && self.last.is_some() {
            self.add_surplus(line, &format!("no more rows before {expected}"), &text);
        } else {
            self.add_spacing(gap_fault, place);
            let clue = (found == Found::Row && !title_follows).then_some(Clue::RowForTitle);
            let difference = wrong_title(place, line, &expected, &text).with_clue(clue);
            self.findings.add_words(place.field, difference);
        }
        if title_follows {
            return self.compare_title(title, place);
        }
        self.abandon(place);
        Ok(())
    }

    /// The output stands at the title's first word.
    fn compare_title(&mut self, title: &[u8], place: Place) -> Result<(), Error> {
        self.last = Some(place);
        let second_word = &title[title::FIRST_WORD.len() + 1..];
        let expected = if !self.output.take_word(title::FIRST_WORD)? {
            quote_line(title)
        } else {
            let gap_ends = self.compare_gap(RightGap::Space, Next::Title, place)?;
            if !gap_ends || self.output.take_word(second_word)? {
                return Ok(());
            }
            format!("{} after 'Field'", quote_line(second_word))
        };
        let found = self.output.describe_next()?;
        let difference = wrong_title(place, self.output.line(), &expected, &found);
        self.findings.add_words(place.field, difference);
        if self.findings.lists_all {
            // The search for the next title must not find this one again.
            self.output.skip_line()?;
            self.abandon(place);
        }
        Ok(())
    }

    fn compare_rows(&mut self, scene: &Scene<'_>) -> Result<(), Error> {
        for row in 0..scene.band.rows {
            if self.findings.is_over() || self.abandoned_len.is_some() {
                break;
            }
            self.compare_row(scene, row)?;
        }
        if let Some(len) = &mut self.abandoned_len {
            *len += scene.answer.len() as u64;
        }
        Ok(())
    }

    fn compare_row(&mut self, scene: &Scene<'_>, row: usize) -> Result<(), Error> {
        let right = scene.answer_row(row);
        let next = if scene.format.zero == b' ' {
            Next::RowWithSpaces
        } else {
            Next::Cells
        };
        // A row is one word, unless spaces part its cells and are never cells themselves.
        let word_len = if scene.format.is_spaced && next == Next::Cells {
            1
        } else {
            right.len()
        };
        let mut gap = self.gap_before_line();
        for start in (0..right.len()).step_by(word_len + 1) {
            if !self.compare_gap(gap, next, scene.band.place)? {
                break;
            }
            self.last = Some(scene.band.place);
            if !self.output.take_word(&right[start..start + word_len])? {
                return self.pass_wrong_row(scene, row, start);
            }
            gap = RightGap::Space;
        }
        Ok(())
    }

    /// Notes a row that is wrong after its first `taken` bytes, and finds where to go on.
    fn pass_wrong_row(&mut self, scene: &Scene<'_>, row: usize, taken: usize) -> Result<(), Error> {
        let place = scene.band.place;
        let wrong_row = WrongRow::new(scene, row, taken, &mut self.output)?;
        let mut difference = wrong_row.difference();
        // Only the first difference is ever shown with its picture.
        if self.findings.words.is_none() {
            difference = difference.with_picture(wrong_row.picture());
        }
        if scene.format.has_titles() || !self.findings.lists_all {
            self.findings.add_words(place.field, difference);
            self.abandon(place);
            return Ok(());
        }

        let has_ended = self.output.peek(1)?.is_empty();
        let rest_len = self.output.skip_line()?;
        // A line that is lost or added moves each later field's edge into its neighbour. So if the
        // outer rows of two fields running have wrong lengths, the second is probably innocent.
        let number = scene.row_number(row);
        let is_outer = number == 1 || number == scene.band.height;
        let is_misfit = is_outer && rest_len != Some(scene.answer_row(row).len() - taken);
        let is_second_misfit = is_misfit && self.misfit_field == Some(place.field - 1);
        if is_misfit {
            self.misfit_field = Some(place.field);
        }
        if !is_second_misfit {
            self.findings.add_words(place.field, difference);
        }
        if is_second_misfit || has_ended || rest_len.is_none() {
            self.findings
                .give_up(place, self.output.line(), OUT_OF_STEP);
        }
        Ok(())
    }

    /// Compares no more of this field.
    fn abandon(&mut self, place: Place) {
        self.last = Some(place);
        self.abandoned_len = Some(0);
    }

    fn give_up_in_gap(&mut self, place: Place) {
        let cause = format!("more than {LONGEST_GAP} bytes of white space in a row");
        self.findings.give_up(place, self.output.line(), &cause);
    }

    /// Says what is wrong with a gap, unless that could change nothing.
    fn wanted_fault(&self, gap: &Gap, right: RightGap, next: Next) -> Option<Fault> {
        if self.findings.wants_spacing() {
            gap.fault(right, next)
        } else {
            None
        }
    }

    /// Notes any fault in the gap before a word of the field at `place`.
    fn add_spacing(&mut self, fault: Option<Fault>, place: Place) {
        let Some(fault) = fault else { return };
        let blamed = match self.last {
            Some(last) if fault.is_beside_last_word => last,
            _ => place,
        };
        self.findings.add_spacing(blamed, fault.line, fault.cause);
    }

    /// Notes text that follows the last row of a field.
    fn add_surplus(&mut self, line: u64, expected: &str, found: &str) {
        let mut position = Position::new(line, 1);
        let mut summary = format!("line {line}: expected {expected}, found {found}");
        // An input may have no field to blame.
        if let Some(last) = self.last {
            position = position.in_field(last);
            summary = format!("field {}, {summary}", last.title);
        }
        let field = self.last.map_or(0, |last| last.field);
        self.findings
            .add_words(field, Difference::new(position, summary));
    }
}

fn wrong_title(place: Place, line: u64, expected: &str, found: &str) -> Difference {
    let position = Position::new(line, 1).in_field(place);
    let summary = format!(
        "field {}, title: expected {expected}, found {found}",
        place.title
    );
    Difference::new(position, summary)
}

/// What comes before the rows of a right answer.
#[derive(Clone, Copy)]
struct Heading<'a> {
    /// The first answer of a file has none.
    has_empty_line: bool,
    title: &'a [u8],
}

impl<'a> Heading<'a> {
    fn split_off(answers: &mut &'a [u8]) -> Self {
        let has_empty_line = answers.starts_with(b"\n");
        let mut lines = answers.trim_ascii_start().splitn(2, |&byte| byte == b'\n');
        let title = lines.next().unwrap_or_default();
        *answers = lines.next().unwrap_or_default();
        Self {
            has_empty_line,
            title,
        }
    }
}
