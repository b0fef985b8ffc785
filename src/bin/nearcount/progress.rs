//! A progress bar for runs that turn out to be long.

use std::io::{self, IsTerminal, Read};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::input::Input;

const QUIET_TIME: Duration = Duration::from_secs(1);

/// Counts the bytes read. The bar is cleared when this is dropped.
pub struct Progress<'a> {
    input: &'a mut Input,
    bytes: u64,
    /// When to show the bar, if ever.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl<'a> Progress<'a> {
    /// `started` is when the whole run began. A bar would garble a terminal that has other uses.
    pub fn new(input: &'a mut Input, started: Instant, answers_go_to_terminal: bool) -> Self {
        let is_wanted = !answers_go_to_terminal && !input.is_terminal() && io::stderr().is_terminal();
        Self { input, bytes: 0, due: is_wanted.then(|| started + QUIET_TIME), bar: None }
    }
}

impl Read for Progress<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            self.bar.get_or_insert_with(|| bar(self.input, self.bytes)).set_position(self.bytes);
        }
        self.input.read(buffer).inspect(|&len| self.bytes += len as u64)
    }
}

fn bar(input: &Input, bytes: u64) -> ProgressBar {
    let (bar, template) = match input.len {
        Some(len) => (ProgressBar::new(len), "{msg} {wide_bar} {bytes} of {total_bytes}, {bytes_per_sec}, {eta} left"),
        None => (ProgressBar::no_length(), "{msg} {bytes}, {bytes_per_sec}"),
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = bar.with_style(style).with_message(input.name.clone()).with_finish(ProgressFinish::AndClear);
    // The rate counts only what is read from now on.
    bar.set_position(bytes);
    bar.reset_eta();
    bar
}
