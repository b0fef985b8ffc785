//! The rest of a problem setter's job: making tests, validating them, and judging solutions.
//!
//! ```
//! use nearcount::judge::{Checker, Generator, Verdict, validate};
//! use nearcount::{Format, Solver};
//!
//! let (mut input, mut output) = (Vec::new(), Vec::new());
//! Generator::new(Format::MINESWEEPER, 7).fields(3).write(&mut input)?;
//! validate(&input[..], Format::MINESWEEPER)?;
//! Solver::new().solve(&input[..], &mut output)?;
//! assert_eq!(Checker::new().check(&input[..], &output[..])?.verdict, Verdict::Accepted);
//! # Ok::<(), nearcount::Error>(())
//! ```

pub(crate) mod cases;
pub(crate) mod check;
mod lookahead;
mod respell;
mod same_format;
pub(crate) mod selftest;
pub(crate) mod split;
mod stats;
pub(crate) mod stress;
mod tidy;
mod validate;

pub use cases::generate::Generator;
pub use check::{CheckReport, Checker, Difference, Verdict};
pub use selftest::{Mismatch, SelfTest, SelfTestReport};
pub use stats::{Spread, Stats};
pub use stress::{Counterexample, Failure, Run, Stress};
pub use tidy::{Joiner, Tidy};
pub use validate::{Validator, validate};
