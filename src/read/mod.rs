//! Turns text into batches of packed rows, and finds its first fault.
//!
//! Two readers take turns. The [`quick`] one packs regular lines and gives up at anything odd. The
//! [`careful`] one takes any spelling, and is the one that reports errors. So the quick reader never
//! has to explain itself, and neither the answer nor the first error depends on which of them read what.
//!
//! Start with [`reader`], which puts them together, and [`guess`], which lets every core use the quick one.

pub mod batch;
mod bookmark;
mod careful;
mod detect;
pub mod guess;
pub mod quick;
pub mod reader;
mod token;
