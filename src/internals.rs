//! What tests, benchmarks and fuzz targets need. None of it is promised to users.

use std::io::Write;

use crate::error::Error;
use crate::grid::Grid;
pub use crate::judge::cases::field::{Field, reference_answer, reference_counts};
pub use crate::judge::cases::random::Random;
pub use crate::judge::cases::spelling::{Encoding, Endings, Spelling};
use crate::judge::selftest::SelfTest;
pub use crate::judge::selftest::trial::StandIn;
use crate::kernel::Kernel;
pub use crate::kernel::stages::Stages;
pub use crate::read::reader::Effort;
use crate::solver::{Solver, write_now};
use crate::stream::Input;
use crate::stream::block::Block;
use crate::stream::pipeline::Sink;

/// Cuts the input into blocks of this size, so that a small input can have many seams.
pub fn with_block_size(solver: Solver, bytes: usize) -> Solver {
    solver.with_block_size(bytes)
}

/// Has a self-test try `solve` in place of the solver, to show that it catches a faulty one.
pub fn with_solve(mut test: SelfTest, solve: StandIn) -> SelfTest {
    for setup in &mut test.setups {
        setup.stand_in = Some(solve);
    }
    test
}

pub fn block_size(solver: &Solver) -> usize {
    solver.pace.largest_block()
}

/// Reads an input to its end. One that cannot be read gives no bytes.
pub fn input_bytes(input: Input<'_>) -> Vec<u8> {
    input.into_bytes().unwrap_or_default()
}

/// Does what [`Grid::from_bytes`] does, on any kernel.
pub fn grid_with_kernel(
    kernel: Kernel,
    rows: usize,
    columns: usize,
    cells: &[u8],
) -> Result<Grid, Error> {
    Grid::with_kernel(kernel, rows, columns, cells)
}

/// Solves the input, and says how the work was shared among the readers.
pub fn effort<'a>(
    solver: &Solver,
    input: impl Into<Input<'a>>,
    mut output: impl Write + Send,
) -> Result<Effort, Error> {
    let sink = Sink {
        prepare: &Block::print,
        deliver: &mut |_, text| write_now(&mut output, text),
    };
    Ok(solver.read(input.into(), sink)?.effort)
}

/// Reads, checks and packs the input, and counts nothing.
pub fn pack_only(solver: &Solver, input: &[u8]) -> Result<(), Error> {
    let sink = Sink {
        prepare: &|_, _| {},
        deliver: &mut |_, _| Ok(()),
    };
    solver.read(input.into(), sink)?;
    Ok(())
}
