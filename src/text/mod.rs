//! All that knows about text: formats, reading them, and printing answers.
//!
//! Two readers take turns. The [`quick`] one packs regular lines and gives up at anything odd. The
//! [`careful`] one takes any spelling, and is the one that reports errors. So the quick reader never
//! has to explain itself, and neither the answer nor the first error depends on which of them read what.
//!
//! Start with [`reader`], which puts them together, and [`guess`], which lets every core use the quick one.

pub mod batch;
pub mod block;
mod careful;
pub mod format;
mod guess;
mod header;
mod layout;
mod pack;
mod print;
mod progress;
mod quick;
pub mod reader;
pub mod rules;
mod spaced;
pub mod spell;
mod teller;
mod title;
mod token;
