//! What a self-test hands back.

use crate::format::Format;
use crate::grid::Edge;
use crate::kernel::Kernel;

/// One thread, a pair, and more than most machines have free.
pub const THREADS: [usize; 3] = [1, 2, 7];

/// What a [`SelfTest`](crate::judge::SelfTest) did and found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelfTestReport {
    /// The kernels that ran.
    pub kernels: Vec<Kernel>,
    /// The thread counts that each ran with.
    pub threads: Vec<usize>,
    /// The cells that were compared and found right, each counted once.
    pub distinct_cells: u64,
    /// The first disagreement, at which the test stopped.
    pub mismatch: Option<Mismatch>,
}

impl SelfTestReport {
    pub(super) fn new(distinct_cells: u64, mismatch: Option<Mismatch>) -> Self {
        Self {
            kernels: Kernel::available(),
            threads: THREADS.to_vec(),
            distinct_cells,
            mismatch,
        }
    }
}

/// An input on which a kernel disagrees with the reference.
///
/// A [`SelfTest`](crate::judge::SelfTest) with its `format`, `concatenated`, `ignore_rest` and
/// `read_size` shows it again, when it is run on its `input`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// The kernel that disagrees.
    pub kernel: Kernel,
    /// Its thread count.
    pub threads: usize,
    /// The most bytes that it read at a time.
    pub read_size: usize,
    /// The input's format.
    pub format: Format,
    /// Whether the input was read as several files joined.
    pub concatenated: bool,
    /// Whether reading stopped at the first `0 0`.
    pub ignore_rest: bool,
    /// The input. It is shrunk, unless it is damaged or fails only as it stands.
    pub input: Vec<u8>,
    /// If it is a [`Grid`](crate::Grid) of that field that disagrees, its edge.
    pub edge: Option<Edge>,
    /// What is wrong, in one line such as `field 1, row 3, column 4: expected '2', found '1'`.
    pub summary: String,
    /// For a wrong cell, some lines that show the input around it beside both answers.
    pub picture: Option<String>,
}
