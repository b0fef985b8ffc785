//! Draws the input around a wrong cell, beside both answers.
//!
//! ```text
//!   row  input     expected  found
//!     1  #..       110       110
//!     2  ...       121       111
//!         ^         ^         ^
//!     3  ..#       011       011
//! ```

use std::ops::Range;

use crate::format::Format;
use crate::read::batch::Band;

/// The rows that are shown above the wrong cell, and below it.
pub const ROWS_AROUND: usize = 2;
/// The columns that are shown on each side of it.
const COLUMNS_AROUND: usize = 10;

/// A band, with its right answer.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub format: Format,
    pub band: Band<'a>,
    pub answer: &'a [u8],
}

/// A line of the picture: a row's number, its input, its right answer, and what was found.
type PictureLine = [String; 4];

impl Scene<'_> {
    /// The right answer to a row of the band, without its line end.
    pub fn answer_row(&self, row: usize) -> &[u8] {
        let len = self.format.answer_row_len(self.band.columns);
        &self.answer[row * len..][..len - 1]
    }

    /// The number that a row of the band has in its field, counted from 1.
    pub fn row_number(&self, row: usize) -> u64 {
        self.band.place.rows_before + row as u64 + 1
    }

    /// The column that this byte of an answer's row belongs to. The line end is one past the last.
    pub fn column_at(&self, offset: usize) -> usize {
        let line_end = self.format.answer_row_len(self.band.columns) - 1;
        if offset == line_end {
            self.band.columns
        } else {
            offset / self.cell_len()
        }
    }

    /// Bytes from one cell of the answer to the next.
    fn cell_len(&self) -> usize {
        if self.format.is_spaced { 2 } else { 1 }
    }

    /// `found` is the output from the wrong row on, and goes wrong at its byte `offset`. The rows
    /// above it were right.
    pub fn draw(&self, wrong_row: usize, offset: usize, found: &[u8]) -> String {
        let column = self.column_at(offset);
        let first_column = column.saturating_sub(COLUMNS_AROUND);
        let end_column = column + COLUMNS_AROUND + 1;
        // The output may be wider than the field, so its bytes are not cut to the field's columns.
        let bytes = first_column * self.cell_len()..end_column * self.cell_len();
        let columns = first_column..end_column.min(self.band.columns);

        let mut lines = vec![["row", "input", "expected", "found"].map(str::to_owned)];
        // A band that was cut from its field still has the marks of the row above, but no answer.
        let rows_before = self.band.place.rows_before;
        if wrong_row < ROWS_AROUND && rows_before > 0 {
            let input = self.input_row(-1, &columns);
            lines.push([rows_before.to_string(), input, String::new(), String::new()]);
        }
        let mut found_rows = found.split(|&byte| byte == b'\n');
        let end_row = self.band.rows.min(wrong_row + ROWS_AROUND + 1);
        for row in wrong_row.saturating_sub(ROWS_AROUND)..end_row {
            let expected = self.answer_row(row);
            let found = if row < wrong_row {
                expected
            } else {
                found_rows.next().unwrap_or_default().trim_ascii_end()
            };
            lines.push([
                self.row_number(row).to_string(),
                self.input_row(row as isize, &columns),
                excerpt(expected, &bytes),
                excerpt(found, &bytes),
            ]);
            if row == wrong_row {
                lines.push(self.carets(offset, bytes.start));
            }
        }

        let number_width = self.row_number(wrong_row + ROWS_AROUND).to_string().len();
        let mut picture = align(&lines, number_width, columns.len() * self.cell_len());
        if columns.len() < self.band.columns {
            let first = columns.start + 1;
            let last = columns.end;
            picture += &format!("\n  (columns {first} to {last} of {})", self.band.columns);
        }
        picture
    }

    /// Spells some cells of the input, as far apart as those of the answer.
    fn input_row(&self, row: isize, columns: &Range<usize>) -> String {
        let mut text = String::new();
        for column in columns.clone() {
            let is_marked = self.band.is_marked(row, column as isize);
            text.push(char::from(self.format.cell(is_marked)));
            if self.format.is_spaced {
                text.push(' ');
            }
        }
        text
    }

    /// Points at the wrong byte in both answers, and at its cell in the input.
    fn carets(&self, offset: usize, first_shown: usize) -> PictureLine {
        let caret_at = |offset: usize| " ".repeat(offset - first_shown) + "^";
        let column = self.column_at(offset);
        if column == self.band.columns {
            // The row is too long, so only the output has anything in that place.
            return [
                String::new(),
                String::new(),
                String::new(),
                caret_at(offset),
            ];
        }
        let at_cell = caret_at(column * self.cell_len());
        [String::new(), at_cell, caret_at(offset), caret_at(offset)]
    }
}

fn align(lines: &[PictureLine], number_width: usize, row_width: usize) -> String {
    let number_width = number_width.max("row".len());
    let width = row_width.max("expected".len());
    let mut aligned = Vec::new();
    for [number, input, expected, found] in lines {
        let line = format!("  {number:>number_width$}  {input:width$}  {expected:width$}  {found}");
        aligned.push(line.trim_end().to_owned());
    }
    aligned.join("\n")
}

/// Shows some bytes of a row. Any that could disturb a terminal, or the columns, becomes `?`.
fn excerpt(row: &[u8], shown: &Range<usize>) -> String {
    let mut text = String::new();
    for &byte in row.iter().take(shown.end).skip(shown.start) {
        let is_printable = (b' '..=b'~').contains(&byte);
        text.push(if is_printable { char::from(byte) } else { '?' });
    }
    text
}
