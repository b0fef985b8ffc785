//! One place where an output is wrong.

use std::fmt;

use crate::error::Position;

/// The first place where an output, or one field of it, is not the right answer.
///
/// It displays as one line, such as `field 2, row 3, column 4: expected '2', found '1'`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    position: Position,
    summary: String,
    picture: Option<String>,
    pub(crate) clue: Option<Clue>,
}

/// A sign that an output answers another problem of the family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    /// A row stands where the first title is due.
    RowForTitle,
    /// A marked cell shows its mark where its count is due.
    MarkForCount,
}

impl Difference {
    pub(super) fn new(position: Position, summary: String) -> Self {
        Self {
            summary: summary + &position.in_joined_file(),
            position,
            picture: None,
            clue: None,
        }
    }

    pub(super) fn with_picture(mut self, picture: String) -> Self {
        self.picture = Some(picture);
        self
    }

    pub(super) fn with_clue(mut self, clue: Option<Clue>) -> Self {
        self.clue = clue;
        self
    }

    /// The line is the output's. For a wrong row, the field, row and column are the answer's; for
    /// any other difference the column is 1.
    pub fn position(&self) -> Position {
        self.position
    }

    /// For a wrong row, some lines that show the input around it beside both answers. In a large
    /// or slow input, rows that were read at another time are left out.
    pub fn picture(&self) -> Option<&str> {
        self.picture.as_deref()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
