//! Lines of results on standard output, and messages on standard error. A progress bar makes way
//! for both.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;

use indicatif::{ProgressBar, WeakProgressBar};

use super::text::failed;

/// The bar that was shown last. It may be gone by now.
static BAR: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// From now on, and for as long as this bar lives, lines are written above it.
pub fn keep_clear_of(bar: &ProgressBar) {
    if let Ok(mut last) = BAR.lock() {
        *last = Some(bar.downgrade());
    }
}

fn living_bar() -> Option<ProgressBar> {
    BAR.lock().ok()?.as_ref()?.upgrade()
}

fn above_bar(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    match living_bar() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Writes a line to standard error. If that fails, there is no one left to tell.
pub fn tell(line: impl Display) {
    let line = format!("{line}\n");
    let _ = above_bar(|| io::stderr().write_all(line.as_bytes()));
}

/// Standard output, for whole lines of a report. A closed pipe is no error here, so that the exit
/// status is what it would have been.
pub struct Lines;

impl Write for Lines {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        match above_bar(|| io::stdout().write_all(lines)) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(failed("write", "<stdout>")(error))
            }
            _ => Ok(lines.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Unlike `writeln!`, this hands over the line in one piece, so that no bar is drawn inside it.
pub fn write_line(results: &mut dyn Write, line: impl Display) -> io::Result<()> {
    results.write_all(format!("{line}\n").as_bytes())
}

/// Writes a line of results.
pub fn print(line: impl Display) -> io::Result<()> {
    write_line(&mut Lines, line)
}
