//! Changing one part of a format.
//!
//! Each change is kept apart from what the judge decides. So changes may come in any order, and none is
//! lost when the input tells the format.

use super::{Format, Marked};
use crate::error::{Error, Remedy};
use crate::framing::Header;
use crate::kernel::Neighbours;

pub const NO_SIDES_WITH_SPACES: &str =
    "where a space is a cell, a line that gives the sides must be deleted";

/// What each of the `with` methods of a [`Format`] was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Overrides {
    /// The marked cell, and the empty one.
    pub cells: Option<[u8; 2]>,
    pub header: Option<Header>,
    pub neighbours: Option<Neighbours>,
    pub marked_prints: Option<Marked>,
    pub zero: Option<u8>,
    pub no_titles: bool,
    pub spaced_answers: bool,
    pub single_field: bool,
}

impl Overrides {
    pub(super) const NONE: Self = Self {
        cells: None,
        header: None,
        neighbours: None,
        marked_prints: None,
        zero: None,
        no_titles: false,
        spaced_answers: false,
        single_field: false,
    };
}

impl Format {
    /// Uses other characters for marked and empty cells.
    ///
    /// A space may be one of them only with [`Header::None`]. Otherwise the format is refused where it is used.
    ///
    /// # Errors
    ///
    /// If the two are equal, or either is neither a visible ASCII character nor a space.
    pub fn with_cells(self, marked: char, empty: char) -> Result<Self, Error> {
        if marked == empty {
            return Err(Error::equal_cells(marked));
        }
        Ok(self.with_cell_bytes([visible_or_space(marked)?, visible_or_space(empty)?]))
    }

    pub(crate) fn with_cell_bytes(mut self, cells: [u8; 2]) -> Self {
        self.overrides.cells = Some(cells);
        self.remade()
    }

    /// Reads and writes another kind of header.
    #[must_use]
    pub const fn with_header(mut self, header: Header) -> Self {
        self.overrides.header = Some(header);
        self.remade()
    }

    /// Counts other neighbours.
    #[must_use]
    pub const fn with_neighbours(mut self, neighbours: Neighbours) -> Self {
        self.overrides.neighbours = Some(neighbours);
        self.remade()
    }

    /// Prints something else for a count of 0.
    ///
    /// # Errors
    ///
    /// If that is neither a visible ASCII character nor a space.
    pub fn with_zero(mut self, zero: char) -> Result<Self, Error> {
        self.overrides.zero = Some(visible_or_space(zero)?);
        Ok(self.remade())
    }

    /// Puts a space between the cells of an answer.
    #[must_use]
    pub const fn with_spaced_answers(mut self) -> Self {
        self.overrides.spaced_answers = true;
        self.remade()
    }

    /// Makes an input one field, with no `0 0` and nothing else after it. Its answer has no title.
    #[must_use]
    pub const fn with_single_field(mut self) -> Self {
        self.overrides.single_field = true;
        self.remade()
    }

    /// Prints something else for a marked cell.
    ///
    /// # Errors
    ///
    /// If that is not a visible ASCII character.
    pub fn with_marked(mut self, marked_prints: Marked) -> Result<Self, Error> {
        if let Marked::Character(character) = marked_prints {
            visible_ascii(character)?;
        }
        self.overrides.marked_prints = Some(marked_prints);
        Ok(self.remade())
    }

    /// Drops `Field #n:` and the empty line between answers.
    #[must_use]
    pub const fn without_titles(mut self) -> Self {
        self.overrides.no_titles = true;
        self.remade()
    }

    /// The same but with a header, and so with no space for a cell.
    pub(crate) fn with_some_header(mut self) -> Self {
        if self.is_bare() {
            self.overrides.header = None;
        }
        if self.is_cell(b' ') {
            self.overrides.cells = None;
        }
        self.remade()
    }

    /// The same, but the only digits in its answers are counts.
    pub(crate) fn with_plain_answers(mut self) -> Self {
        if self.marked_symbol().is_some() {
            self.overrides.marked_prints = Some(Marked::Character('*'));
        }
        self.overrides.zero = None;
        self.overrides.spaced_answers = false;
        self.without_titles()
    }

    /// Brings the other parts into line with the overrides.
    const fn remade(self) -> Self {
        Self::new(self.judge, self.overrides)
    }

    pub(crate) fn overrides(self) -> Overrides {
        self.overrides
    }

    /// Refuses overrides that cannot work together. Whatever reads or writes fields asks this first.
    pub(crate) fn check(self) -> Result<(), Error> {
        if self.is_cell(b' ') && !self.is_bare() {
            let message = "' ' is read as a blank, and can be a cell only in a grid with no header";
            let error = Error::options(message.to_owned()).with_hint(NO_SIDES_WITH_SPACES);
            return Err(error.with_remedy(Remedy::Header(Header::None)));
        }
        Ok(())
    }
}

fn visible_or_space(character: char) -> Result<u8, Error> {
    if character == ' ' {
        Ok(b' ')
    } else {
        visible_ascii(character)
    }
}

fn visible_ascii(character: char) -> Result<u8, Error> {
    let reason = match character {
        '!'..='~' => return Ok(character as u8),
        '\0'..='\x7f' => "it is not visible",
        _ => "it is outside ASCII",
    };
    Err(Error::options(format!(
        "{character:?} cannot stand for a cell: {reason}"
    )))
}
