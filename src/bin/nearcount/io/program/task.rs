//! Work on a thread of its own, which may never end, and a way to wait for it.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::io::interrupt;

/// A wait is made of naps of this length. A result ends a nap at once.
const NAP: Duration = Duration::from_millis(50);

/// A nap that takes longer than this shows that the command was stopped, as by Ctrl-Z.
const LONGEST_NAP: Duration = Duration::from_millis(100);

/// The way to hand work to one thread.
type Worker = Sender<Box<dyn FnOnce() + Send>>;

/// Threads are used again, since starting three for each run slows a folder of small tests.
static IDLE: Mutex<Vec<Worker>> = Mutex::new(Vec::new());

pub fn start<T: Send + 'static>(
    results: Sender<T>,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<()> {
    let worker = idle_or_new_worker()?;
    let itself = worker.clone();
    let _ = worker.send(Box::new(move || {
        let result = work();
        if let Ok(mut idle) = IDLE.lock() {
            idle.push(itself);
        }
        let _ = results.send(result);
    }));
    Ok(())
}

fn idle_or_new_worker() -> io::Result<Worker> {
    if let Some(worker) = IDLE.lock().ok().and_then(|mut idle| idle.pop()) {
        return Ok(worker);
    }
    let (worker, tasks): (Worker, _) = channel();
    thread::Builder::new().spawn(move || tasks.iter().for_each(|task| task()))?;
    Ok(worker)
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
