//! One progress bar for a whole run, which appears only if the run turns out to be long.

use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::io::folders::Listed;
use crate::io::input::{InputFile, input_name};
use crate::report::{console, grouped};

/// A shorter run shows no bar.
const DELAY: Duration = Duration::from_secs(1);

/// The bar is cleared when this is dropped.
pub struct Progress {
    label: String,
    /// A pipe has no length, and then the bar shows no share.
    total_bytes: Option<u64>,
    /// The bytes of the files that have been left behind.
    finished_bytes: AtomicU64,
    is_wanted: AtomicBool,
    start: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn of_files(files: &[Listed]) -> Self {
        let label = match files {
            [file] => input_name(&file.path),
            _ => format!("{} files", grouped(files.len() as u64)),
        };
        let mut lens = files.iter().map(|file| file.len);
        let total_bytes = lens.try_fold(0, |sum: u64, len| sum.checked_add(len?));
        Self {
            label,
            total_bytes,
            finished_bytes: AtomicU64::new(0),
            is_wanted: AtomicBool::new(io::stderr().is_terminal()),
            start: Instant::now(),
            bar: OnceLock::new(),
        }
    }

    /// A bar would garble answers that go to the terminal.
    pub fn hide(&self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }

    /// Runs `read` on one of the run's files, and moves the bar as it goes. Several threads may do
    /// so at once.
    pub fn read<T>(&self, input: &InputFile, read: impl FnOnce(nearcount::Input<'_>) -> T) -> T {
        if input.is_terminal() {
            // A bar would garble what a person types.
            if let Some(bar) = self.bar.get() {
                bar.finish_and_clear();
            }
            return read(input.source(&|_| {}));
        }
        let bytes_read = AtomicU64::new(0);
        let result = read(input.source(&|bytes| {
            bytes_read.store(bytes, Ordering::Relaxed);
            self.show(bytes);
        }));
        // A faulty file is not read to its end, but all of it is behind us.
        let len = input.len.unwrap_or(bytes_read.into_inner());
        self.finished_bytes.fetch_add(len, Ordering::Relaxed);
        result
    }

    pub fn show(&self, bytes_of_this_file: u64) {
        if !self.is_wanted.load(Ordering::Relaxed) || self.start.elapsed() < DELAY {
            return;
        }
        let finished_bytes = self.finished_bytes.load(Ordering::Relaxed);
        let bytes = finished_bytes.saturating_add(bytes_of_this_file);
        let bar = self.bar.get_or_init(|| self.new_bar(bytes));
        bar.set_position(bytes);
    }

    fn new_bar(&self, bytes: u64) -> ProgressBar {
        let bar = match self.total_bytes {
            Some(total) => ProgressBar::new(total),
            None => ProgressBar::no_length(),
        };
        let bar = bar
            .with_style(self.style())
            .with_message(self.label.clone())
            .with_finish(ProgressFinish::AndClear);
        // The time left goes only by what is read from now on.
        bar.set_position(bytes);
        bar.reset_eta();
        console::keep_clear_of(&bar);
        bar
    }

    fn style(&self) -> ProgressStyle {
        let template = match self.total_bytes {
            Some(_) => "{msg} {wide_bar} {bytes} of {total_bytes}, {rate}/s, {eta} left",
            None => "{msg} {bytes}, {rate}/s",
        };
        // The bar's own rate would take all that was read before it showed for an instant's work.
        let start = self.start;
        let write_rate = move |state: &ProgressState, text: &mut dyn fmt::Write| {
            let rate = state.pos() as f64 / start.elapsed().as_secs_f64();
            let _ = write!(text, "{}", HumanBytes(rate as u64));
        };
        ProgressStyle::with_template(template)
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .with_key("rate", write_rate)
    }
}
