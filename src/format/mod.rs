//! A format is data: which characters are cells, which cells count, and what is printed.

pub mod header;
pub mod layout;
pub mod rules;
pub mod spell;

use std::str::FromStr;

use crate::error::{Error, Remedy};
use crate::kernel::Neighbours;

/// The most columns that a field may have.
pub(crate) const MAX_COLUMNS: u64 = 1 << 24;
/// The most rows that a field may have.
pub(crate) const MAX_ROWS: u64 = 1 << 40;

/// Whether a character only pads the numbers of a header or the cells of a row, unless it is a cell.
///
/// Commas, semicolons and quotes come from spreadsheets, no-break spaces from web pages, and byte order
/// marks, form feeds and Ctrl-Z from files that were joined.
#[inline]
pub(crate) fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';' | '"' | '\x0c' | '\x1a')
        || WIDE_BLANKS.iter().any(|blank| blank.starts_with(character))
}

/// The blanks that are not ASCII.
pub(crate) const WIDE_BLANKS: [&str; 2] = ["\u{a0}", "\u{feff}"];

/// What a marked cell prints in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Marked {
    /// The character that marks it in the input.
    Itself,
    /// Its count, like any other cell.
    Count,
    /// This character.
    Character(char),
}

/// What comes before a field's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Header {
    /// `ROWS COLUMNS`, as in every judge's format.
    RowsColumns,
    /// `COLUMNS ROWS`.
    ColumnsRows,
    /// Nothing. The input is one bare grid: its first row gives the width, and its answer has no title.
    None,
}

/// How fields are written and answered.
///
/// The judges' formats are constants, and the `with` methods change one part of one.
///
/// ```
/// use nearcount::{Format, Solver};
///
/// let format = Format::MINESWEEPER.with_cells('#', '.')?.without_titles();
/// let mut answer = Vec::new();
/// Solver::new().format(format).solve(&b"1 3\n#..\n"[..], &mut answer)?;
/// assert_eq!(answer, b"#10\n");
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format {
    name: &'static str,
    pub(crate) marked: u8,
    pub(crate) empty: u8,
    /// What stands between two cells in the clean layout.
    pub(crate) separator: Option<u8>,
    pub(crate) neighbours: Neighbours,
    marked_prints: Marked,
    pub(crate) header: Header,
    /// What a count of 0 prints.
    pub(crate) zero: u8,
    /// Whether an answer has a space between its cells.
    pub(crate) is_spaced: bool,
    /// Whether an input is one field and nothing else.
    pub(crate) is_single: bool,
    /// These two hold only for an input of several fields. See [`Self::has_titles`] and [`Self::has_terminator`].
    titles: bool,
    terminated: bool,
    /// The judge's limit on rows and on columns.
    pub(crate) judge_side: u64,
    /// Whether the judge allows only one field in a file.
    pub(crate) judge_allows_one: bool,
    pub(crate) untold: Untold,
}

/// The parts of a format that the input is yet to tell. Until it does, they are Minesweeper's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Untold {
    /// No format was named.
    pub name: bool,
    pub cells: bool,
    pub header: bool,
    neighbours: bool,
    marked_prints: bool,
}

impl Untold {
    const fn all(is_untold: bool) -> Self {
        Self {
            name: is_untold,
            cells: is_untold,
            header: is_untold,
            neighbours: is_untold,
            marked_prints: is_untold,
        }
    }
}

impl Format {
    /// UVa 10189: `*` and `.`, eight neighbours, titles, and `0 0` at the end.
    pub const MINESWEEPER: Self = Self {
        name: "minesweeper",
        marked: b'*',
        empty: b'.',
        separator: None,
        neighbours: Neighbours::Eight,
        marked_prints: Marked::Itself,
        header: Header::RowsColumns,
        zero: b'0',
        is_spaced: false,
        is_single: false,
        titles: true,
        terminated: true,
        judge_side: 100,
        judge_allows_one: false,
        untold: Untold::all(false),
    };

    /// beecrowd 2552: `1` and `0` with spaces between, four neighbours, and `9` for a marked cell.
    pub const CHEESE_BREAD: Self = Self {
        name: "cheese-bread",
        marked: b'1',
        empty: b'0',
        separator: Some(b' '),
        neighbours: Neighbours::Four,
        marked_prints: Marked::Character('9'),
        titles: false,
        terminated: false,
        ..Self::MINESWEEPER
    };

    /// AtCoder past202010_c: `#` and `.`, and every cell counts itself and the eight around it.
    pub const ADJACENT_COUNT: Self = Self {
        name: "adjacent-count",
        marked: b'#',
        neighbours: Neighbours::Nine,
        marked_prints: Marked::Count,
        titles: false,
        terminated: false,
        judge_side: 30,
        judge_allows_one: true,
        ..Self::MINESWEEPER
    };

    /// Whichever format an input tells, with any changes that the `with` methods make to this.
    ///
    /// An input that opens with a row of `*`, `#` or `.` is taken to be bare, unless the header or the cells
    /// were set. With other cells, and wherever nothing is read, this is [`MINESWEEPER`](Self::MINESWEEPER).
    ///
    /// ```
    /// use nearcount::{Format, Solver};
    ///
    /// let mut answer = Vec::new();
    /// Solver::new().format(Format::AUTO.with_zero('.')?).solve(&b"*..\n...\n"[..], &mut answer)?;
    /// assert_eq!(answer, b"*1.\n11.\n");
    /// # Ok::<(), nearcount::Error>(())
    /// ```
    pub const AUTO: Self = Self {
        untold: Untold::all(true),
        ..Self::MINESWEEPER
    };

    /// The judges' formats.
    pub const ALL: &'static [Self] = &[Self::MINESWEEPER, Self::CHEESE_BREAD, Self::ADJACENT_COUNT];

    /// The name of the judge's format that this is, or was made from.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Uses other characters for marked and empty cells.
    ///
    /// # Errors
    ///
    /// If the two are equal, or either is not a visible ASCII character. A space may be a cell once the
    /// header is [`Header::None`].
    pub fn with_cells(self, marked: char, empty: char) -> Result<Self, Error> {
        if marked == empty {
            return Err(Error::equal_cells(marked));
        }
        let has_space = marked == ' ' || empty == ' ';
        let (separator, untold) = (
            self.separator.filter(|_| !has_space),
            Untold {
                name: self.untold.name,
                ..Untold::all(false)
            },
        );
        let cells = Self {
            marked: visible_or_space(marked)?,
            empty: visible_or_space(empty)?,
            separator,
            untold,
            ..self
        };
        cells.with_header(self.header)
    }

    /// Reads and writes another kind of header.
    ///
    /// # Errors
    ///
    /// If there is to be a header, and a space is a cell.
    pub fn with_header(self, header: Header) -> Result<Self, Error> {
        if header != Header::None && self.is_cell(b' ') {
            let message = "' ' is read as a blank, and can be a cell only in a grid with no header";
            return Err(
                Error::options(message.to_owned()).with_remedy(Remedy::Header(Header::None))
            );
        }
        Ok(Self {
            header,
            untold: Untold {
                header: false,
                ..self.untold
            },
            ..self
        })
    }

    /// Counts other neighbours.
    #[must_use]
    pub const fn with_neighbours(self, neighbours: Neighbours) -> Self {
        Self {
            neighbours,
            untold: Untold {
                neighbours: false,
                ..self.untold
            },
            ..self
        }
    }

    /// Prints something else for a count of 0.
    ///
    /// # Errors
    ///
    /// If that is neither a visible ASCII character nor a space.
    pub fn with_zero(self, zero: char) -> Result<Self, Error> {
        Ok(Self {
            zero: visible_or_space(zero)?,
            ..self
        })
    }

    /// Puts a space between the cells of an answer.
    #[must_use]
    pub const fn with_spaced_answers(self) -> Self {
        Self {
            is_spaced: true,
            ..self
        }
    }

    /// Makes an input one field, with no `0 0` and nothing else after it. Its answer has no title.
    #[must_use]
    pub const fn with_single_field(self) -> Self {
        Self {
            is_single: true,
            ..self
        }
    }

    /// Prints something else for a marked cell.
    ///
    /// # Errors
    ///
    /// If that is not a visible ASCII character.
    pub fn with_marked(self, marked_prints: Marked) -> Result<Self, Error> {
        if let Marked::Character(character) = marked_prints {
            visible_ascii(character)?;
        }
        Ok(Self {
            marked_prints,
            untold: Untold {
                marked_prints: false,
                ..self.untold
            },
            ..self
        })
    }

    /// Drops `Field #n:` and the empty line between answers.
    #[must_use]
    pub const fn without_titles(self) -> Self {
        Self {
            titles: false,
            ..self
        }
    }

    /// Takes the parts that were left to the input from the judge's format that it has told.
    pub(crate) fn told(self, judge: Self) -> Self {
        if !self.untold.cells {
            return self;
        }
        let Self {
            header,
            zero,
            is_spaced,
            is_single,
            untold,
            ..
        } = self;
        let neighbours = if untold.neighbours {
            judge.neighbours
        } else {
            self.neighbours
        };
        let marked_prints = if untold.marked_prints {
            judge.marked_prints
        } else {
            self.marked_prints
        };
        Self {
            neighbours,
            marked_prints,
            header,
            zero,
            is_spaced,
            is_single,
            titles: self.titles && judge.titles,
            ..judge
        }
    }

    /// The same but with a header, and so with no space for a cell.
    pub(crate) fn with_some_header(self) -> Self {
        let header = if self.is_bare() {
            Header::RowsColumns
        } else {
            self.header
        };
        let judge = Self::ALL
            .iter()
            .find(|judge| judge.name == self.name && self.is_cell(b' '));
        let Self {
            marked,
            empty,
            separator,
            ..
        } = *judge.unwrap_or(&self);
        Self {
            header,
            marked,
            empty,
            separator,
            ..self
        }
    }

    /// The same, but the only digits in its answers are counts.
    pub(crate) fn with_plain_answers(self) -> Self {
        let marked_prints = self
            .marked_symbol()
            .map_or(Marked::Count, |_| Marked::Character('*'));
        Self {
            marked_prints,
            zero: b'0',
            is_spaced: false,
            titles: false,
            ..self
        }
    }

    /// That an answer can show.
    pub(crate) fn highest_count(self) -> u8 {
        match (self.neighbours, self.marked_symbol()) {
            (Neighbours::Four, _) => 4,
            (Neighbours::Nine, None) => 9,
            _ => 8,
        }
    }

    pub(crate) fn is_bare(self) -> bool {
        self.header == Header::None
    }

    pub(crate) fn is_one_field(self) -> bool {
        self.is_single || self.is_bare()
    }

    /// Whether answers open with `Field #n:` and have an empty line between them.
    pub(crate) fn has_titles(self) -> bool {
        self.titles && !self.is_one_field()
    }

    /// Whether the header `0 0` ends the input.
    pub(crate) fn has_terminator(self) -> bool {
        self.terminated && !self.is_one_field()
    }

    /// Turns a header's numbers into rows and columns, or back.
    #[inline(always)]
    pub(crate) fn in_order<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.header == Header::ColumnsRows {
            [second, first]
        } else {
            [first, second]
        }
    }

    /// Bytes from one row of an answer to the next.
    pub(crate) fn answer_row_len(self, columns: usize) -> usize {
        if self.is_spaced {
            2 * columns
        } else {
            columns + 1
        }
    }

    /// What a marked cell prints, unless it prints its count.
    pub(crate) const fn marked_symbol(self) -> Option<u8> {
        match self.marked_prints {
            Marked::Itself => Some(self.marked),
            Marked::Count => None,
            Marked::Character(character) => Some(character as u8),
        }
    }

    pub(crate) const fn cell(self, is_marked: bool) -> u8 {
        if is_marked { self.marked } else { self.empty }
    }

    #[inline(always)]
    pub(crate) fn is_ascii_blank(self, byte: u8) -> bool {
        byte.is_ascii() && is_blank(char::from(byte)) && !self.is_cell(byte)
    }

    pub(crate) const fn is_cell(self, byte: u8) -> bool {
        byte == self.marked || byte == self.empty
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

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .iter()
            .copied()
            .find(|format| format.name == name)
            .ok_or_else(|| {
                let names: Vec<_> = Self::ALL.iter().map(|format| format.name).collect();
                Error::options(format!(
                    "no format is called {name:?}; there are {}",
                    names.join(", ")
                ))
            })
    }
}
