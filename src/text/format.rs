//! A format is data: which characters are cells, which cells count, and what is printed.

use std::str::FromStr;

use crate::error::Error;
use crate::kernel::Neighbours;

/// The most columns that a field may have.
pub(crate) const MAX_COLUMNS: u64 = 1 << 24;
/// The most rows that a field may have.
pub(crate) const MAX_ROWS: u64 = 1 << 40;

/// Whether a character only pads the numbers of a header or the cells of a row.
///
/// Commas and semicolons come from spreadsheets, no-break spaces from web pages, and byte order
/// marks and Ctrl-Z from files that were joined.
#[inline]
pub(crate) fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';' | '\x1a') || WIDE_BLANKS.iter().any(|blank| blank.starts_with(character))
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
    /// Whether answers open with `Field #n:` and have an empty line between them.
    pub(crate) titles: bool,
    /// Whether the header `0 0` ends the input.
    pub(crate) terminated: bool,
    /// The judge's limit on rows and on columns.
    pub(crate) judge_side: u64,
    /// Whether the judge allows only one field in a file.
    pub(crate) single_field: bool,
    pub(crate) untold: Untold,
}

/// The parts of a format that the input is yet to tell. Until it does, they are Minesweeper's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Untold {
    /// No format was named.
    pub name: bool,
    pub cells: bool,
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
        titles: true,
        terminated: true,
        judge_side: 100,
        single_field: false,
        untold: Untold { name: false, cells: false },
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
        single_field: true,
        ..Self::MINESWEEPER
    };

    pub(crate) const AUTO: Self = Self { untold: Untold { name: true, cells: true }, ..Self::MINESWEEPER };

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
    /// If the two are equal, or either is a blank or not a visible ASCII character.
    pub fn with_cells(self, marked: char, empty: char) -> Result<Self, Error> {
        if let Some(blank) = [marked, empty].into_iter().find(|&cell| is_blank(cell)) {
            return Err(Error::options(format!("{blank:?} cannot be a cell: it is read as a blank")));
        }
        if marked == empty {
            return Err(Error::equal_cells(marked));
        }
        Ok(Self { marked: visible_ascii(marked)?, empty: visible_ascii(empty)?, ..self })
    }

    /// Counts other neighbours.
    #[must_use]
    pub const fn with_neighbours(self, neighbours: Neighbours) -> Self {
        Self { neighbours, ..self }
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
        Ok(Self { marked_prints, ..self })
    }

    /// Drops `Field #n:` and the empty line between answers.
    #[must_use]
    pub const fn without_titles(self) -> Self {
        Self { titles: false, ..self }
    }

    /// Takes the parts that were left to the input from the judge's format that it has told.
    pub(crate) fn told(self, judge: Self) -> Self {
        if self.untold.cells { judge } else { self }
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
        byte.is_ascii() && is_blank(char::from(byte))
    }

    pub(crate) const fn is_cell(self, byte: u8) -> bool {
        byte == self.marked || byte == self.empty
    }
}

fn visible_ascii(character: char) -> Result<u8, Error> {
    let reason = match character {
        '!'..='~' => return Ok(character as u8),
        '\0'..='\x7f' => "it is not visible",
        _ => "it is outside ASCII",
    };
    Err(Error::options(format!("{character:?} cannot stand for a cell: {reason}")))
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|format| format.name == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name).collect();
            Error::options(format!("no format is called {name:?}; there are {}", names.join(", ")))
        })
    }
}
