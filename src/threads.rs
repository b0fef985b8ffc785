//! Decides how many helpers the calling thread gets, and starts them.

use std::num::NonZero;

/// More threads than cores cannot help. A few are allowed all the same, so that tests can have
/// them on any machine.
const ALWAYS_ALLOWED: usize = 8;
const MOST_THREADS: usize = 256;

/// The address space that a thread may claim: its stack, its buffers, and 128 MiB while glibc sets
/// up its heap.
const THREAD_SPACE: usize = 144 << 20;

/// The address space that must be left for rows of the greatest width.
const SPARE_SPACE: usize = 256 << 20;

/// How many threads to start beside the caller's, if there is work for `most_of_use` of them.
pub fn helpers(threads_asked: usize, most_of_use: u64) -> usize {
    // The questions below cost system calls, which a small input is spared.
    if threads_asked == 1 || most_of_use == 0 {
        return 0;
    }
    let allowed = threads_allowed(threads_asked) - 1;
    let mut helpers = most_of_use.min(allowed as u64) as usize;
    // Under `ulimit -v` a failed allocation aborts, so the space is tried while a refusal is still
    // harmless. With no limit it is not: a small machine refuses a claim that it would never miss.
    if !is_space_unlimited() {
        while helpers > 0 && !has_space_for(helpers + 1) {
            helpers = helpers * 3 / 4;
        }
    }
    helpers
}

/// Asking for 0 is asking for one thread on each core, or as many as the caller's rayon pool has.
fn threads_allowed(asked: usize) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let is_in_rayon_task = rayon::current_thread_index().is_some();
    let threads = match asked {
        0 if is_in_rayon_task => rayon::current_num_threads(),
        0 => cores(),
        1..=ALWAYS_ALLOWED => asked,
        _ => asked.min(cores().max(ALWAYS_ALLOWED)),
    };
    threads.min(MOST_THREADS)
}

/// Only Linux says so. Elsewhere the address space is taken to be limited.
fn is_space_unlimited() -> bool {
    let limits = std::fs::read_to_string("/proc/self/limits").unwrap_or_default();
    limits
        .lines()
        .filter_map(|line| line.strip_prefix("Max address space"))
        .any(|limit| limit.trim().starts_with("unlimited"))
}

/// Claims the address space that this many threads may need, and gives it back untouched.
fn has_space_for(threads: usize) -> bool {
    let bytes = threads
        .saturating_mul(THREAD_SPACE)
        .saturating_add(SPARE_SPACE);
    let mut claim = Vec::<u8>::new();
    let is_granted = claim.try_reserve_exact(bytes).is_ok();
    // The compiler would otherwise remove an allocation that is never used.
    std::hint::black_box(&claim);
    is_granted
}

/// Runs `lead` on this thread and `help` on that many others. If the system refuses the threads,
/// `lead` runs alone.
///
/// The helpers get a pool of their own, because they block on input and output, which would starve
/// the caller's pool. A plain thread waits for them. If the caller did, and were a rayon worker, it
/// would meanwhile run its own pool's jobs, under whatever locks it holds.
pub fn run(helpers: usize, help: &(dyn Fn() + Sync), lead: impl FnOnce()) {
    if helpers == 0 {
        return lead();
    }
    let run_helpers = || {
        if let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(helpers).build() {
            pool.broadcast(|_| help());
        }
    };
    std::thread::scope(|scope| {
        let waiter = std::thread::Builder::new().spawn_scoped(scope, run_helpers);
        lead();
        if let Ok(waiter) = waiter
            && let Err(panic) = waiter.join()
        {
            std::panic::resume_unwind(panic);
        }
    });
}
