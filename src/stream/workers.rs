//! How many threads to use, and starting them.

use std::num::NonZero;

/// More threads than cores cannot help. A few are allowed all the same, so that tests can have them anywhere.
const ALWAYS_ALLOWED: usize = 8;
const MOST_THREADS: usize = 256;

/// The address space that a thread may claim: its stack, its buffers, and 128 MiB while glibc sets up its heap.
const THREAD_SPACE: usize = 144 << 20;

/// What must be left for rows of the greatest width.
const SPARE_SPACE: usize = 256 << 20;

/// The threads to start beside the caller's. Asking for 0 is asking for one on each core.
pub fn helpers(asked: usize, most_of_use: u64) -> usize {
    if asked == 1 || most_of_use == 0 {
        return 0;
    }
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = match asked {
        0 if rayon::current_thread_index().is_some() => rayon::current_num_threads(),
        0 => cores(),
        1..=ALWAYS_ALLOWED => asked,
        _ => asked.min(cores().max(ALWAYS_ALLOWED)),
    };
    let mut helpers = (threads.min(MOST_THREADS) as u64 - 1).min(most_of_use) as usize;
    // Under `ulimit -v` a failed allocation aborts, so ask for the space while a refusal is still harmless.
    let may_run_out = !is_space_unlimited();
    while helpers > 0
        && may_run_out
        && !has_space(
            (helpers + 1)
                .saturating_mul(THREAD_SPACE)
                .saturating_add(SPARE_SPACE),
        )
    {
        helpers = helpers * 3 / 4;
    }
    helpers
}

/// Where this is known, asking is best left out: a small machine refuses a large claim that it would never miss.
fn is_space_unlimited() -> bool {
    let limits = std::fs::read_to_string("/proc/self/limits").unwrap_or_default();
    limits
        .lines()
        .filter_map(|line| line.strip_prefix("Max address space"))
        .any(|limit| limit.trim().starts_with("unlimited"))
}

fn has_space(bytes: usize) -> bool {
    let mut untouched = Vec::<u8>::new();
    let is_granted = untouched.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(&untouched);
    is_granted
}

/// Runs `lead` on this thread and `help` on that many others, as far as they can be had.
///
/// The helpers get a pool of their own: they block on input and output, which would starve the caller's.
/// A plain thread waits for that pool. A rayon worker would run its own pool's jobs as it waited, under
/// whatever locks its caller holds.
pub fn run(helpers: usize, help: &(dyn Fn() + Sync), lead: impl FnOnce()) {
    let start = || {
        rayon::ThreadPoolBuilder::new()
            .num_threads(helpers)
            .build()
            .map(|pool| pool.broadcast(|_| help()))
    };
    std::thread::scope(|scope| {
        let waiter = (helpers > 0)
            .then(|| std::thread::Builder::new().spawn_scoped(scope, start).ok())
            .flatten();
        lead();
        if let Some(Err(panic)) = waiter.map(|waiter| waiter.join()) {
            std::panic::resume_unwind(panic);
        }
    });
}
