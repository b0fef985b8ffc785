//! Blocks, their order, and threads. What is in a block is no concern here.

pub mod pipeline;
mod source;
mod turns;
mod workers;

pub use source::{Input, decoded};
