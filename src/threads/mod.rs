//! Starts the threads that share work. If the system refuses one, the work goes on with fewer.
//!
//! The calling thread always works too, and the others are its *helpers*. No item is set aside for a
//! helper: each thread takes what is left, until nothing is. A call returns once its helpers have.
//!
//! Work that reads or writes gets new helpers for each call. Boards use those that are [`kept`].

pub mod kept;

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::Mutex;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than cores cannot help. A few are allowed all the same, so that tests can have
/// them on any machine.
const ALWAYS_ALLOWED: usize = 8;
const MOST_THREADS: usize = 256;

/// The address space that a thread may claim: its stack, its buffers, and 128 MiB while glibc sets
/// up its heap.
const THREAD_SPACE: usize = 144 << 20;

/// The address space that must be left for rows of the greatest width.
const SPARE_SPACE: usize = 256 << 20;

/// How many helpers the calling thread may have, if there is work for `most_of_use` of them.
///
/// Asking for 0 threads is asking for one on each core, or as many as the caller's rayon pool has.
pub fn helpers(threads_asked: usize, most_of_use: usize) -> usize {
    // The questions below cost system calls, which a small input is spared.
    if threads_asked == 1 || most_of_use == 0 {
        return 0;
    }
    let mut helpers = most_of_use.min(threads_allowed(threads_asked) - 1);
    // Under `ulimit -v` a failed allocation aborts, so the space is tried while a refusal is still
    // harmless. With no limit it is not: a small machine refuses a claim that it would never miss.
    if is_space_limited() {
        while helpers > 0 && !has_space_for(helpers + 1) {
            helpers = helpers * 3 / 4;
        }
    }
    helpers
}

fn threads_allowed(asked: usize) -> usize {
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let is_in_rayon_task = rayon::current_thread_index().is_some();
    let threads = match asked {
        0 if is_in_rayon_task => rayon::current_num_threads(),
        0 => cores(),
        1..=ALWAYS_ALLOWED => asked,
        _ => asked.min(cores().max(ALWAYS_ALLOWED)),
    };
    threads.min(MOST_THREADS)
}

#[cfg(target_os = "linux")]
fn is_space_limited() -> bool {
    use rustix::process::{Resource, getrlimit};

    getrlimit(Resource::As).current.is_some()
}

/// Other systems may have such a limit, so the space is always tried there.
#[cfg(not(target_os = "linux"))]
fn is_space_limited() -> bool {
    true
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

/// Runs `lead` on this thread, and `help` on up to that many others. Returns when all are done.
///
/// The helpers get a pool of their own, because they block on input and output, which would starve
/// the caller's pool. A plain thread waits for them. If the caller did, and were a rayon worker, it
/// would meanwhile run its own pool's jobs, under whatever locks it holds.
pub fn run(helpers: usize, help: &(dyn Fn() + Sync), lead: impl FnOnce()) {
    if helpers == 0 {
        return lead();
    }
    let run_helpers = || match pool_of_up_to(helpers) {
        Some(pool) => _ = pool.broadcast(|_| help()),
        None => help(),
    };
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, run_helpers);
        lead();
        if let Ok(waiter) = waiter
            && let Err(panic) = waiter.join()
        {
            resume_unwind(panic);
        }
    });
}

/// Runs `work` on a thread that ends with it, or else on this one.
///
/// glibc keeps the memory that a thread has freed for that thread, and hands it on when the thread ends.
/// So large buffers that many threads need in turn are paid for only once.
pub fn on_passing_thread(work: impl FnOnce() + Send) {
    let mut work = Some(work);
    let mut run = || work.take().map(|work| work());
    thread::scope(|scope| {
        if let Ok(thread) = thread::Builder::new().spawn_scoped(scope, &mut run)
            && let Err(panic) = thread.join()
        {
            resume_unwind(panic);
        }
    });
    // The work is still here only if the thread was refused.
    run();
}

/// Asks for half as many threads each time that the system refuses one.
fn pool_of_up_to(mut threads: usize) -> Option<ThreadPool> {
    while threads > 0 {
        if let Ok(pool) = ThreadPoolBuilder::new().num_threads(threads).build() {
            return Some(pool);
        }
        threads /= 2;
    }
    None
}

/// Runs `work` on each item, on this thread and up to that many others. The items begin in order.
pub fn for_each<Item>(
    helpers: usize,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item) + Sync,
) {
    let take_items = taker(items, work);
    run(helpers, &take_items, &take_items);
}

/// Returns a function that works on items until none is left. Many threads may call it at once.
fn taker<Item>(
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item) + Sync,
) -> impl Fn() + Sync {
    let untaken = Mutex::new(items);
    move || {
        let take_item = || untaken.lock().ok()?.next();
        while let Some(item) = take_item() {
            work(item);
        }
    }
}
