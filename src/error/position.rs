//! Where in a text a fault is, and how a message says so.

use crate::framing::Place;

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The line, counted from 1.
    pub line: u64,
    /// The column, in characters, counted from 1.
    pub column: u64,
    /// The field that the place is in, counted from 1.
    pub field: Option<u64>,
    /// In a joined file, whose titles start again after each `0 0`: that field, counted straight through.
    pub joined_field: Option<u64>,
    /// In such a joined file: which of its files the place is in, counted from 1.
    pub file: Option<u64>,
    /// The row of that field, counted from 1.
    pub row: Option<u64>,
}

impl Position {
    pub(crate) const fn new(line: u64, column: u64) -> Self {
        Self {
            line,
            column,
            field: None,
            joined_field: None,
            file: None,
            row: None,
        }
    }

    pub(crate) fn in_field(self, place: Place) -> Self {
        let is_renumbered = place.field != place.title;
        Self {
            field: Some(place.title),
            joined_field: is_renumbered.then_some(place.field),
            file: place.file,
            ..self
        }
    }

    pub(crate) const fn in_row(self, row: u64) -> Self {
        Self {
            row: Some(row),
            ..self
        }
    }

    /// The same place, but between fields.
    pub(crate) const fn in_no_field(self) -> Self {
        Self {
            file: self.file,
            ..Self::new(self.line, self.column)
        }
    }

    /// What opens a message about this place, such as `7:4: field 2, row 3: `.
    pub(super) fn before_message(self) -> String {
        let field_and_row = match (self.field, self.row) {
            (Some(field), Some(row)) => format!("field {field}, row {row}: "),
            (Some(field), None) => format!("field {field}: "),
            (None, Some(row)) => format!("row {row}: "),
            (None, None) => String::new(),
        };
        format!("{}:{}: {field_and_row}", self.line, self.column)
    }

    /// What ends a message about this place, such as ` [in file 2]`. Outside a joined file it is empty.
    pub(crate) fn in_joined_file(self) -> String {
        match (self.file, self.joined_field) {
            (Some(file), Some(field)) => {
                format!(" [in file {file}; field {field} of the joined file]")
            }
            (Some(file), None) => format!(" [in file {file}]"),
            (None, _) => String::new(),
        }
    }
}
