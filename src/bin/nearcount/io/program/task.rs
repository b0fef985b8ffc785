//! Work on a thread of its own, which may never end, and a way to wait for it.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::io::interrupt;

/// A wait is made of naps of this length. A result ends a nap at once.
const NAP: Duration = Duration::from_millis(50);

/// A nap that takes longer than this shows that the command was stopped, as by Ctrl-Z.
const LONGEST_NAP: Duration = Duration::from_millis(100);

pub fn start<T: Send + 'static>(
    results: Sender<T>,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<()> {
    thread::Builder::new().spawn(move || _ = results.send(work()))?;
    Ok(())
}

/// Returns a result, if one comes in time. Time that the command spends stopped does not count.
///
/// It fails if the command has deferred interrupts, and one has come.
pub fn wait<T>(results: &Receiver<T>, timeout: Duration) -> io::Result<Option<T>> {
    let mut left = timeout;
    while !left.is_zero() {
        if interrupt::has_come() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let start = Instant::now();
        match results.recv_timeout(NAP.min(left)) {
            Ok(result) => return Ok(Some(result)),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
        let nap = start.elapsed().min(LONGEST_NAP);
        left = left.saturating_sub(nap);
    }
    Ok(None)
}
