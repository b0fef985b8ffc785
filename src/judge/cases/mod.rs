//! Makes up fields, for `gen`, `stress` and the self-test.
//!
//! A `case` is the recipe for a `field`, whose cells are drawn from `random`. `edge_cases` lists the
//! recipes that break solutions. `generate` writes them as tests, and `shrink` makes a failing
//! field smaller.

pub mod case;
mod deal;
mod draws;
pub mod edge_cases;
pub mod field;
pub mod generate;
pub mod random;
pub mod shrink;
pub mod spelling;
