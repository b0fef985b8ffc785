//! The progress bar of a command that runs programs. It is drawn only on a terminal, and only
//! between runs, so it takes no time from one.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::report::console;

const STEPS: u64 = 1000;

/// A shorter command shows no bar.
const DELAY: Duration = Duration::from_secs(1);

/// Dropping this clears the bar.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg:24} {wide_bar} {percent:>3}%")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(STEPS).with_style(style);
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    /// Shows what is being done, and how much of it is done, from 0 to 1.
    pub fn show(&self, activity: &str, share: f64) {
        if self.0.elapsed() < DELAY {
            return;
        }
        console::keep_clear_of(&self.0);
        self.0.set_position((share * STEPS as f64) as u64);
        self.0.set_message(activity.to_owned());
    }
}
