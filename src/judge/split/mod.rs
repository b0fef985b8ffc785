//! Undoes `cat`: deals the sound fields of joined files out to tests, and goes on past damage.
//!
//! The reader hands over a field's rows before it knows that the field is sound. So they go to a draft,
//! which is cut back if a gap then takes the field in.

mod dealer;
mod drafts;

use std::io::{self, Write};
use std::num::NonZero;
use std::time::Duration;

use super::respell::respell;
use crate::error::Error;
use crate::kernel::buffer::Buffer;
use crate::solver::{Solver, Summary};
use crate::stream::Input;
use crate::stream::block::Block;
use crate::stream::pipeline::Sink;
use dealer::Dealer;

/// Writing a block's tests takes about this long, and is most of the work. If the next worker slept
/// meanwhile, waking it for each block would add a fifth to an archive of 50 KiB tests.
const TURN_AT_WRITING: Duration = Duration::from_micros(400);

/// Where the tests go, and the word on what was left out.
pub trait Folder: Send {
    /// A test that is being written. If this is dropped, it must leave nothing behind.
    type Draft: Write + Send;

    /// Tests are numbered from 1. The number of a draft that is dropped is used again.
    fn begin_test(&mut self, number: u64) -> io::Result<Self::Draft>;

    /// Keeps only so many bytes of a draft, and has the next ones follow them.
    fn cut(&mut self, draft: &mut Self::Draft, len: u64) -> io::Result<()>;

    /// Takes the tests in order, each once it is complete and sound.
    fn finish_test(&mut self, number: u64, draft: Self::Draft) -> io::Result<()>;

    /// Takes each stretch once the test after it is finished, or the input has ended.
    fn leave_out(&mut self, stretch: LeftOut) -> io::Result<()>;
}

/// A stretch of the input that no test has.
#[derive(Debug)]
pub struct LeftOut {
    /// The fault that `solve` would stop at, if the stretches before were mended.
    pub first_fault: Error,
    /// Where it begins.
    pub first_line: u64,
    /// Where it ends.
    pub last_line: u64,
    /// The number of the test before it.
    pub test_before: Option<u64>,
    /// The number of the test after it.
    pub test_after: Option<u64>,
}

/// What a whole input gave.
#[derive(Clone, Copy, Debug)]
pub struct Totals {
    /// What was read.
    pub input: Summary,
    /// The tests that were finished.
    pub tests: u64,
    /// The fields in them.
    pub sound_fields: u64,
    /// The stretches that were left out.
    pub stretches: u64,
}

/// Ends a test after so many fields, or else where a file of the input ends. Damage ends one too.
///
/// # Errors
///
/// If the input cannot be taken for fields at all, or reading or the folder fails.
pub fn split(
    solver: &Solver,
    input: Input<'_>,
    fields_in_test: Option<NonZero<u64>>,
    folder: &mut impl Folder,
) -> Result<Totals, Error> {
    let mut dealer = Dealer::new(folder, fields_in_test);
    let prepare = |block: &mut Block, text: &mut Buffer<u8>| {
        respell(block, |format| format, &(1..=u64::MAX), text);
    };
    let sink = Sink {
        prepare: &prepare,
        deliver: &mut |block, text| dealer.deal(block, text).map_err(Error::write),
    };
    let mut solver = solver.clone().concatenated(true).reading_past_damage();
    solver.patience = TURN_AT_WRITING;
    let reader = solver.read(input, sink)?;
    dealer.finish(Summary::of(&reader)).map_err(Error::write)
}
