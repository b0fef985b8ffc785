//! Changing one part of a format.
//!
//! Each change is an override. [`Format::told`] fills in only what a judge's format decides and no
//! override has set, so a new option cannot be lost when the input tells the format.

use super::{Format, Marked, Untold};
use crate::error::{Error, Remedy};
use crate::framing::Header;
use crate::kernel::Neighbours;

impl Format {
    /// Uses other characters for marked and empty cells.
    ///
    /// # Errors
    ///
    /// If the two are equal, or either is not a visible ASCII character. A space may be a cell once the
    /// header is [`Header::None`].
    pub fn with_cells(mut self, marked: char, empty: char) -> Result<Self, Error> {
        if marked == empty {
            return Err(Error::equal_cells(marked));
        }
        self.marked = visible_or_space(marked)?;
        self.empty = visible_or_space(empty)?;
        if self.is_cell(b' ') {
            self.separator = None;
        }
        // An input tells its format by its cells, so now it can tell nothing.
        self.untold = Untold {
            name: self.untold.name,
            ..Untold::NOTHING
        };
        self.refuse_space_with_header()
    }

    /// Reads and writes another kind of header.
    ///
    /// # Errors
    ///
    /// If there is to be a header, and a space is a cell.
    pub fn with_header(mut self, header: Header) -> Result<Self, Error> {
        self.header = header;
        self.untold.header = false;
        self.refuse_space_with_header()
    }

    /// Counts other neighbours.
    #[must_use]
    pub const fn with_neighbours(mut self, neighbours: Neighbours) -> Self {
        self.neighbours = neighbours;
        self.untold.neighbours = false;
        self
    }

    /// Prints something else for a count of 0.
    ///
    /// # Errors
    ///
    /// If that is neither a visible ASCII character nor a space.
    pub fn with_zero(mut self, zero: char) -> Result<Self, Error> {
        self.zero = visible_or_space(zero)?;
        Ok(self)
    }

    /// Puts a space between the cells of an answer.
    #[must_use]
    pub const fn with_spaced_answers(mut self) -> Self {
        self.is_spaced = true;
        self
    }

    /// Makes an input one field, with no `0 0` and nothing else after it. Its answer has no title.
    #[must_use]
    pub const fn with_single_field(mut self) -> Self {
        self.is_single = true;
        self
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
        self.marked_prints = marked_prints;
        self.untold.marked_prints = false;
        Ok(self)
    }

    /// Drops `Field #n:` and the empty line between answers.
    #[must_use]
    pub const fn without_titles(mut self) -> Self {
        self.titles = false;
        self
    }

    /// Takes the parts that were left to the input from the judge's format that it has told.
    pub(crate) fn told(mut self, judge: Self) -> Self {
        if !self.untold.cells {
            return self;
        }
        self.name = judge.name;
        self.take_cells_of(judge);
        self.titles &= judge.titles;
        self.terminated = judge.terminated;
        self.judge_side = judge.judge_side;
        self.judge_allows_one = judge.judge_allows_one;
        if self.untold.neighbours {
            self.neighbours = judge.neighbours;
        }
        if self.untold.marked_prints {
            self.marked_prints = judge.marked_prints;
        }
        self.untold = Untold::NOTHING;
        self
    }

    /// The same but with a header, and so with no space for a cell.
    pub(crate) fn with_some_header(mut self) -> Self {
        if self.is_bare() {
            self.header = Header::RowsColumns;
        }
        if self.is_cell(b' ') {
            self.take_cells_of(self.judge());
        }
        self
    }

    /// The same, but the only digits in its answers are counts.
    pub(crate) fn with_plain_answers(mut self) -> Self {
        if self.marked_symbol().is_some() {
            self.marked_prints = Marked::Character('*');
        }
        self.zero = b'0';
        self.is_spaced = false;
        self.titles = false;
        self
    }

    fn take_cells_of(&mut self, judge: Self) {
        self.marked = judge.marked;
        self.empty = judge.empty;
        self.separator = judge.separator;
    }

    fn refuse_space_with_header(self) -> Result<Self, Error> {
        if self.is_cell(b' ') && !self.is_bare() {
            let message = "' ' is read as a blank, and can be a cell only in a grid with no header";
            let error = Error::options(message.to_owned());
            return Err(error.with_remedy(Remedy::Header(Header::None)));
        }
        Ok(self)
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
