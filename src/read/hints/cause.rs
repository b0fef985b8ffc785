//! The files that people bring by mistake, and what each is told. A hint must be one that helps, so
//! where the lines leave the cause open there is none.

use super::line::{Line, kinds};
use crate::error::{Error, Remedy, Symptom};
use crate::format::Format;
use crate::framing::Header;

pub struct Evidence<'a> {
    /// The lines that are not blank, up to the faulty one or the second. There is at least one.
    pub lines: &'a [Line<'a>],
    /// This may lie past the opening.
    pub faulty_line: u64,
    /// The format as it was given, and as the input was being read.
    pub given: Format,
    pub format: Format,
}

/// A hint, and the choice that goes with it.
struct Cause {
    hint: String,
    remedy: Option<Remedy>,
}

impl Cause {
    fn new(hint: impl Into<String>) -> Self {
        Self {
            hint: hint.into(),
            remedy: None,
        }
    }

    fn with_header(self, header: Header) -> Self {
        Self {
            remedy: Some(Remedy::Header(header)),
            ..self
        }
    }
}

impl Evidence<'_> {
    pub fn explain(&self, error: Error) -> Error {
        let symptom = error.symptom();
        if symptom.is_some()
            && let Some(cause) = self.decimals().or_else(|| self.first_line())
        {
            let error = error.because(cause.hint);
            return match cause.remedy {
                Some(remedy) => error.with_remedy(remedy),
                None => error,
            };
        }
        if self.may_be_grid_of_bits() {
            return error.or_bare();
        }
        match symptom {
            Some(Symptom::NoCell(byte)) if byte.is_ascii_graphic() => self.other_cell(error, byte),
            _ => error,
        }
    }

    fn faulty(&self) -> Option<&Line<'_>> {
        let mut lines = self.lines.iter();
        lines.find(|line| line.number == self.faulty_line)
    }

    /// Whether a line is a row in the cells that were given or, if none were, in any judge's.
    fn is_known_row(&self, line: &Line<'_>) -> bool {
        if self.given.is_untold() {
            Format::ALL.iter().any(|&judge| line.is_row_of(judge))
        } else {
            line.is_row_of(self.given)
        }
    }

    fn decimals(&self) -> Option<Cause> {
        let hint = "decimals are no cells; save the table as whole numbers";
        self.faulty()?.has_decimals().then(|| Cause::new(hint))
    }

    /// Explains a fault in a first line that is no part of the grid.
    fn first_line(&self) -> Option<Cause> {
        let first = &self.lines[0];
        if first.number != self.faulty_line || self.is_known_row(first) {
            return None;
        }
        let number = first.number;
        let tail = format!("'tail -n +{}' removes it", number + 1);
        let second = self.lines.get(1);
        let row = second.filter(|line| self.is_known_row(line));

        if let Some(after_magic) = first.characters.strip_prefix(b"P1") {
            // A PBM may wrap its rows, so the line with its sides must stay.
            let hint = match after_magic.first() {
                None | Some(b'#') => format!(
                    "this is a plain PBM image, and line {number} is no row: {tail}; keep the line \
                     with the sides, and delete any comments"
                ),
                Some(b'0'..=b'9') => {
                    "this is a plain PBM image: delete its 'P1', and keep the sides".to_owned()
                }
                Some(_) => return self.title(first, &tail),
            };
            return Some(Cause::new(hint).with_header(Header::ColumnsRows));
        }
        if row.is_some() && first.may_give_sides() {
            return self.sides(first);
        }
        if row.is_some_and(|row| is_odd_row(first, row)) {
            return None;
        }
        self.title(first, &tail)
    }

    /// A line that gives the sides is all that vouches for them, so cutting it off is never advised.
    fn sides(&self, first: &Line<'_>) -> Option<Cause> {
        let number = first.number;
        if !self.format.is_bare() {
            return None;
        }
        if first.is_header() {
            let cause = Cause::new(format!("line {number} is no row, and may be a header"));
            return Some(cause.with_header(Header::RowsColumns));
        }
        Some(Cause::new(format!(
            "line {number} is no row; if it gives the sides, make it a header of two numbers"
        )))
    }

    fn title(&self, first: &Line<'_>, tail: &str) -> Option<Cause> {
        let what_it_is_not = if self.given.is_bare() {
            format!("line {} is no row", first.number)
        } else {
            format!("line {} is no row and no header", first.number)
        };
        let begins_input = |line: &Line<'_>| self.is_known_row(line) || line.is_header();
        if self.lines.get(1).is_some_and(begins_input) && !first.is_header() {
            Some(Cause::new(format!("{what_it_is_not}; {tail}")))
        } else if first.is_prose() || first.is_code_fence() {
            let rule = "an input has no titles or comments";
            Some(Cause::new(format!("{what_it_is_not}; {rule}")))
        } else {
            None
        }
    }

    /// A grid of `0` and `1` can pass for a header, but fails by its second line.
    fn may_be_grid_of_bits(&self) -> bool {
        let is_early = self.lines.len() <= 2 && self.faulty().is_some();
        let goes_on_in_bits = self.lines.get(1).is_none_or(Line::is_bits);
        !self.format.is_bare() && is_early && self.lines[0].is_bits() && goes_on_in_bits
    }

    /// Explains a visible character that is no cell, by the other characters that the rows have.
    fn other_cell(&self, error: Error, byte: u8) -> Error {
        let mut characters = self.characters_of_rows();
        characters.push(byte);
        let kinds = kinds(&characters);
        if kinds.len() > 2 || self.given.has_own_cells() {
            return error.because("a grid has only two kinds of cell");
        }
        let has_all = |judge: &&Format| kinds.iter().all(|&kind| judge.is_cell(kind));
        if let Some(judge) = Format::ALL.iter().find(has_all) {
            return error.because(format!("that is a cell of the {} format", judge.name()));
        }
        // Past the opening, both cells may have come unseen.
        if self.faulty().is_some() {
            return error.with_remedy(Remedy::Cells);
        }
        error
    }

    fn characters_of_rows(&self) -> Vec<u8> {
        let mut characters = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            let is_faulty = line.number == self.faulty_line;
            if at == 0 && !self.format.is_bare() {
                // This is a header, with rows after it if the input is flattened.
                let rows = line.characters.iter().filter(|byte| !byte.is_ascii_digit());
                characters.extend(rows);
            } else if is_faulty || line.is_row_of(self.format) || !line.is_header() {
                characters.extend(&line.characters);
            }
        }
        characters
    }
}

/// Whether a line is more likely a row like the next one than a title: one in other cells, or with a slip.
fn is_odd_row(line: &Line<'_>, next: &Line<'_>) -> bool {
    let is_as_wide = line.characters.len() == next.characters.len();
    if !is_as_wide || line.is_code_fence() || line.counts_columns() {
        return false;
    }
    let both = [&line.characters[..], &next.characters].concat();
    let is_cell = |byte: u8| {
        next.characters.contains(&byte) || Format::ALL.iter().any(|judge| judge.is_cell(byte))
    };
    let strays = line.characters.iter().filter(|&&byte| !is_cell(byte));
    kinds(&both).len() <= 2 || strays.count() <= 1
}
