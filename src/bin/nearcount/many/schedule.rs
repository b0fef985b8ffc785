//! Spreads files over the cores, and keeps what is said about them in the files' order.
//!
//! Small files are worked on side by side, each on one thread, and their results wait in memory
//! for their turn. A large file, or a stream, is worked on alone: the library gives it every
//! thread, and its results go straight out. So memory does not grow with the files' sizes.

use std::io::Write;
use std::num::NonZero;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use nearcount::Solver;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::relay::Relay;
use crate::io::files::is_standard;
use crate::io::folders::Listed;
use crate::report::Trouble;

/// The library starts a helper for about each MiB, so a file of this size gains little from them.
const LARGEST_SMALL_FILE: u64 = 2 << 20;

/// A thread takes small files in bundles, so that it seldom waits for its turn. A bundle ends at
/// this many bytes, which keeps its results in the second cache, or at this many files.
const BUNDLE_BYTES: u64 = 256 << 10;
const BUNDLE_FILES: usize = 32;

/// Each thread has two files open, so these fit well within macOS's default `ulimit -n` of 256.
const MOST_THREADS: usize = 32;

/// What the work on one file is given.
pub struct Job<'a> {
    pub path: &'a Path,
    /// It uses as many threads as this file may have.
    pub solver: &'a Solver,
    pub results: &'a mut (dyn Write + Send),
}

pub struct Schedule<'a> {
    pub files: &'a [Listed],
    pub solver: &'a Solver,
    /// The default is one for each core.
    pub threads: Option<NonZero<usize>>,
}

impl Schedule<'_> {
    /// Runs `work` on every file, on any thread. Then, in the files' order, each file's results go
    /// to `results`, and what `work` returned for it goes to `conclude`.
    ///
    /// The run ends early if writing the results or `conclude` fails.
    pub fn run<W: Write + Send, Finding>(
        &self,
        results: &mut W,
        work: impl Fn(Job<'_>) -> Finding + Sync,
        mut conclude: impl FnMut(Finding, &mut W) -> Result<(), Trouble> + Send,
    ) -> Result<(), Trouble> {
        let mut crew = Crew::new(self.threads);
        // A stretch is a series of small files, or any one file alone.
        let stretches = self.files.chunk_by(|a, b| is_small(a) && is_small(b));
        for stretch in stretches {
            if let [file] = stretch {
                let finding = work(Job {
                    path: &file.path,
                    solver: self.solver,
                    results,
                });
                conclude(finding, results)?;
            } else {
                let deliver = |text: &[u8], finding| {
                    results.write_all(text)?;
                    conclude(finding, results)
                };
                self.run_side_by_side(stretch, &mut crew, &work, deliver)?;
            }
        }
        Ok(())
    }

    fn run_side_by_side<Finding>(
        &self,
        files: &[Listed],
        crew: &mut Crew,
        work: &(impl Fn(Job<'_>) -> Finding + Sync),
        deliver: impl FnMut(&[u8], Finding) -> Result<(), Trouble> + Send,
    ) -> Result<(), Trouble> {
        let solver = self.solver.clone().threads(1);
        let bundles = bundles(files);
        // The baton is `deliver` itself, so only the thread whose turn it is can call it.
        let relay = Relay::new(bundles.iter(), deliver);
        let failure = OnceLock::new();
        let take_bundles = || {
            let mut waiting = Waiting::new();
            while let Some(leg) = relay.take() {
                for file in *leg.item {
                    waiting.add(&file.path, &solver, work);
                }
                let Some(mut deliver) = leg.wait_for_baton() else {
                    return;
                };
                if let Err(error) = waiting.hand_over(&mut deliver) {
                    let _ = failure.set(error);
                    return;
                }
                leg.pass_on(deliver);
            }
        };
        if bundles.len() == 1 {
            take_bundles();
        } else {
            crew.run_on_each_thread(&take_bundles);
        }
        failure.into_inner().map_or(Ok(()), Err)
    }
}

/// Standard input is never small, since it may be named twice and has only one position.
fn is_small(file: &Listed) -> bool {
    !is_standard(&file.path) && file.len.is_some_and(|len| len <= LARGEST_SMALL_FILE)
}

fn bundles(files: &[Listed]) -> Vec<&[Listed]> {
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

/// What one thread has made of a bundle, until the bundle's turn comes.
struct Waiting<Finding> {
    results: Vec<u8>,
    files: Vec<WaitingFile<Finding>>,
}

struct WaitingFile<Finding> {
    /// Its part of the bundle's results.
    part: Range<usize>,
    finding: Finding,
}

impl<Finding> Waiting<Finding> {
    fn new() -> Self {
        Self {
            results: Vec::new(),
            files: Vec::new(),
        }
    }

    fn add(&mut self, path: &Path, solver: &Solver, work: &impl Fn(Job<'_>) -> Finding) {
        let start = self.results.len();
        let finding = work(Job {
            path,
            solver,
            results: &mut self.results,
        });
        let part = start..self.results.len();
        self.files.push(WaitingFile { part, finding });
    }

    fn hand_over(
        &mut self,
        deliver: &mut impl FnMut(&[u8], Finding) -> Result<(), Trouble>,
    ) -> Result<(), Trouble> {
        for file in self.files.drain(..) {
            deliver(&self.results[file.part], file.finding)?;
        }
        self.results.clear();
        Ok(())
    }
}

/// The calling thread and its helpers, which are started when they are first needed.
struct Crew {
    threads: Option<NonZero<usize>>,
    helpers: Option<ThreadPool>,
}

impl Crew {
    fn new(threads: Option<NonZero<usize>>) -> Self {
        Self {
            threads,
            helpers: None,
        }
    }

    fn run_on_each_thread(&mut self, task: &(impl Fn() + Sync)) {
        if self.helpers.is_none() {
            self.helpers = self.start_helpers();
        }
        match &self.helpers {
            Some(helpers) => helpers.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| task());
                task();
            }),
            None => task(),
        }
    }

    /// Returns nothing if none are wanted, or the system has none to give.
    fn start_helpers(&self) -> Option<ThreadPool> {
        let cores = || std::thread::available_parallelism().ok();
        let threads = self.threads.or_else(cores)?.get().min(MOST_THREADS);
        if threads == 1 {
            return None;
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads - 1);
        pool.build().ok()
    }
}
