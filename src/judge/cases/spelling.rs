//! Writes fields that are held in memory as an input, in the clean layout or in another regular one.

use crate::format::Format;
use crate::judge::cases::field::Field;

/// What stands between cells, and at the end of each line.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// `None` is the format's own.
    pub separator: Option<&'static str>,
    pub ending: &'static str,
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

    pub const fn new(separator: Option<&'static str>, ending: &'static str) -> Self {
        Self { separator, ending }
    }

    /// Whether these fields, spelled this way, read as they do in the clean layout.
    #[cfg(feature = "unstable-internals")]
    pub fn suits(self, format: Format, fields: &[Field]) -> bool {
        let separator = self.separator.unwrap_or_default();
        let last_blanks = self.ending.trim_end_matches(['\r', '\n']);
        allows_blanks(format, fields, &[separator, last_blanks].concat())
    }

    /// The input that holds these fields.
    pub fn input(self, format: Format, fields: &[Field]) -> Vec<u8> {
        let mut text = Vec::new();
        for field in fields {
            if !format.is_bare() {
                let [first, second] = format.framing().in_order([field.rows, field.columns]);
                text.extend(format!("{first} {second}{}", self.ending).bytes());
            }
            self.write_rows(format, field, &mut text);
        }
        if format.framing().has_terminator {
            text.extend(b"0 0");
            text.extend(self.ending.as_bytes());
        }
        text
    }

    /// Copies a row with no marks for each row, and then puts the marks in their places.
    fn write_rows(self, format: Format, field: &Field, text: &mut Vec<u8>) {
        let separator = match self.separator {
            Some(separator) => separator.as_bytes(),
            None => format.spacer.as_slice(),
        };
        let cell_and_separator = [&[format.cell(false)], separator].concat();
        let mut unmarked_row = cell_and_separator.repeat(field.columns);
        unmarked_row.truncate(unmarked_row.len() - separator.len());
        unmarked_row.extend(self.ending.as_bytes());

        // Any choice by a `bool` compiles to a branch here, and random marks defeat the CPU's
        // predictions. So each cell is taken as the number 0 or 1.
        let bits: &[u8] = bytemuck::cast_slice(&field.cells);
        let marking = format.cell(false) ^ format.cell(true);
        for row in bits.chunks(field.columns) {
            let start = text.len();
            text.extend(&unmarked_row);
            let places = text[start..].iter_mut().step_by(cell_and_separator.len());
            for (place, &bit) in places.zip(row) {
                *place ^= bit * marking;
            }
        }
    }
}

/// Whether these blanks may be added to the fields' rows.
pub fn allows_blanks(format: Format, fields: &[Field], blanks: &str) -> bool {
    /// The reader looks for an empty cell in the first MiB, which holds at least this many.
    const EARLY_CELLS: usize = 1 << 16;

    if blanks.bytes().any(|blank| format.is_cell(blank)) {
        return false;
    }
    if blanks.is_empty() || !format.is_bare() {
        return true;
    }
    // In a bare grid with no empty cell, the blanks could be the empty cells.
    let cells = fields.iter().flat_map(|field| &field.cells);
    cells.take(EARLY_CELLS).any(|&is_marked| !is_marked)
}
