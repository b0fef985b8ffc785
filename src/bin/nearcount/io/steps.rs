//! The progress bar of a race. It is drawn only on a terminal, and never while a run is being timed.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1000;

/// Dropping this clears the bar.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg:18} {wide_bar} {percent:>3}%")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(STEPS)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        Self(bar)
    }

    pub fn say(&self, activity: &str, workload: &str) {
        self.0.set_message(format!("{activity} {workload}"));
    }

    /// Shows how much of the race is done, from 0 to 1.
    pub fn set(&self, share: f64) {
        self.0.set_position((share * STEPS as f64) as u64);
    }
}
