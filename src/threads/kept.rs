//! The threads that boards use. Counting one may take less time than starting a thread does, so
//! these are kept from call to call. They never wait for input or output.
//!
//! A call takes only helpers that are idle, and does without the rest. So no call waits for
//! another's work, and the work on a stack of boards may itself make a call for each board.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use rayon::ThreadPool;

/// Packing or counting this many cells takes about as long as waking a helper, and waiting for it.
const CELLS_FOR_A_HELPER: usize = 1 << 20;

/// How many helpers this many cells can repay.
#[inline]
pub fn helpers_for(cells: usize) -> usize {
    cells / CELLS_FOR_A_HELPER
}

/// A board has no option for threads, so it goes by the variable that sizes rayon's global pool.
/// Without that, this is 0, which asks for every core.
pub fn threads_asked() -> usize {
    let variable = std::env::var("RAYON_NUM_THREADS").unwrap_or_default();
    variable.parse().unwrap_or(0)
}

/// Does what [`super::for_each`] does, on the caller's rayon pool or else on the kept threads.
pub fn for_each<Item>(
    mut helpers: usize,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item) + Sync,
) {
    let is_in_callers_pool = is_in_callers_pool();
    if is_in_callers_pool {
        helpers = helpers.min(rayon::current_num_threads() - 1);
    }
    // On some systems a lock allocates, and a caller with no helpers may count on nothing doing so.
    if helpers == 0 {
        return items.for_each(work);
    }
    let take_items = super::taker(items, work);
    if is_in_callers_pool {
        rayon::in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| take_items());
            }
            take_items();
        });
    } else if let Some(kept) = kept_helpers() {
        share(hire(&kept, helpers), &take_items);
    } else {
        take_items();
    }
}

thread_local! {
    static IS_KEPT_THREAD: Cell<bool> = const { Cell::new(false) };
}

fn is_in_callers_pool() -> bool {
    rayon::current_thread_index().is_some() && !IS_KEPT_THREAD.get()
}

/// Each is a pool of one thread. In a shared pool, a thread that waits for its own helpers would
/// meanwhile take up another call's work.
struct Helper {
    pool: ThreadPool,
    is_busy: AtomicBool,
}

/// Starts this many helpers, or as many as the system allows.
fn start(count: usize) -> Arc<[Helper]> {
    let pools = (0..count).map_while(|_| super::pool_of_up_to(1));
    let helpers = pools.map(|pool| Helper {
        pool,
        is_busy: AtomicBool::new(false),
    });
    helpers.collect()
}

/// A helper that works for one call alone, until this is dropped.
struct Hired<'a>(&'a Helper);

impl Drop for Hired<'_> {
    fn drop(&mut self) {
        self.0.is_busy.store(false, Ordering::Release);
    }
}

/// Takes up to this many of the idle helpers.
fn hire(helpers: &[Helper], most: usize) -> Vec<Hired<'_>> {
    let mut hired = Vec::new();
    for helper in helpers {
        if hired.len() == most {
            break;
        }
        let was_busy = helper.is_busy.swap(true, Ordering::Acquire);
        if !was_busy {
            hired.push(Hired(helper));
        }
    }
    hired
}

/// Runs `take_items` on each helper and on this thread. A scope belongs to one pool, so each
/// helper's scope holds the next one's.
fn share(mut helpers: Vec<Hired<'_>>, take_items: &(dyn Fn() + Sync)) {
    let Some(hired) = helpers.pop() else {
        return take_items();
    };
    let pool = &hired.0.pool;
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            IS_KEPT_THREAD.set(true);
            take_items();
            // It is free before the call ends, and so may help with a stack's last boards.
            drop(hired);
        });
        share(helpers, take_items);
    });
}

struct Kept {
    process: u32,
    helpers: Arc<[Helper]>,
}

/// A forked child has its parent's pools but none of their threads, so each process makes its own.
fn kept_helpers() -> Option<Arc<[Helper]>> {
    static KEPT: Mutex<Option<Kept>> = Mutex::new(None);
    // A fork may copy the lock while another thread holds it, and it would never be released.
    let mut kept = KEPT.try_lock().ok()?;
    let process = std::process::id();
    if kept.as_ref().is_none_or(|kept| kept.process != process) {
        let helpers = start(super::helpers(threads_asked(), usize::MAX));
        // Dropping a parent's pools would take locks that their threads may have held at the fork.
        std::mem::forget(kept.replace(Kept { process, helpers }));
    }
    Some(Arc::clone(&kept.as_ref()?.helpers))
}

/// Each test starts helpers of its own, so that it has several on any machine.
#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::{Barrier, mpsc};
    use std::thread;
    use std::time::Duration;

    use super::*;

    /// Works on so many items, with up to `most` of the helpers. Returns how many each thread took.
    fn call(helpers: &[Helper], most: usize, items: usize, work: impl Fn() + Sync) -> Vec<usize> {
        let taken = Mutex::new(HashMap::new());
        let take_items = crate::threads::taker(0..items, |_| {
            assert!(!is_in_callers_pool());
            work();
            let mut taken = taken.lock().unwrap();
            *taken.entry(thread::current().id()).or_default() += 1;
        });
        share(hire(helpers, most), &take_items);
        taken.lock().unwrap().values().copied().collect()
    }

    /// A thread that waits for the wrong work never reaches its barrier, and the test would hang.
    fn within_deadline(test: fn()) {
        let (send_end, ends) = mpsc::channel();
        thread::spawn(move || {
            test();
            send_end.send(())
        });
        ends.recv_timeout(Duration::from_secs(120)).unwrap();
    }

    #[test]
    fn every_thread_takes_its_share_of_a_stack_whose_boards_ask_for_helpers_too() {
        within_deadline(|| {
            let helpers = start(2);
            let in_step = Barrier::new(3);
            let boards = call(&helpers, 2, 24, || {
                assert_eq!(call(&helpers, 1, 8, || {}), [8]);
                in_step.wait();
            });
            assert_eq!(boards, [8, 8, 8]);
        });
    }

    #[test]
    fn a_stack_of_fewer_boards_than_threads_shares_each_board() {
        within_deadline(|| {
            let helpers = start(3);
            let in_step = Barrier::new(4);
            let boards = call(&helpers, 1, 2, || {
                assert_eq!(call(&helpers, 1, 2, || _ = in_step.wait()), [1, 1]);
            });
            assert_eq!(boards, [1, 1]);
        });
    }

    #[test]
    fn a_short_call_ends_while_a_long_one_holds_every_helper() {
        within_deadline(|| {
            let helpers = start(2);
            let all_four = Barrier::new(4);
            let blocked = || {
                all_four.wait();
                all_four.wait();
            };
            thread::scope(|scope| {
                scope.spawn(|| call(&helpers, 2, 3, blocked));
                all_four.wait();
                assert_eq!(call(&helpers, 2, 8, || {}), [8]);
                all_four.wait();
            });
        });
    }

    #[test]
    fn helpers_are_idle_again_after_a_call_even_if_it_panics() {
        within_deadline(|| {
            let helpers = start(2);
            let in_step = Barrier::new(3);
            let failing_call = || {
                call(&helpers, 2, 3, || {
                    in_step.wait();
                    panic!("planted");
                })
            };
            assert!(catch_unwind(AssertUnwindSafe(failing_call)).is_err());
            for _ in 0..2 {
                assert_eq!(call(&helpers, 2, 3, || _ = in_step.wait()), [1, 1, 1]);
            }
        });
    }
}
