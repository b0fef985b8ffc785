//! Lets workers at something shared one at a time, in the order of their blocks.
//!
//! A turn lasts microseconds, so putting a thread to sleep and waking it would add much to each. A
//! waiting worker first keeps trying for a moment.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Longer than a turn at a file, and far shorter than a wait for a slow pipe.
const PATIENCE: Duration = Duration::from_micros(300);

/// Past every block's number, with room to go on counting.
const CLOSED: u64 = 1 << 63;

pub struct Turns<T> {
    shared: Mutex<T>,
    serving: AtomicU64,
    sleepers: Mutex<usize>,
    moved: Condvar,
}

/// When this is dropped, the next block's turn begins.
pub struct Turn<'a, T> {
    shared: MutexGuard<'a, T>,
    // Fields are dropped in order, so the lock is free by the time this passes the turn on.
    _next: Next<'a, T>,
}

struct Next<'a, T>(&'a Turns<T>);

impl<T> Turns<T> {
    pub fn new(shared: T) -> Self {
        Self { shared: Mutex::new(shared), serving: AtomicU64::new(0), sleepers: Mutex::new(0), moved: Condvar::new() }
    }

    /// Waits for a block's turn. There is none once the turns are closed, or a worker has panicked in one.
    pub fn wait(&self, block: u64) -> Option<Turn<'_, T>> {
        let is_early = || self.serving.load(Ordering::Acquire) < block;
        if is_early() && !keep_trying(is_early) {
            let mut sleepers = self.sleepers.lock().ok()?;
            *sleepers += 1;
            *self.moved.wait_while(sleepers, |_| is_early()).ok()? -= 1;
        }
        let is_open = self.serving.load(Ordering::Acquire) == block;
        Some(Turn { shared: is_open.then(|| self.shared.lock().ok())??, _next: Next(self) })
    }

    pub fn close(&self) {
        self.serving.fetch_or(CLOSED, Ordering::Release);
        self.wake();
    }

    pub fn is_closed(&self) -> bool {
        self.serving.load(Ordering::Relaxed) >= CLOSED
    }

    pub fn into_inner(self) -> T {
        self.shared.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(&self) {
        if *self.sleepers.lock().unwrap_or_else(PoisonError::into_inner) > 0 {
            self.moved.notify_all();
        }
    }
}

/// Returns whether the wait ended within [`PATIENCE`].
fn keep_trying(is_early: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        for _ in 0..64 {
            if !is_early() {
                return true;
            }
            std::hint::spin_loop();
        }
        // Yielding lets the turn's holder run when there are more workers than cores.
        std::thread::yield_now();
    }
    false
}

impl<T> Drop for Next<'_, T> {
    fn drop(&mut self) {
        self.0.serving.fetch_add(1, Ordering::Release);
        self.0.wake();
    }
}

impl<T> Deref for Turn<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.shared
    }
}

impl<T> DerefMut for Turn<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.shared
    }
}
