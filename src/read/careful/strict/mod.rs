//! The strict reading of `validate`: the parser reads as it does for `solve`, while these rules look on.
//!
//! So whatever `solve` can read is numbered as `solve` numbers it, however many faults it has.

mod clean;
mod inspect;
mod limits;
mod unexpected;

pub use inspect::Inspector;
