//! Turns text into batches of packed rows, and finds its first fault.
//!
//! Two readers alternate. The [`quick`] one packs ordinary lines and gives up at anything odd. The
//! [`careful`] one takes any spelling, and is the one that reports errors. So the quick reader never
//! has to explain itself, and neither the answer nor the first error depends on which of them read what.
//!
//! Start with [`reader`], which takes the blocks in order, and [`guess`], which lets every core use the
//! quick reader.

pub mod batch;
mod bookmark;
mod careful;
mod detect;
mod gaps;
mod guess;
mod hints;
pub mod lines;
pub mod packed;
mod quick;
pub mod reader;
