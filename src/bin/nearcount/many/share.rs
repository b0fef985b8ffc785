//! Decides which files are worked on side by side, and by how many threads.

use nearcount::Solver;
use nearcount::command::{BYTES_FOR_A_THREAD, helpers_of};

use crate::io::files::is_standard;
use crate::io::folders::Listed;

/// Opening and closing a file takes about as long as reading this many bytes of it.
const BYTES_FOR_OPENING: u64 = 128 << 10;

/// A thread takes small files in bundles, so that it seldom waits for its turn. A bundle ends at
/// this many bytes, which keeps its results in the second cache, or at this many files.
const BUNDLE_BYTES: u64 = 256 << 10;
const BUNDLE_FILES: usize = 32;

/// Each thread has two files open, so these fit well within macOS's default `ulimit -n` of 256.
const MOST_HELPERS: usize = 31;

/// A stretch is a series of small files, or any other file alone.
pub fn stretches(files: &[Listed]) -> impl Iterator<Item = &[Listed]> {
    files.chunk_by(|first, second| is_small(first) && is_small(second))
}

/// The library would start no helper for a small file. Standard input is never small, since it may
/// be named twice and has only one position.
fn is_small(file: &Listed) -> bool {
    !is_standard(&file.path) && file.len.is_some_and(|len| len <= BYTES_FOR_A_THREAD)
}

pub fn bundles(files: &[Listed]) -> Vec<&[Listed]> {
    let mut bundles = Vec::new();
    let mut start = 0;
    let mut bytes = 0;
    for (index, file) in files.iter().enumerate() {
        let end = index + 1;
        bytes += file.len.unwrap_or(0);
        if bytes >= BUNDLE_BYTES || end - start == BUNDLE_FILES || end == files.len() {
            bundles.push(&files[start..end]);
            start = end;
            bytes = 0;
        }
    }
    bundles
}

/// How many threads to start beside the caller's, for the bundles of one stretch.
pub fn helpers(bundles: &[&[Listed]], solver: &Solver) -> usize {
    let mut work = 0;
    // The calling thread takes the first bundle.
    for file in bundles.iter().skip(1).copied().flatten() {
        work += BYTES_FOR_OPENING + file.len.unwrap_or(0);
    }
    let repaid = usize::try_from(work / BYTES_FOR_A_THREAD).unwrap_or(usize::MAX);
    let most_of_use = repaid.min(bundles.len() - 1).min(MOST_HELPERS);
    helpers_of(solver, most_of_use)
}
