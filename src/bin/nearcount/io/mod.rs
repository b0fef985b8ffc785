//! Inputs, outputs, the guards on files, and child programs.

pub mod cpu;
pub mod files;
pub mod folders;
pub mod input;
pub mod interrupt;
pub mod output;
pub mod program;
pub mod progress;
pub mod protected;
