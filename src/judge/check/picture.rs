//! Draws the input around a wrong cell, beside both answers.

use std::fmt::Write;
use std::ops::Range;

use crate::format::Format;
use crate::read::batch::Band;

/// Rows shown above and below the wrong cell.
pub const REACH: usize = 2;
/// Columns shown on each side of it.
const WIDTH: usize = 10;

/// A band, with its right answer.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub format: Format,
    pub band: Band<'a>,
    pub answer: &'a [u8],
}

impl Scene<'_> {
    pub fn answer_row(&self, row: usize) -> &[u8] {
        let len = self.format.answer_row_len(self.band.columns);
        &self.answer[row * len..][..len - 1]
    }

    /// Bytes from one cell of the answer to the next.
    pub fn cell_len(&self) -> usize {
        1 + usize::from(self.format.is_spaced)
    }

    /// `found` is the output from the wrong row on. The rows above it were right.
    pub fn draw(&self, row: usize, column: usize, found: &[u8]) -> String {
        let columns = self.band.columns;
        let shown = column.saturating_sub(WIDTH)..column + WIDTH + 1;
        let (first, end) = (shown.start, shown.end.min(columns));
        let (cell_len, shown) = (
            self.cell_len(),
            shown.start * self.cell_len()..shown.end * self.cell_len(),
        );
        let width = ((end - first) * cell_len).max("expected".len());
        let label_width = (self.band.place.rows_before + (row + REACH + 1) as u64)
            .to_string()
            .len()
            .max("row".len());
        let mut picture = String::new();
        let mut line = |label: &str, input: &str, expected: &str, found: &str| {
            let line =
                format!("  {label:>label_width$}  {input:width$}  {expected:width$}  {found}");
            let _ = write!(picture, "\n{}", line.trim_end());
        };
        line("row", "input", "expected", "found");
        let mut found_rows = found
            .split(|&byte| byte == b'\n')
            .map(<[u8]>::trim_ascii_end);
        // A band may have been cut from its field at this row. It still knows the row above.
        let top = (row as isize - REACH as isize).max(if self.band.place.rows_before > 0 {
            -1
        } else {
            0
        });
        for at in top..(row + REACH + 1).min(self.band.rows) as isize {
            let is_marked = |column: usize| self.band.is_marked(at, column as isize);
            let input: String = (first..end)
                .map(|column| {
                    format!(
                        "{:cell_len$}",
                        char::from(self.format.cell(is_marked(column)))
                    )
                })
                .collect();
            let expected = usize::try_from(at).map_or(&[][..], |at| self.answer_row(at));
            let found = if at < row as isize {
                expected
            } else {
                found_rows.next().unwrap_or_default()
            };
            let label = self
                .band
                .place
                .rows_before
                .wrapping_add_signed(at as i64 + 1)
                .to_string();
            line(
                &label,
                &input,
                &excerpt(expected, &shown),
                &excerpt(found, &shown),
            );
            if at == row as isize {
                let caret = format!("{:>1$}", "^", (column - first) * cell_len + 1);
                let inside = if column < columns { &caret } else { "" };
                line("", inside, inside, &caret);
            }
        }
        if end - first < columns {
            let _ = write!(picture, "\n  (columns {} to {end} of {columns})", first + 1);
        }
        picture
    }
}

fn excerpt(row: &[u8], shown: &Range<usize>) -> String {
    let visible = |&byte: &u8| {
        if (b' '..=b'~').contains(&byte) {
            char::from(byte)
        } else {
            '?'
        }
    };
    row.iter()
        .take(shown.end)
        .skip(shown.start)
        .map(visible)
        .collect()
}
