//! The command's dealings with the system: files and folders, signals, and child programs.

pub mod cpu;
pub mod files;
pub mod folders;
pub mod input;
pub mod interrupt;
pub mod line_ends;
pub mod matching;
pub mod output;
pub mod program;
pub mod progress;
pub mod protected;
pub mod scratch;
pub mod steps;
pub mod test_file;
