//! How large an input's blocks are, and how many helpers it can repay.

use std::time::{Duration, Instant};

/// Smaller blocks spend more on system calls and turns. Larger ones fall out of the L2 cache.
pub const BLOCK_SIZE: usize = 512 << 10;

/// A block must hold any one character that is decoded from UTF-16.
pub const LEAST_BLOCK_SIZE: usize = 4;

/// Below this, a system call costs more than the pages that a smaller buffer would save.
const LEAST_FITTED_SIZE: usize = 16 << 10;

/// A helper must be started, touch fresh buffers, and be joined. With less text than this to
/// share, that often costs more than it saves.
pub const BYTES_FOR_A_THREAD: u64 = 16 << 20;

#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// The input pays only for what it uses, and no block is larger than this.
    Fitted(usize),
    /// Blocks have this size, and two of them get a helper. So a test's small input has many
    /// seams, and runs on several threads.
    Fixed(usize),
}

impl Pace {
    /// No input has larger blocks.
    pub fn largest_block(self) -> usize {
        let (Self::Fitted(size) | Self::Fixed(size)) = self;
        size
    }

    /// The same, with no block larger than this.
    pub fn at_most(self, most: usize) -> Self {
        match self {
            Self::Fitted(size) => Self::Fitted(size.min(most)),
            Self::Fixed(size) => Self::Fixed(size.min(most)),
        }
    }

    /// The size of the blocks in a text of this length.
    pub fn block_size(self, len: u64) -> usize {
        match self {
            Self::Fitted(largest) => fitted_size(len).min(largest),
            Self::Fixed(size) => size,
        }
    }

    /// A stream is taken to be as long as it has proved so far.
    pub fn read_size(self, bytes_read: u64) -> usize {
        fitted_size(bytes_read).min(self.largest_block())
    }

    /// How many helpers this much text can repay.
    pub fn helpers_for(self, bytes: u64) -> usize {
        let bytes_for_each = match self {
            Self::Fitted(_) => BYTES_FOR_A_THREAD,
            Self::Fixed(size) => 2 * size as u64,
        };
        usize::try_from(bytes / bytes_for_each).unwrap_or(usize::MAX)
    }

    /// A stream that has proved long may go on for any length.
    pub fn helpers_for_stream(self, bytes_read: u64, stopwatch: Stopwatch) -> usize {
        let can_repay = match self {
            Self::Fitted(_) => bytes_read >= BYTES_FOR_A_THREAD && stopwatch.is_reading_quick(),
            Self::Fixed(size) => bytes_read > size as u64,
        };
        if can_repay { usize::MAX } else { 0 }
    }
}

/// Says how much of a stream's time goes to reading it.
#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    started: Option<Instant>,
    reading: Duration,
}

impl Stopwatch {
    /// The first bytes say little, since their writer may still be starting.
    const UNTIMED_BYTES: u64 = 1 << 20;

    pub fn time<T>(&mut self, bytes_read: u64, read: impl FnOnce() -> T) -> T {
        if bytes_read < Self::UNTIMED_BYTES {
            return read();
        }
        let start = Instant::now();
        let outcome = read();
        self.started.get_or_insert(start);
        self.reading += start.elapsed();
        outcome
    }

    /// Reading cannot be shared, and a pipe's writer works at least as hard as its reader. So unless
    /// the other work takes longer, a helper would only take the writer's core.
    fn is_reading_quick(self) -> bool {
        self.started
            .is_some_and(|started| 2 * self.reading < started.elapsed())
    }
}

/// A buffer costs a page fault for each of its pages, and a block costs its system calls. The sum
/// of the two is least where the size goes with the square root of the text's length.
fn fitted_size(len: u64) -> usize {
    let size = (32 * len.isqrt()).min(BLOCK_SIZE as u64) as usize;
    size.next_power_of_two().max(LEAST_FITTED_SIZE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_stream_that_is_quick_to_read_gets_helpers() {
        let pace = Pace::Fitted(BLOCK_SIZE);
        let started = Some(Instant::now());
        let with_reading = |reading| Stopwatch { started, reading };
        let quick = with_reading(Duration::ZERO);
        let slow = with_reading(Duration::from_secs(3600));
        std::thread::sleep(Duration::from_millis(1));

        assert_eq!(pace.helpers_for_stream(BYTES_FOR_A_THREAD, slow), 0);
        assert_eq!(pace.helpers_for_stream(BYTES_FOR_A_THREAD - 1, quick), 0);
        assert!(pace.helpers_for_stream(BYTES_FOR_A_THREAD, quick) > 0);
    }
}
