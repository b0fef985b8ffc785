//! One module for each subcommand: its arguments, and a `run` function.

pub mod bench;
pub mod check;
pub mod generate;
pub mod race;
pub mod selftest;
pub mod solve;
pub mod split;
pub mod stats;
pub mod stress;
pub mod tidy;
pub mod validate;
