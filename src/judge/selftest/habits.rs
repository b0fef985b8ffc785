//! The ways that people and their programs write fields. All of them read as the clean layout does.
//!
//! Regular habits give all rows of one width the same length, as a spreadsheet does. Irregular ones
//! change from line to line, as in an archive that was joined from many authors' files.

use std::hash::{DefaultHasher, Hasher};

use memchr::memchr_iter;

use crate::format::Format;
use crate::judge::cases::field::Field;
use crate::judge::cases::random::Random;
use crate::judge::cases::spelling::{Spelling, allows_blanks};

const LF: &str = "\n";
const CRLF: &str = "\r\n";
const CR: &str = "\r";

/// What may stray to the end of a line, or stand alone on one.
const STRAY_BLANKS: [&str; 5] = [" ", " ", "  ", "\t", "   \t "];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Habits {
    /// What stands between two cells. `None` is the format's own.
    separator: Option<&'static str>,
    /// What stands before the first cell of each row, and after the last.
    around_row: [&'static str; 2],
    /// What stands between the numbers of a header.
    header_gap: &'static str,
    /// Each field picks one of these, or else each line does.
    line_ends: &'static [&'static str],
    changes_line_end_by_line: bool,
    /// One line in so many ends in stray blanks.
    stray_blanks: Option<u64>,
    /// One header in so many comes after a blank line, and one row in so many.
    blank_before_header: Option<u64>,
    blank_before_row: Option<u64>,
    has_last_line_end: bool,
    /// Decides which lines the irregular habits fall on.
    seed: u64,
}

impl Habits {
    pub const CLEAN: Self = Self {
        separator: None,
        around_row: ["", ""],
        header_gap: " ",
        line_ends: &[LF],
        changes_line_end_by_line: false,
        stray_blanks: None,
        blank_before_header: None,
        blank_before_row: None,
        has_last_line_end: true,
        seed: 0,
    };

    /// The commonest habits after the clean ones: CRLF, and one blank or none between cells.
    pub fn common(random: &mut Random) -> Self {
        Self {
            separator: random.pick(&[None, None, None, Some(""), Some(" "), Some(",")]),
            line_ends: random.pick::<&[&str]>(&[&[CRLF], &[CRLF], &[LF]]),
            ..Self::CLEAN
        }
    }

    /// Tables, as spreadsheets and other programs save them.
    fn regular(random: &mut Random) -> Self {
        let (separator, around_row) = random.pick(&[
            ("", ["", " "]),
            ("", ["  ", ""]),
            (" ", ["", " "]),
            ("  ", [" ", ""]),
            ("\t", ["", ""]),
            (";", ["", ""]),
            (",", ["", ","]),
            (",", [",", ""]),
            (",", ["", ";\t"]),
            (", ", ["", ""]),
            (", ", ["", ""]),
            ("\",\"", ["\"", "\""]),
            ("\u{a0}", ["", ""]),
        ]);
        // A header is often saved as one more row of the table.
        let header_gap = if separator.is_empty() {
            " "
        } else {
            random.pick(&[" ", separator])
        };
        Self {
            separator: Some(separator),
            around_row,
            header_gap,
            line_ends: random.pick::<&[&str]>(&[&[LF], &[LF], &[CRLF], &[CRLF], &[CR]]),
            ..Self::CLEAN
        }
    }

    /// Line ends that change, stray blanks and blank lines, alone or together.
    fn irregular(random: &mut Random) -> Self {
        let regular = match random.within(0..=3) {
            0 => Self::regular(random),
            1 => Self::common(random),
            _ => Self::CLEAN,
        };
        let line_ends = [regular.line_ends, &[LF, CRLF], &[LF, CRLF], &[LF, CRLF, CR]];
        Self {
            line_ends: random.pick(&line_ends),
            changes_line_end_by_line: random.pick(&[false, true]),
            stray_blanks: random.pick(&[None, None, Some(2), Some(50)]),
            blank_before_header: random.pick(&[None, None, Some(1), Some(3)]),
            blank_before_row: random.pick(&[None, None, None, Some(20)]),
            has_last_line_end: random.pick(&[true, true, false]),
            seed: random.within(0..=u64::MAX),
            ..regular
        }
    }

    /// Habits that fewer files have. They take several times longer to read than the common ones.
    pub fn uncommon(random: &mut Random) -> Self {
        if random.pick(&[true, false]) {
            Self::regular(random)
        } else {
            Self::irregular(random)
        }
    }

    pub fn any(random: &mut Random) -> Self {
        match random.within(0..=2) {
            0 => Self::CLEAN,
            1 => Self::common(random),
            _ => Self::uncommon(random),
        }
    }

    /// Whether most of a text with these habits would be left to the careful reader. That reads the
    /// first row of every bare grid, and most of those here have few rows.
    pub fn need_careful_reader(self, format: Format) -> bool {
        let has_wide_blanks = self.separator.is_some_and(|blank| !blank.is_ascii());
        has_wide_blanks || format.is_bare()
    }

    /// The input that holds these fields. Habits that would change its meaning are left out.
    pub fn write(self, format: Format, fields: &[Field]) -> Vec<u8> {
        let habits = self.suited_to(format, fields);
        let plain = Spelling::new(habits.separator, LF).input(format, fields);
        if habits.are_only_a_separator() {
            return plain;
        }
        let mut lines = lines_of(&plain);
        let mut writer = Writer::new(habits);
        for field in fields {
            writer.pick_line_end();
            if !format.is_bare() {
                writer.header(lines.next().unwrap_or_default());
            }
            for row in lines.by_ref().take(field.rows) {
                writer.row(row);
            }
        }
        if let Some(terminator) = lines.next() {
            writer.header(terminator);
        }
        writer.finish()
    }

    fn are_only_a_separator(self) -> bool {
        Self {
            separator: None,
            ..self
        } == Self::CLEAN
    }

    fn suited_to(mut self, format: Format, fields: &[Field]) -> Self {
        let separator = self.separator.unwrap_or_default();
        let [before, after] = self.around_row;
        let blanks = [separator, before, after, self.header_gap, " \t"].concat();
        if !allows_blanks(format, fields, &blanks) {
            self.separator = None;
            self.around_row = Self::CLEAN.around_row;
            self.header_gap = Self::CLEAN.header_gap;
            self.stray_blanks = None;
        }
        // In a bare input, a blank line could part two grids.
        if format.is_bare() {
            self.blank_before_row = None;
        }
        self
    }
}

/// Each line of a text that ends in LF, without its line end.
fn lines_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut next_start = 0;
    memchr_iter(b'\n', text).map(move |end| {
        let line = &text[next_start..end];
        next_start = end + 1;
        line
    })
}

/// Writes lines with some habits.
struct Writer {
    habits: Habits,
    line_end: &'static str,
    /// A hash of ever more bytes serves for dice. It is far cheaper to set up than a [`Random`].
    dice: DefaultHasher,
    text: Vec<u8>,
}

impl Writer {
    fn new(habits: Habits) -> Self {
        let mut dice = DefaultHasher::new();
        dice.write_u64(habits.seed);
        Self {
            habits,
            line_end: LF,
            dice,
            text: Vec::new(),
        }
    }

    fn header(&mut self, header: &[u8]) {
        if self.happens(self.habits.blank_before_header) {
            self.blank_line();
        }
        for &byte in header {
            match byte {
                b' ' => self.text.extend(self.habits.header_gap.as_bytes()),
                digit => self.text.push(digit),
            }
        }
        self.end_line(self.habits.stray_blanks);
    }

    fn row(&mut self, cells: &[u8]) {
        if self.happens(self.habits.blank_before_row) {
            self.blank_line();
        }
        let [before, after] = self.habits.around_row;
        self.text.extend(before.as_bytes());
        self.text.extend(cells);
        self.text.extend(after.as_bytes());
        self.end_line(self.habits.stray_blanks);
    }

    fn blank_line(&mut self) {
        self.end_line(Some(3));
    }

    fn end_line(&mut self, stray_blanks: Option<u64>) {
        if self.happens(stray_blanks) {
            let blanks = self.pick(&STRAY_BLANKS);
            self.text.extend(blanks.as_bytes());
        }
        if self.habits.changes_line_end_by_line {
            self.pick_line_end();
        }
        self.text.extend(self.line_end.as_bytes());
    }

    fn pick_line_end(&mut self) {
        self.line_end = self.pick(self.habits.line_ends);
    }

    fn finish(mut self) -> Vec<u8> {
        if !self.habits.has_last_line_end {
            let len = self.text.len().saturating_sub(self.line_end.len());
            self.text.truncate(len);
        }
        self.text
    }

    /// True one time in so many, or never.
    fn happens(&mut self, one_in: Option<u64>) -> bool {
        one_in.is_some_and(|sides| self.roll(sides) == 0)
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        match choices {
            [only] => only,
            _ => choices[self.roll(choices.len() as u64) as usize],
        }
    }

    fn roll(&mut self, sides: u64) -> u64 {
        self.dice.write_u8(0);
        self.dice.finish() % sides
    }
}
