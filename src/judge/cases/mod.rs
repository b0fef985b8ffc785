//! Makes up fields, for `gen`, `stress` and the self-test.
//!
//! A `case` is the recipe for a `field`, whose cells are drawn from `random`. `edge_cases` lists the
//! recipes that break solutions, `deal` shares them among the files of a set, and `generate` writes
//! them as tests. `spelling` writes fields that are held in memory, in a way that `habits` may draw,
//! and `shrink` makes failing ones smaller.

pub mod case;
mod deal;
pub mod edge_cases;
pub mod field;
pub mod generate;
mod habits;
pub mod random;
pub mod shrink;
pub mod spelling;
