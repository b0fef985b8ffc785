//! The threads that long calls use, kept so that they are safe across `fork`.

use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// From this many cells or bytes on, a call releases the GIL and uses threads. Less work is done
/// before a sleeping thread would wake.
pub const LONG_CALL: usize = 1 << 20;

struct Kept {
    process: u32,
    pool: Arc<ThreadPool>,
}

/// A forked child has its parent's pool but none of its threads, so each process makes its own.
pub fn pool() -> PyResult<Arc<ThreadPool>> {
    static KEPT: Mutex<Option<Kept>> = Mutex::new(None);
    // In free-threaded Python, a fork may copy the lock while another thread holds it. It would
    // never be released, so a call that finds it taken makes a pool for itself.
    let Ok(mut kept) = KEPT.try_lock() else {
        return new_pool();
    };
    let process = std::process::id();
    if let Some(kept) = &*kept
        && kept.process == process
    {
        return Ok(Arc::clone(&kept.pool));
    }
    let pool = new_pool()?;
    let parents = kept.replace(Kept {
        process,
        pool: Arc::clone(&pool),
    });
    // Dropping the parent's pool would take locks that its threads may have held at the fork.
    std::mem::forget(parents);
    Ok(pool)
}

fn new_pool() -> PyResult<Arc<ThreadPool>> {
    match ThreadPoolBuilder::new().build() {
        Ok(pool) => Ok(Arc::new(pool)),
        Err(error) => Err(PyOSError::new_err(error.to_string())),
    }
}
