//! Draws the spellings that people and their programs use, from the commonest to the rarest.
//!
//! Regular ones give all rows of one width the same length, as a spreadsheet does. Irregular ones
//! change from line to line.

use super::random::Random;
use super::spelling::{Encoding, Endings, Spelling};

const LF: &str = "\n";
const CRLF: &str = "\r\n";
const CR: &str = "\r";

impl Spelling {
    /// The commonest after the clean layout: CRLF, and one blank or none between cells.
    pub fn common(random: &mut Random) -> Self {
        let separator = random.pick(&[None, None, None, Some(""), Some(" "), Some(",")]);
        Self::new(separator, random.pick(&[CRLF, CRLF, LF]))
    }

    /// Fewer files have these. They take several times longer to read than the common ones.
    pub fn uncommon(random: &mut Random) -> Self {
        if random.pick(&[true, false]) {
            Self::table(random)
        } else {
            Self::irregular(random)
        }
    }

    /// Any mix of all that is tolerated. Much of such a text is left to the careful reader.
    pub fn wild(random: &mut Random) -> Self {
        let mut spelling = Self::irregular(random);
        spelling.odd_blanks = random.pick(&[None, Some(60), Some(8), Some(1)]);
        spelling.leading_zeros = random.pick(&[None, Some(8), Some(1)]);
        spelling.has_terminator = random.within(1..=4) > 1;
        spelling.last_ending = random.pick(&[None, Some(""), Some("\n \n")]);
        if random.within(1..=8) == 1 {
            spelling.endings = Endings::OneLine;
        }
        spelling.encoding = match random.within(1..=10) {
            1 => Encoding::Utf8WithMark,
            2 => Encoding::Utf16Little,
            3 => Encoding::Utf16Big,
            _ => Encoding::Utf8,
        };
        spelling
    }

    pub fn any(random: &mut Random) -> Self {
        match random.within(1..=7) {
            1 | 2 => Self::CLEAN,
            3 | 4 => Self::common(random),
            5 | 6 => Self::uncommon(random),
            _ => Self::wild(random),
        }
    }

    /// The same spelling, in files of few fields that `cat` has joined. Editors differ in their line
    /// ends, and some save a byte order mark, or no last line end.
    #[must_use]
    pub fn joined(mut self, random: &mut Random) -> Self {
        // Titles gain a digit in the longer files.
        let sizes: [&[usize]; 4] = [&[1], &[3, 1, 8, 2], &[1, 0, 0, 12, 0, 2], &[101, 5]];
        self.file_sizes = random.pick(&sizes);
        self.fused_files = random.pick(&[None, Some(1), Some(3)]);
        self.marked_files = random.pick(&[None, None, Some(1), Some(4)]);
        if self.endings == Endings::Always(LF) {
            self.endings = random.pick(&[self.endings, Endings::ByFile(&[LF, LF, CRLF])]);
        }
        self.seed = random.word();
        self
    }

    /// As spreadsheets and other programs save them.
    fn table(random: &mut Random) -> Self {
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
        let ending = random.pick(&[LF, LF, CRLF, CRLF, CR]);
        let mut spelling = Self::new(Some(separator), ending);
        spelling.around_row = around_row;
        // A header is often saved as one more row of the table.
        if !separator.is_empty() {
            spelling.header_gap = random.pick(&[" ", separator]);
        }
        spelling
    }

    /// Line ends that change, stray blanks and blank lines, alone or together.
    fn irregular(random: &mut Random) -> Self {
        let regular = match random.within(0..=3) {
            0 => Self::table(random),
            1 => Self::common(random),
            _ => Self::CLEAN,
        };
        let mixed: &[&str] = random.pick(&[&[LF, CRLF][..], &[LF, CRLF], &[LF, CRLF, CR]]);
        let changing = random.pick(&[Endings::ByField(mixed), Endings::ByLine(mixed)]);
        Self {
            endings: random.pick(&[regular.endings, changing, changing, changing]),
            last_ending: random.pick(&[None, None, Some("")]),
            stray_blanks: random.pick(&[None, None, Some(2), Some(50)]),
            blank_before_header: random.pick(&[None, None, Some(1), Some(3)]),
            blank_before_row: random.pick(&[None, None, None, Some(20)]),
            seed: random.word(),
            ..regular
        }
    }
}
