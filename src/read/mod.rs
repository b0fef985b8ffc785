//! Turns text into batches of packed rows, and finds its first fault.
//!
//! Once the [`opening`] has told the format, two readers alternate. The [`quick`] one packs ordinary
//! lines and gives up at anything odd. The [`careful`] one takes any spelling, and is the one that finds
//! faults. So the quick reader never has to explain itself, and neither the answer nor the first fault
//! depends on which of them read what.
//!
//! Start with [`reader`], which takes the blocks in order, and [`guess`], which lets every core use the
//! quick reader.

pub mod batch;
mod bookmark;
mod careful;
mod gaps;
mod guess;
mod opening;
pub mod packed;
mod quick;
pub mod reader;
mod stretch;
pub mod trail;
mod vote;
