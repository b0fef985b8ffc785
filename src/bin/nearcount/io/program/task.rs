//! Work on a thread of its own, which may never end, and a way to wait for it.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

/// A wait is made of naps of this length. A result ends a nap at once.
const NAP: Duration = Duration::from_millis(50);

/// A nap that takes longer than this shows that the command was stopped, as by Ctrl-Z.
const LONGEST_NAP: Duration = Duration::from_millis(100);

/// Dropping this leaves the thread to run on.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = channel();
        thread::Builder::new().spawn(move || {
            let _ = sender.send(work());
        })?;
        Ok(Self(receiver))
    }

    /// Returns the work's result, if it comes in time.
    pub fn wait(self, timeout: Duration) -> Option<T> {
        receive(&self.0, timeout)
    }
}

/// Waits for a message. Time that the command spends stopped does not count towards `timeout`.
pub fn receive<T>(receiver: &Receiver<T>, timeout: Duration) -> Option<T> {
    let mut left = timeout;
    while !left.is_zero() {
        let start = Instant::now();
        match receiver.recv_timeout(NAP.min(left)) {
            Ok(message) => return Some(message),
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => {}
        }
        let nap = start.elapsed().min(LONGEST_NAP);
        left = left.saturating_sub(nap);
    }
    None
}
