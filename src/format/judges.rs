//! What each judge's statement decides.

use super::Marked;
use crate::kernel::Neighbours;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Judge {
    pub name: &'static str,
    /// The marked cell, and the empty one.
    pub cells: [u8; 2],
    /// The blank between two cells in the clean layout.
    pub spacer: Option<u8>,
    pub neighbours: Neighbours,
    pub marked_prints: Marked,
    pub has_titles: bool,
    /// Whether `0 0` ends an input.
    pub has_terminator: bool,
    /// The most rows, and the most columns, in a field.
    pub longest_side: u64,
    /// Whether a test of this judge may have several fields. `solve` takes several all the same.
    pub gives_many_fields: bool,
}

pub const MINESWEEPER: Judge = Judge {
    name: "minesweeper",
    cells: *b"*.",
    spacer: None,
    neighbours: Neighbours::Eight,
    marked_prints: Marked::Itself,
    has_titles: true,
    has_terminator: true,
    longest_side: 100,
    gives_many_fields: true,
};

pub const CHEESE_BREAD: Judge = Judge {
    name: "cheese-bread",
    cells: *b"10",
    spacer: Some(b' '),
    neighbours: Neighbours::Four,
    marked_prints: Marked::Character('9'),
    has_titles: false,
    has_terminator: false,
    longest_side: 100,
    gives_many_fields: true,
};

pub const ADJACENT_COUNT: Judge = Judge {
    name: "adjacent-count",
    cells: *b"#.",
    spacer: None,
    neighbours: Neighbours::Nine,
    marked_prints: Marked::Count,
    has_titles: false,
    has_terminator: false,
    longest_side: 30,
    gives_many_fields: false,
};
