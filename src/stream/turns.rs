//! Lets workers at something shared one at a time, in the order of their blocks.
//!
//! A turn lasts microseconds, so putting a thread to sleep and waking it would add much to each. A
//! waiting worker first keeps trying for a moment.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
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

impl<T> Turns<T> {
    pub fn new(shared: T) -> Self {
        Self {
            shared: Mutex::new(shared),
            serving: AtomicU64::new(0),
            sleepers: Mutex::new(0),
            moved: Condvar::new(),
        }
    }

    /// Runs `work` in a block's turn. There is none once the turns are closed.
    pub fn take<R>(&self, block: u64, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.wait(block)?;
        let result = work(&mut *self.shared.lock().ok()?);
        self.serving.fetch_add(1, Ordering::Release);
        self.wake();
        Some(result)
    }

    /// Waits until the blocks before this one have had their turns.
    pub fn wait(&self, block: u64) -> Option<()> {
        let is_early = || self.serving.load(Ordering::Acquire) < block;
        let start = is_early().then(Instant::now);
        while is_early() && start.is_some_and(|start| start.elapsed() < PATIENCE) {
            (0..64)
                .take_while(|_| is_early())
                .for_each(|_| std::hint::spin_loop());
            if is_early() {
                // This lets the turn's holder run when there are more workers than cores.
                std::thread::yield_now();
            }
        }
        if is_early() {
            let mut sleepers = self.sleepers.lock().ok()?;
            *sleepers += 1;
            *self.moved.wait_while(sleepers, |_| is_early()).ok()? -= 1;
        }
        (!self.is_closed()).then_some(())
    }

    pub fn close(&self) {
        self.serving.fetch_or(CLOSED, Ordering::Release);
        self.wake();
    }

    pub fn is_closed(&self) -> bool {
        self.serving.load(Ordering::Relaxed) >= CLOSED
    }

    pub fn into_inner(self) -> T {
        self.shared
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(&self) {
        if *self.sleepers.lock().unwrap_or_else(PoisonError::into_inner) > 0 {
            self.moved.notify_all();
        }
    }
}
