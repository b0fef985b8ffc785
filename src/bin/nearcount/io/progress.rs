//! A progress bar for runs that turn out to be long.

use std::fmt::{self, Display};
use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{
    HumanBytes, ProgressBar, ProgressFinish, ProgressState, ProgressStyle, WeakProgressBar,
};

use crate::io::input::Input;
use crate::report::print;

/// One second after the run's first input is opened.
static DUE: LazyLock<Instant> = LazyLock::new(|| Instant::now() + Duration::from_secs(1));

/// The bar that was shown last.
static SHOWN: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// Writes a line of results while a bar may be showing.
pub fn print_above_bar(line: impl Display) -> io::Result<()> {
    match SHOWN
        .lock()
        .ok()
        .and_then(|shown| shown.as_ref()?.upgrade())
    {
        Some(bar) => bar.suspend(|| print(line)),
        None => print(line),
    }
}

/// Runs `read` on the input, and clears the bar before it returns. A bar would garble a terminal that has other uses.
pub fn with_progress<T>(
    input: &Input,
    writes_to_terminal: bool,
    read: impl FnOnce(nearcount::Input<'_>) -> T,
) -> T {
    read(input.source(&reporter(input, writes_to_terminal)))
}

/// Shows the bytes that it is told. The bar is cleared when this is dropped.
pub fn reporter(input: &Input, writes_to_terminal: bool) -> impl Fn(u64) + Sync {
    let is_wanted = !writes_to_terminal && !input.is_terminal() && io::stderr().is_terminal();
    let (due, start, shown) = (is_wanted.then(|| *DUE), Instant::now(), OnceLock::new());
    move |bytes| {
        if due.is_some_and(|due| Instant::now() >= due) {
            shown
                .get_or_init(|| bar(input, bytes, start))
                .set_position(bytes);
        }
    }
}

fn bar(input: &Input, bytes: u64, start: Instant) -> ProgressBar {
    let (bar, template) = match input.len {
        Some(len) => (
            ProgressBar::new(len),
            "{msg} {wide_bar} {bytes} of {total_bytes}, {rate}/s, {eta} left",
        ),
        None => (ProgressBar::no_length(), "{msg} {bytes}, {rate}/s"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    // The bar's own rate would take all that was read before it showed for an instant's work.
    let style = style.with_key(
        "rate",
        move |state: &ProgressState, text: &mut dyn fmt::Write| {
            let _ = write!(
                text,
                "{}",
                HumanBytes((state.pos() as f64 / start.elapsed().as_secs_f64()) as u64)
            );
        },
    );
    let bar = bar
        .with_style(style)
        .with_message(input.name.clone())
        .with_finish(ProgressFinish::AndClear);
    // The time left goes only by what is read from now on.
    bar.set_position(bytes);
    bar.reset_eta();
    if let Ok(mut shown) = SHOWN.lock() {
        *shown = Some(bar.downgrade());
    }
    bar
}
