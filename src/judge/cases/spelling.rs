//! Writes fields that are held in memory as an input, in any spelling that `solve` tolerates.
//!
//! The caller chooses the spelling, by setting its parts or by drawing one from `habits`.

use crate::format::Format;
use crate::judge::cases::field::Field;
use crate::judge::cases::random::Random;

/// What may stray to the end of a line, or stand alone on one.
const STRAY_BLANKS: [&str; 5] = [" ", " ", "  ", "\t", "   \t "];

/// This follows the manual and not the reader's table, so that each checks the other.
const ALL_BLANKS: [&str; 10] = [
    " ", "\t", "\u{a0}", "\u{3000}", ",", ";", "\"", "\x0c", "\u{feff}", "\x1a",
];

/// A way to write an input. The same spelling always gives the same fields the same text.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// What stands between two cells. `None` is the format's own.
    pub separator: Option<&'static str>,
    /// What stands before the first cell of each row, and after the last.
    pub around_row: [&'static str; 2],
    /// What stands between the numbers of a header.
    pub header_gap: &'static str,
    pub endings: Endings,
    /// What stands in place of the last ending, if anything does.
    pub last_ending: Option<&'static str>,
    /// One line in so many ends in stray blanks.
    pub stray_blanks: Option<u64>,
    /// One header in so many comes after a blank line, and one row in so many.
    pub blank_before_header: Option<u64>,
    pub blank_before_row: Option<u64>,
    /// Of the places where blanks may stand, one in so many gets any of them in place of its own.
    pub odd_blanks: Option<u64>,
    /// One number in so many has leading zeros.
    pub leading_zeros: Option<u64>,
    /// Whether a format that ends in `0 0` gets that.
    pub has_terminator: bool,
    pub encoding: Encoding,
    /// The fields are dealt out to files of these sizes, over and over, and those are joined. With none
    /// there is one file.
    pub file_sizes: &'static [usize],
    /// Of joined files, one in so many lacks its last line end, and one opens with a byte order mark.
    pub fused_files: Option<u64>,
    pub marked_files: Option<u64>,
    /// Decides on which places the irregular parts fall.
    pub seed: u64,
}

/// What ends each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endings {
    /// Blanks may come before the line end.
    Always(&'static str),
    /// Each of the joined files picks one, as if it had an author of its own.
    ByFile(&'static [&'static str]),
    ByField(&'static [&'static str]),
    ByLine(&'static [&'static str]),
    /// The whole input is one line, with a space for each line end.
    OneLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
}

impl Spelling {
    pub const CLEAN: Self = Self::new(None, "\n");

    /// One for each way that regular rows are packed, the careful reader's included.
    #[cfg(feature = "unstable-internals")]
    pub const VARIED: [Self; 9] = [
        Self::CLEAN,
        Self::new(None, "\r\n"),
        Self::new(None, " \n"),
        Self::new(Some(""), "\n"),
        Self::new(Some(" "), "\n"),
        Self::new(Some(","), ";\t\r\n"),
        Self::new(Some("\u{a0}"), "\r"),
        Self::new(Some(", "), "\r\n"),
        Self::new(None, "\r"),
    ];

    /// The clean layout, but for what stands between cells and at the end of each line.
    pub const fn new(separator: Option<&'static str>, ending: &'static str) -> Self {
        Self {
            separator,
            around_row: ["", ""],
            header_gap: " ",
            endings: Endings::Always(ending),
            last_ending: None,
            stray_blanks: None,
            blank_before_header: None,
            blank_before_row: None,
            odd_blanks: None,
            leading_zeros: None,
            has_terminator: true,
            encoding: Encoding::Utf8,
            file_sizes: &[],
            fused_files: None,
            marked_files: None,
            seed: 0,
        }
    }

    /// Leaves out the parts with which these fields would not read as they do in the clean layout.
    #[must_use]
    pub fn suited_to(mut self, format: Format, fields: &[Field]) -> Self {
        // A bare grid has no header to vouch for its rows, so they must be regular.
        if format.is_bare() {
            self.blank_before_row = None;
            self.odd_blanks = None;
        }
        if format.is_bare() || self.endings == Endings::OneLine {
            self.file_sizes = &[];
        }
        if self.endings == Endings::OneLine {
            // Only the format's own separator shows where a row ends, and only after a header.
            self.separator = None;
            if format.is_bare() {
                self.endings = Self::CLEAN.endings;
            }
        }
        if allows_blanks(format, fields) && !self.has_cells_for_blanks(format) {
            self
        } else {
            self.without_blanks()
        }
    }

    fn has_cells_for_blanks(self, format: Format) -> bool {
        let mut blanks = vec![self.separator.unwrap_or_default(), self.header_gap];
        blanks.extend(self.around_row);
        if let Endings::Always(ending) = self.endings {
            blanks.push(ending);
        }
        if self.odd_blanks.is_some() {
            blanks.extend(ALL_BLANKS);
        }
        blanks.concat().bytes().any(|byte| format.is_cell(byte))
    }

    fn without_blanks(self) -> Self {
        let is_blank = |character| !matches!(character, '\r' | '\n');
        let endings = match self.endings {
            Endings::Always(ending) => Endings::Always(ending.trim_start_matches(is_blank)),
            endings => endings,
        };
        Self {
            endings,
            last_ending: self.last_ending.filter(|ending| ending.is_empty()),
            encoding: self.encoding,
            file_sizes: self.file_sizes,
            fused_files: self.fused_files,
            seed: self.seed,
            ..Self::CLEAN
        }
    }

    /// Whether its inputs must be read as several files.
    pub fn is_joined(self) -> bool {
        !self.file_sizes.is_empty()
    }

    /// The fields of each file.
    pub fn files(self, mut fields: &[Field]) -> Vec<&[Field]> {
        let mut files = Vec::new();
        let mut sizes = self.file_sizes.iter().cycle();
        while let Some(&size) = sizes.next()
            && size < fields.len()
        {
            files.push(&fields[..size]);
            fields = &fields[size..];
        }
        files.push(fields);
        files
    }

    /// The input that holds these fields.
    pub fn input(self, format: Format, fields: &[Field]) -> Vec<u8> {
        let mut writer = Writer {
            spelling: self,
            format,
            random: Random::new(self.seed),
            ending: "",
            text: Vec::new(),
        };
        let files = self.files(fields);
        for (at, file) in files.iter().enumerate() {
            let is_last = at + 1 == files.len();
            writer.file(file, is_last);
        }
        self.encoding.encode(writer.finish())
    }
}

/// Whether any blanks at all may be added to these fields.
fn allows_blanks(format: Format, fields: &[Field]) -> bool {
    /// The reader looks for an empty cell in the first MiB, which holds at least this many.
    const EARLY_CELLS: usize = 1 << 16;

    if format.is_cell(b' ') {
        return false;
    }
    // In a bare grid with no empty cell, the blanks could be the empty cells.
    let cells = fields.iter().flat_map(|field| &field.cells);
    !format.is_bare() || cells.take(EARLY_CELLS).any(|&is_marked| !is_marked)
}

impl Encoding {
    fn encode(self, text: Vec<u8>) -> Vec<u8> {
        let to_bytes = match self {
            Self::Utf8 => return text,
            Self::Utf8WithMark => return ["\u{feff}".as_bytes(), &text].concat(),
            Self::Utf16Little => u16::to_le_bytes,
            Self::Utf16Big => u16::to_be_bytes,
        };
        let text = format!("\u{feff}{}", String::from_utf8_lossy(&text));
        text.encode_utf16().flat_map(to_bytes).collect()
    }
}

struct Writer {
    spelling: Spelling,
    format: Format,
    random: Random,
    /// The ending that was picked last.
    ending: &'static str,
    text: Vec<u8>,
}

impl Writer {
    fn file(&mut self, fields: &[Field], is_last: bool) {
        let spelling = self.spelling;
        if spelling.is_joined() && self.happens(spelling.marked_files) {
            self.text.extend("\u{feff}".bytes());
        }
        let start = self.text.len();
        self.pick_ending();
        for field in fields {
            self.field(field);
        }
        if self.format.framing().has_terminator && (spelling.has_terminator || !is_last) {
            self.header([0, 0]);
        }
        if !is_last && self.text.len() > start && self.happens(spelling.fused_files) {
            self.text.truncate(self.text.len() - self.ending.len());
        }
    }

    fn field(&mut self, field: &Field) {
        if let Endings::ByField(_) = self.spelling.endings {
            self.pick_ending();
        }
        if !self.format.is_bare() {
            let sides = [field.rows, field.columns];
            self.header(self.format.framing().in_order(sides));
        }
        let separator = match self.spelling.separator {
            Some(separator) => separator.as_bytes().to_vec(),
            None => self.format.spacer.as_slice().to_vec(),
        };
        let cell_and_separator = [&[self.format.cell(false)], &separator[..]].concat();
        let mut unmarked_row = cell_and_separator.repeat(field.columns);
        unmarked_row.truncate(unmarked_row.len() - separator.len());

        let [before, after] = self.spelling.around_row;
        for row in field.cells.chunks(field.columns) {
            self.blank_line(self.spelling.blank_before_row);
            self.blanks(before.as_bytes(), 0);
            match self.spelling.odd_blanks {
                Some(_) => self.odd_cells(row, &separator),
                None => self.regular_cells(row, &unmarked_row, cell_and_separator.len()),
            }
            self.blanks(after.as_bytes(), 0);
            self.end_line(self.spelling.stray_blanks);
        }
    }

    fn header(&mut self, [first, second]: [usize; 2]) {
        self.blank_line(self.spelling.blank_before_header);
        self.blanks(b"", 0);
        self.number(first);
        self.blanks(self.spelling.header_gap.as_bytes(), 1);
        self.number(second);
        self.blanks(b"", 0);
        self.end_line(self.spelling.stray_blanks);
    }

    fn number(&mut self, number: usize) {
        // Where a `0 0` is fused with another, its leading zeros could be taken for a third.
        let may_be_padded = number > 0 || self.spelling.fused_files.is_none();
        if may_be_padded && self.happens(self.spelling.leading_zeros) {
            let zeros = self.random.within(1..=5) as usize;
            self.text.extend(std::iter::repeat_n(b'0', zeros));
        }
        self.text.extend(number.to_string().bytes());
    }

    /// Copies a row with no marks, and then puts the marks in their places, `step` bytes apart.
    fn regular_cells(&mut self, row: &[bool], unmarked_row: &[u8], step: usize) {
        let start = self.text.len();
        self.text.extend(unmarked_row);
        // Any choice by a `bool` compiles to a branch here, and random marks defeat the CPU's
        // predictions. So each cell is taken as the number 0 or 1.
        let bits: &[u8] = bytemuck::cast_slice(row);
        let marking = self.format.cell(false) ^ self.format.cell(true);
        let places = self.text[start..].iter_mut().step_by(step);
        for (place, &bit) in places.zip(bits) {
            *place ^= bit * marking;
        }
    }

    fn odd_cells(&mut self, row: &[bool], separator: &[u8]) {
        // On one line, cells that touch must go on touching, and those that are apart stay apart.
        let is_one_line = self.spelling.endings == Endings::OneLine;
        let must_touch = is_one_line && separator.is_empty();
        for (column, &is_marked) in row.iter().enumerate() {
            if column > 0 && !must_touch {
                self.blanks(separator, u64::from(is_one_line));
            }
            self.text.push(self.format.cell(is_marked));
        }
    }

    /// Writes the usual blanks, or now and then at least so many odd ones.
    fn blanks(&mut self, usual: &[u8], least: u64) {
        if !self.happens(self.spelling.odd_blanks) {
            self.text.extend(usual);
            return;
        }
        for _ in 0..self.random.within(least..=2) {
            self.text.extend(self.random.pick(&ALL_BLANKS).bytes());
        }
    }

    fn blank_line(&mut self, one_in: Option<u64>) {
        if self.happens(one_in) {
            self.blanks(b"", 0);
            self.end_line(Some(3));
        }
    }

    fn end_line(&mut self, stray_blanks: Option<u64>) {
        if self.happens(stray_blanks) {
            self.text.extend(self.random.pick(&STRAY_BLANKS).bytes());
        }
        if let Endings::ByLine(_) = self.spelling.endings {
            self.pick_ending();
        }
        self.text.extend(self.ending.as_bytes());
    }

    fn pick_ending(&mut self) {
        self.ending = match self.spelling.endings {
            Endings::Always(ending) => ending,
            Endings::ByFile(endings) | Endings::ByField(endings) | Endings::ByLine(endings) => {
                self.random.pick(endings)
            }
            Endings::OneLine => " ",
        };
    }

    fn finish(mut self) -> Vec<u8> {
        if let Some(last_ending) = self.spelling.last_ending {
            // A file with no fields may have no line.
            if let Some(line) = self.text.strip_suffix(self.ending.as_bytes()) {
                self.text.truncate(line.len());
            }
            self.text.extend(last_ending.as_bytes());
        }
        self.text
    }

    /// True one time in so many, or never.
    fn happens(&mut self, one_in: Option<u64>) -> bool {
        one_in.is_some_and(|times| self.random.within(1..=times) == 1)
    }
}
