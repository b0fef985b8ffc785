//! Counts the marked neighbours of every cell in a grid, with bit-sliced adders on SIMD registers.
//!
//! A [`Solver`] streams text in the formats of three online judges:
//!
//! ```
//! let mut answer = Vec::new();
//! nearcount::Solver::new().solve("2 3\n*..\n..*\n0 0\n".as_bytes(), &mut answer)?;
//! assert_eq!(answer, b"Field #1:\n*21\n12*\n");
//! # Ok::<(), nearcount::Error>(())
//! ```
//!
//! A [`Grid`] is for a board that is not text:
//!
//! ```
//! use nearcount::{Grid, Neighbours};
//!
//! let diagonal = Grid::from_fn(3, 3, |row, column| row == column)?;
//! assert_eq!(diagonal.counts(Neighbours::Eight), [1, 2, 1, 2, 2, 2, 1, 2, 1]);
//! # Ok::<(), nearcount::Error>(())
//! ```
//!
//! The [`judge`] module makes, validates and checks tests.
//!
//! The default `cli` feature builds the `nearcount` command. A library user can turn it off with
//! `default-features = false`.

// `internals` exports items that are not for users, and need no docs.
#![cfg_attr(not(feature = "unstable-internals"), warn(missing_docs))]

#[doc(hidden)]
pub mod command;
mod error;
mod format;
mod framing;
mod grid;
pub mod judge;
mod kernel;
mod pack;
mod print;
mod read;
mod reference;
mod solver;
mod stream;
mod threads;

pub use error::{Error, ErrorKind, Position, Remedy, Stream};
pub use format::{Format, Marked};
pub use framing::Header;
pub use grid::{Edge, Grid};
pub use kernel::{Kernel, Neighbours};
pub use solver::{Solver, Summary};
pub use stream::Input;

#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals;

// Runs the README's examples as doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
