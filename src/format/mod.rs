//! A format is data: which characters are cells, which cells count, and what is printed.
//!
//! It is made of two things: what one of the `judges` decides, and the caller's `overrides`.

pub mod header;
mod judges;
pub mod layout;
pub mod overrides;
pub mod rules;
pub mod spell;
pub mod token;

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::framing::{Framing, Header};
use crate::kernel::Neighbours;
use judges::Judge;
use layout::Layout;
use overrides::Overrides;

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
/// The judges' formats are constants, and the `with` methods change one part of one, in any order.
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
    /// There is none until one is named, or the input has told it.
    judge: Option<&'static Judge>,
    overrides: Overrides,

    // The rest follows from those two. `new` works it out once, since the inner loops read it.
    pub(crate) marked: u8,
    pub(crate) empty: u8,
    /// The blank between two cells in the clean layout.
    pub(crate) spacer: Option<u8>,
    pub(crate) neighbours: Neighbours,
    /// What a count of 0 prints.
    pub(crate) zero: u8,
    /// Whether an answer has a space between its cells.
    pub(crate) is_spaced: bool,
    framing: Framing,
}

impl Format {
    /// UVa 10189: `*` and `.`, eight neighbours, titles, and `0 0` at the end.
    pub const MINESWEEPER: Self = Self::new(Some(&judges::MINESWEEPER), Overrides::NONE);

    /// beecrowd 2552: `1` and `0` with spaces between, four neighbours, and `9` for a marked cell.
    pub const CHEESE_BREAD: Self = Self::new(Some(&judges::CHEESE_BREAD), Overrides::NONE);

    /// AtCoder past202010_c: `#` and `.`, and every cell counts itself and the eight around it.
    pub const ADJACENT_COUNT: Self = Self::new(Some(&judges::ADJACENT_COUNT), Overrides::NONE);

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
    pub const AUTO: Self = Self::new(None, Overrides::NONE);

    /// The judges' formats.
    pub const ALL: &'static [Self] = &[Self::MINESWEEPER, Self::CHEESE_BREAD, Self::ADJACENT_COUNT];

    /// The name of the judge's format that this is, or was made from.
    pub const fn name(self) -> &'static str {
        self.judge().name
    }

    /// The most rows, and the most columns, that the judge allows in a field.
    pub fn longest_side(self) -> u64 {
        self.judge().longest_side
    }

    /// Whether a solution must expect more than one field in an input.
    pub fn allows_many_fields(self) -> bool {
        self.judge().gives_many_fields && !self.is_one_field()
    }

    const fn new(judge: Option<&'static Judge>, overrides: Overrides) -> Self {
        let usual = or(judge, &judges::MINESWEEPER);
        let [marked, empty] = or(overrides.cells, usual.cells);
        let space_is_cell = marked == b' ' || empty == b' ';
        let header = or(overrides.header, Header::RowsColumns);
        let is_one_field = overrides.single_field || matches!(header, Header::None);
        Self {
            judge,
            overrides,
            marked,
            empty,
            spacer: if space_is_cell { None } else { usual.spacer },
            neighbours: or(overrides.neighbours, usual.neighbours),
            zero: or(overrides.zero, b'0'),
            is_spaced: overrides.spaced_answers,
            framing: Framing {
                header,
                has_terminator: usual.has_terminator && !is_one_field,
                is_one_field,
                is_concatenated: false,
            },
        }
    }

    /// Minesweeper's judge stands in while there is none.
    const fn judge(self) -> &'static Judge {
        or(self.judge, &judges::MINESWEEPER)
    }
}

/// `Option::unwrap_or`, for constants.
const fn or<T: Copy>(given: Option<T>, usual: T) -> T {
    match given {
        Some(given) => given,
        None => usual,
    }
}

/// What is left for the input to tell.
impl Format {
    /// Whether a judge's format was named, or has been told.
    pub(crate) fn has_judge(self) -> bool {
        self.judge.is_some()
    }

    /// Whether the cells were named, and do not just come with a judge's format.
    pub(crate) fn has_own_cells(self) -> bool {
        self.overrides.cells.is_some()
    }

    /// An input tells its format by its cells, so it can tell nothing once they are known.
    pub(crate) fn is_untold(self) -> bool {
        !self.has_judge() && !self.has_own_cells()
    }

    /// Whether an input that opens with a row may be taken for a bare grid.
    pub(crate) fn may_be_bare(self) -> bool {
        self.is_untold() && self.overrides.header.is_none()
    }

    /// The judges' formats that have this cell. A cell that only one of them has tells the format.
    pub(crate) fn all_with_cell(byte: u8) -> impl Iterator<Item = Self> {
        let formats = Self::ALL.iter().copied();
        formats.filter(move |format| format.is_cell(byte))
    }

    /// Takes the judge of the format that the input has told, and keeps every override.
    pub(crate) fn told(self, told: Self) -> Self {
        if self.is_untold() {
            Self::new(told.judge, self.overrides)
        } else {
            self
        }
    }
}

/// What an input looks like.
impl Format {
    /// The framing of one file.
    #[inline(always)]
    pub(crate) fn framing(self) -> Framing {
        self.framing
    }

    #[inline(always)]
    pub(crate) fn is_bare(self) -> bool {
        self.framing.is_bare()
    }

    /// Whether an input can be only one field: a single one was asked for, or it is a bare grid.
    #[inline(always)]
    pub(crate) fn is_one_field(self) -> bool {
        self.framing.is_one_field
    }

    pub(crate) const fn cell(self, is_marked: bool) -> u8 {
        if is_marked { self.marked } else { self.empty }
    }

    #[inline(always)]
    pub(crate) const fn is_cell(self, byte: u8) -> bool {
        byte == self.marked || byte == self.empty
    }

    pub(crate) fn has_digit_cell(self) -> bool {
        Layout::clean(self).has_digit_cell()
    }
}

/// What an answer looks like.
impl Format {
    /// Whether answers open with `Field #n:` and have an empty line between them.
    pub(crate) fn has_titles(self) -> bool {
        self.judge().has_titles && !self.overrides.no_titles && !self.is_one_field()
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
        match or(self.overrides.marked_prints, self.judge().marked_prints) {
            Marked::Itself => Some(self.marked),
            Marked::Count => None,
            Marked::Character(character) => Some(character as u8),
        }
    }
}

/// Shows the [`name`](Format::name), or `auto` while an input is yet to tell it.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_untold() {
            f.pad("auto")
        } else {
            f.pad(self.name())
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if let Some(&format) = Self::ALL.iter().find(|format| format.name() == name) {
            return Ok(format);
        }
        let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
        let names = names.join(", ");
        Err(Error::options(format!(
            "no format is called {name:?}; there are {names}"
        )))
    }
}
