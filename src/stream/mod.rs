//! Cuts an input into blocks, and carries them through the reader on several threads.
//!
//! Start with `pipeline`. It takes the blocks from a `source`, and keeps them in order with `turns`.
//! `pace` says how large they are, and when a thread is worth starting.

pub mod block;
mod decode;
mod file;
mod input;
pub mod pace;
pub mod pipeline;
mod source;
pub mod turns;

pub use decode::decoded;
pub use input::Input;
