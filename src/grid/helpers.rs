//! How many threads a board in memory is worth.

use crate::threads;

/// Packing or counting this many cells takes from 0.4 to 1 ms, and a helper may take 0.2 to start.
const CELLS_FOR_A_HELPER: usize = 1 << 23;

/// How many helpers the calling thread may have for this many cells.
#[inline]
pub fn helpers_for(cells: usize) -> usize {
    match cells / CELLS_FOR_A_HELPER {
        // Looking at the environment would allocate.
        0 => 0,
        most_of_use => threads::helpers(threads_asked(), most_of_use),
    }
}

/// A board has no option for threads, so it goes by rayon's: the caller's pool, or else the variable
/// that would size the global one. With neither, this is 0, which asks for every core.
pub fn threads_asked() -> usize {
    if rayon::current_thread_index().is_some() {
        return 0;
    }
    let variable = std::env::var("RAYON_NUM_THREADS").unwrap_or_default();
    variable.parse().unwrap_or(0)
}
