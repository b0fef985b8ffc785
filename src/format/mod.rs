//! A format is data: which characters are cells, which cells count, and what is printed.

pub mod header;
pub mod layout;
mod overrides;
pub mod rules;
pub mod spell;
pub mod token;

use std::str::FromStr;

use crate::error::Error;
use crate::framing::{Framing, Header};
use crate::kernel::Neighbours;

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
    pub(crate) header: Header,
    /// What a count of 0 prints.
    pub(crate) zero: u8,
    /// Whether an answer has a space between its cells.
    pub(crate) is_spaced: bool,
    /// Whether a single field was asked for. A bare grid is one too, so ask `is_one_field`.
    pub(crate) is_single: bool,
    /// These two hold only for an input of several fields, so ask `has_titles` and `framing`.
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
    /// No judge's format was named.
    pub name: bool,
    pub cells: bool,
    pub header: bool,
    neighbours: bool,
    marked_prints: bool,
}

impl Untold {
    const NOTHING: Self = Self {
        name: false,
        cells: false,
        header: false,
        neighbours: false,
        marked_prints: false,
    };

    const EVERYTHING: Self = Self {
        name: true,
        cells: true,
        header: true,
        neighbours: true,
        marked_prints: true,
    };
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
        untold: Untold::NOTHING,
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
        untold: Untold::EVERYTHING,
        ..Self::MINESWEEPER
    };

    /// The judges' formats.
    pub const ALL: &'static [Self] = &[Self::MINESWEEPER, Self::CHEESE_BREAD, Self::ADJACENT_COUNT];

    /// The name of the judge's format that this is, or was made from.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

/// What an input looks like.
impl Format {
    /// The framing of one file.
    #[inline(always)]
    pub(crate) fn framing(self) -> Framing {
        Framing {
            header: self.header,
            has_terminator: self.terminated && !self.is_one_field(),
            is_one_field: self.is_one_field(),
            is_concatenated: false,
        }
    }

    #[inline(always)]
    pub(crate) fn is_bare(self) -> bool {
        self.header == Header::None
    }

    #[inline(always)]
    pub(crate) fn is_one_field(self) -> bool {
        self.is_single || self.is_bare()
    }

    pub(crate) const fn cell(self, is_marked: bool) -> u8 {
        if is_marked { self.marked } else { self.empty }
    }

    #[inline(always)]
    pub(crate) const fn is_cell(self, byte: u8) -> bool {
        byte == self.marked || byte == self.empty
    }

    /// Whether the cells were named, and do not just come with a judge's format.
    pub(crate) fn has_own_cells(self) -> bool {
        let judge = self.judge();
        let differ_from_judges = [self.marked, self.empty] != [judge.marked, judge.empty];
        let named_without_format = self.untold.name && !self.untold.cells;
        differ_from_judges || named_without_format
    }

    /// The judge's format that this was made from.
    fn judge(self) -> Self {
        self.name.parse().unwrap_or(self)
    }
}

/// What an answer looks like.
impl Format {
    /// Whether answers open with `Field #n:` and have an empty line between them.
    pub(crate) fn has_titles(self) -> bool {
        self.titles && !self.is_one_field()
    }

    /// The highest count that an answer can show.
    pub(crate) fn highest_count(self) -> u8 {
        match self.neighbours {
            Neighbours::Four => 4,
            // Only a marked cell can count nine.
            Neighbours::Nine if self.marked_symbol().is_none() => 9,
            _ => 8,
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
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if let Some(&format) = Self::ALL.iter().find(|format| format.name == name) {
            return Ok(format);
        }
        let names: Vec<_> = Self::ALL.iter().map(|format| format.name).collect();
        let names = names.join(", ");
        Err(Error::options(format!(
            "no format is called {name:?}; there are {names}"
        )))
    }
}
