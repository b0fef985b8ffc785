//! Cuts an input into blocks, and carries them through the reader on several threads.
//!
//! Start with `pipeline`. It takes the blocks from a `source`, keeps them in order with `turns`,
//! and gets its threads from `workers`.

pub mod block;
mod file;
mod input;
pub mod pipeline;
mod source;
mod turns;
mod workers;

pub use input::Input;
pub use source::decoded;
