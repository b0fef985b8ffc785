//! Taking turns at something shared.
//!
//! A turn lasts 50 to 200 microseconds, so putting a thread to sleep and waking it would add much
//! to each. A waiting worker first keeps trying for a moment.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::{Duration, Instant};

/// Longer than a turn at a file, and far shorter than a wait for a slow pipe.
const PATIENCE: Duration = Duration::from_micros(300);

fn keep_trying<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    attempt().or_else(|| {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            for _ in 0..64 {
                if let Some(result) = attempt() {
                    return Some(result);
                }
                std::hint::spin_loop();
            }
            // Yielding lets the turn's holder run when there are more workers than cores.
            std::thread::yield_now();
        }
        None
    })
}

/// Takes the next turn, unless a worker has panicked in one.
pub fn take<T>(shared: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    let attempt = || match shared.try_lock() {
        Err(TryLockError::WouldBlock) => None,
        taken => Some(taken.ok()),
    };
    keep_trying(attempt).unwrap_or_else(|| shared.lock().ok())
}

/// Lets workers through one at a time, in the order of their tickets, which count from 0.
#[derive(Default)]
pub struct Queue {
    serving: AtomicU64,
    sleepers: Mutex<usize>,
    moved: Condvar,
}

impl Queue {
    /// Past every ticket, with room to go on counting.
    const CLOSED: u64 = 1 << 63;

    /// Waits for a ticket's turn. Returns false if the queue was closed.
    pub fn wait(&self, ticket: u64) -> bool {
        let verdict = || Some(self.serving.load(Ordering::Acquire)).filter(|&serving| serving >= ticket);
        let serving = keep_trying(verdict).or_else(|| {
            let mut sleepers = self.sleepers.lock().ok()?;
            *sleepers += 1;
            sleepers = self.moved.wait_while(sleepers, |_| verdict().is_none()).ok()?;
            *sleepers -= 1;
            verdict()
        });
        serving == Some(ticket)
    }

    pub fn serve_next(&self) {
        self.serving.fetch_add(1, Ordering::Release);
        self.wake();
    }

    pub fn close(&self) {
        self.serving.fetch_or(Self::CLOSED, Ordering::Release);
        self.wake();
    }

    fn wake(&self) {
        if *self.sleepers.lock().unwrap_or_else(PoisonError::into_inner) > 0 {
            self.moved.notify_all();
        }
    }
}
