//! Blocks, their order, and threads. What is in a block is no concern here.

pub mod block;
mod input;
pub mod pipeline;
mod ranges;
mod turns;
mod workers;

pub use input::{Input, decoded};
