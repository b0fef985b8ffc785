//! Goes on past damage.

pub mod list;
mod recover;
