//! The words that options take for their values. The options read them, and hints and bug reports
//! print them.

use nearcount::{Header, Neighbours};

pub type Words<T> = [(&'static str, T)];

pub const HEADERS: &Words<Header> = &[
    ("rows-columns", Header::RowsColumns),
    ("columns-rows", Header::ColumnsRows),
    ("none", Header::None),
];

pub const NEIGHBOURS: &Words<Neighbours> = &[
    ("4", Neighbours::Four),
    ("8", Neighbours::Eight),
    ("9", Neighbours::Nine),
];

pub fn word_for<T: PartialEq>(value: T, table: &Words<T>) -> &'static str {
    let found = table.iter().find(|(_, listed)| *listed == value);
    found.map_or("", |&(word, _)| word)
}
