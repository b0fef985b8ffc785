//! The threads that boards use. Counting one may take less time than starting a thread does, so
//! these are kept from call to call. They never wait for input or output.

use std::sync::{Arc, Mutex};

use rayon::{Scope, ThreadPool};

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

/// Does what [`super::for_each`] does, on the caller's rayon pool or else on the kept one.
pub fn for_each<Item>(
    mut helpers: usize,
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item) + Sync,
) {
    let is_in_callers_pool = rayon::current_thread_index().is_some();
    if is_in_callers_pool {
        helpers = helpers.min(rayon::current_num_threads() - 1);
    }
    // On some systems a lock allocates, and a caller with no helpers may count on nothing doing so.
    if helpers == 0 {
        return items.for_each(work);
    }
    let take_items = super::taker(items, work);
    if is_in_callers_pool {
        rayon::in_place_scope(|scope| share(scope, helpers, &take_items));
    } else if let Some(pool) = pool() {
        let helpers = helpers.min(pool.current_num_threads());
        pool.in_place_scope(|scope| share(scope, helpers, &take_items));
    } else {
        take_items();
    }
}

fn share<'a>(scope: &Scope<'a>, helpers: usize, take_items: &'a (dyn Fn() + Sync)) {
    for _ in 0..helpers {
        scope.spawn(|_| take_items());
    }
    take_items();
}

struct Kept {
    process: u32,
    pool: Option<Arc<ThreadPool>>,
}

/// A forked child has its parent's pool but none of its threads, so each process makes its own.
fn pool() -> Option<Arc<ThreadPool>> {
    static KEPT: Mutex<Option<Kept>> = Mutex::new(None);
    // A fork may copy the lock while another thread holds it, and it would never be released.
    let mut kept = KEPT.try_lock().ok()?;
    let process = std::process::id();
    if kept.as_ref().is_none_or(|kept| kept.process != process) {
        let helpers = super::helpers(threads_asked(), usize::MAX);
        let pool = super::pool_of_up_to(helpers).map(Arc::new);
        // Dropping a parent's pool would take locks that its threads may have held at the fork.
        std::mem::forget(kept.replace(Kept { process, pool }));
    }
    kept.as_ref()?.pool.clone()
}
