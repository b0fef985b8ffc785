//! Finds the first wrong cell of a row, and says what is wrong with it.

use super::difference::{Clue, Difference};
use super::picture::{ROWS_AROUND, Scene};
use super::scanner::{QUOTE_REACH, Scanner};
use crate::error::{Error, Position, plural, quote_first};

pub struct WrongRow<'a> {
    scene: &'a Scene<'a>,
    /// It is counted from the top of the scene's band.
    row: usize,
    line: u64,
    /// The output from the start of the row on, for as far as a picture needs it.
    found: Vec<u8>,
    /// Where `found` first differs from the right row.
    offset: usize,
}

impl<'a> WrongRow<'a> {
    /// The `output` stands at a wrong word. The `taken` bytes of the row before that were right.
    pub fn new(
        scene: &'a Scene<'a>,
        row: usize,
        taken: usize,
        output: &mut Scanner<'_>,
    ) -> Result<Self, Error> {
        let right = scene.answer_row(row);
        let mut found = right[..taken].to_vec();
        found.extend(output.peek((ROWS_AROUND + 1) * (right.len() + QUOTE_REACH))?);
        let is_same =
            |a: u8, b: u8| a == b || (output.ignores_case() && a.eq_ignore_ascii_case(&b));
        let offset = std::iter::zip(right, &found)
            .take_while(|&(&right, &found)| is_same(right, found))
            .count();
        Ok(Self {
            scene,
            row,
            line: output.line(),
            found,
            offset,
        })
    }

    pub fn difference(&self) -> Difference {
        let band = self.scene.band;
        let expected = match &self.scene.answer_row(self.row)[self.offset..] {
            [] => format!(
                "the row to end after {}",
                plural(band.columns as u64, "cell")
            ),
            rest => quote_first(rest),
        };
        let found = match &self.found[self.offset..] {
            [] => "the end of the output".to_owned(),
            [b'\n' | b'\r', ..] => "the end of the line".to_owned(),
            rest => quote_first(rest),
        };
        let field = band.place.title;
        let row = self.scene.row_number(self.row);
        let column = self.scene.column_at(self.offset) as u64 + 1;
        let position = Position::new(self.line, column)
            .in_field(band.place)
            .in_row(row);
        let summary = format!(
            "field {field}, row {row}, column {column}: expected {expected}, found {found}"
        );
        let clue = self.shows_mark_for_count().then_some(Clue::MarkForCount);
        Difference::new(position, summary).with_clue(clue)
    }

    fn shows_mark_for_count(&self) -> bool {
        let Scene { format, band, .. } = self.scene;
        let column = self.scene.column_at(self.offset);
        let is_marked = band.is_marked(self.row as isize, column as isize);
        let shows_mark = self.found.get(self.offset) == Some(&format.marked);
        is_marked && shows_mark && format.marked_symbol().is_none()
    }

    pub fn picture(&self) -> String {
        self.scene.draw(self.row, self.offset, &self.found)
    }
}
