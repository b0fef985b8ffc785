//! Presents the standings of a race: as a report for a person, as JSON, or as a chart.

mod chart;
mod json;
mod report;
mod words;

pub use chart::chart;
pub use json::json;
pub use report::{faults, report};
