//! Lets workers at something shared one at a time, in the order of their blocks.
//!
//! A turn lasts microseconds, so putting a thread to sleep and waking it would add much to each. A
//! waiting worker first keeps trying for a moment.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A worker spins for about as long as a turn lasts. On a busy machine it may hold the very core that
/// it waits for, so more is wasted. It never yields, which would lose that core for a whole time slice.
pub const PATIENCE: Duration = Duration::from_micros(5);

/// Setting this bit of `serving` puts it past every block's number, which ends every wait.
const CLOSED: u64 = 1 << 63;

/// Something shared, and whose turn it is.
pub struct Turns<T> {
    /// The worker whose turn it is locks this, and has to wait only for a [`peek`](Self::peek).
    shared: Mutex<T>,
    /// The number of the block whose turn it is.
    serving: AtomicU64,
    /// How many workers are asleep. With none, the system call that wakes them is saved.
    sleepers: Mutex<usize>,
    serving_changed: Condvar,
    patience: Duration,
}

impl<T> Turns<T> {
    /// The first turn is that of block 0.
    pub fn new(shared: T) -> Self {
        Self::with_patience(shared, PATIENCE)
    }

    /// A worker spins for this long before it sleeps.
    pub fn with_patience(shared: T, patience: Duration) -> Self {
        Self {
            patience,
            shared: Mutex::new(shared),
            serving: AtomicU64::new(0),
            sleepers: Mutex::new(0),
            serving_changed: Condvar::new(),
        }
    }

    /// Runs `work` in a block's turn. Returns nothing if the turns are closed before that comes.
    pub fn take<R>(&self, block: u64, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        let result = self.during(block, work)?;
        self.pass();
        Some(result)
    }

    /// Does what [`take`](Self::take) does, but the turn goes on until it is [passed](Self::pass).
    pub fn during<R>(&self, block: u64, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.wait(block)?;
        let mut shared = self.shared.lock().ok()?;
        Some(work(&mut shared))
    }

    /// Looks at what is shared, outside any turn.
    pub fn peek<R>(&self, look: impl FnOnce(&T) -> R) -> R {
        look(&self.shared.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Ends the present turn.
    pub fn pass(&self) {
        self.serving.fetch_add(1, Ordering::Release);
        self.wake_sleepers();
    }

    /// Waits until the blocks before this one have had their turns. Returns nothing if the turns
    /// are closed.
    pub fn wait(&self, block: u64) -> Option<()> {
        if self.is_early(block) {
            self.spin(block);
        }
        if self.is_early(block) {
            self.sleep(block);
        }
        if self.is_closed() { None } else { Some(()) }
    }

    /// Ends every wait, now and later. A turn that has begun is finished.
    pub fn close(&self) {
        self.serving.fetch_or(CLOSED, Ordering::Release);
        self.wake_sleepers();
    }

    /// Whether no more turns will come.
    pub fn is_closed(&self) -> bool {
        self.serving.load(Ordering::Relaxed) >= CLOSED
    }

    /// Gives back what was shared.
    pub fn into_inner(self) -> T {
        self.shared
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a block must still wait for its turn.
    pub fn is_early(&self, block: u64) -> bool {
        self.serving.load(Ordering::Acquire) < block
    }

    /// Keeps looking until the block's turn comes, or patience runs out.
    fn spin(&self, block: u64) {
        let start = Instant::now();
        while self.is_early(block) && start.elapsed() < self.patience {
            std::hint::spin_loop();
        }
    }

    fn sleep(&self, block: u64) {
        let mut sleepers = self.sleepers.lock().unwrap_or_else(PoisonError::into_inner);
        *sleepers += 1;
        while self.is_early(block) {
            let woken = self.serving_changed.wait(sleepers);
            sleepers = woken.unwrap_or_else(PoisonError::into_inner);
        }
        *sleepers -= 1;
    }

    /// A worker holds the lock from its last look at `serving` until it sleeps, so none can be missed.
    fn wake_sleepers(&self) {
        let sleepers = *self.sleepers.lock().unwrap_or_else(PoisonError::into_inner);
        if sleepers > 0 {
            self.serving_changed.notify_all();
        }
    }
}
