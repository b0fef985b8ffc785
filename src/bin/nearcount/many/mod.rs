//! One command over many files: sharing them among the cores, and counting how they fared.

mod relay;
mod schedule;
mod tally;

pub use schedule::{Job, Schedule};
pub use tally::Tally;
