//! Holds every kernel that this CPU has against the scalar reference.
//!
//! It looks for bugs, which are in the code under test. A fault, as everywhere, is in an input.
//!
//! | File | Job |
//! |---|---|
//! | `plan` | Which format and fields each round gets |
//! | `answers` | Their right answers |
//! | `search` | Playing the rounds, on every core |
//! | `player` | Turning the fields of one round into trials |
//! | `trial` | Comparing the answers to one text |
//! | `boards` | Comparing the counts of one [`Grid`](crate::Grid) |
//! | `streamed` | Comparing on a user's input, which may be too large to hold |
//! | `reduce` | Making a text that shows a bug small |
//! | `describe` | Saying what is wrong with its answer |
//! | `report` | What the caller gets back |

mod answers;
mod boards;
mod describe;
mod plan;
mod player;
mod reduce;
mod report;
mod search;
pub mod streamed;
pub mod trial;

use std::ops::RangeInclusive;
use std::time::Duration;

pub use report::{Mismatch, SelfTestReport};

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Rules;
use plan::{Aim, Plan};
use trial::Setup;

/// Compares every available kernel, on 1, 2 and 7 threads, with the scalar reference.
///
/// ```
/// let report = nearcount::judge::SelfTest::new(1).run_on(b"1 2\n*.\n0 0\n")?;
/// assert!(report.mismatch.is_none());
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SelfTest {
    seed: u64,
    /// Of these, generated fields take only the format.
    pub(crate) rules: Rules,
    aim: Aim,
    read_size: Option<usize>,
    pub(crate) setups: Vec<Setup>,
}

impl SelfTest {
    /// The seed picks the fields, and where inputs are cut into blocks.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            rules: Rules::default(),
            aim: Aim::default(),
            read_size: None,
            setups: Setup::all(),
        }
    }

    /// Keeps to this format. With [`Format::AUTO`], generated fields take turns at many, and an input
    /// tells its own.
    pub fn format(mut self, format: Format) -> Self {
        self.rules.format = format;
        self
    }

    /// Draws the rows of each generated field from this range.
    pub fn rows(mut self, rows: RangeInclusive<u64>) -> Self {
        self.aim.rows = Some(rows);
        self
    }

    /// Draws the columns of each generated field from this range.
    pub fn columns(mut self, columns: RangeInclusive<u64>) -> Self {
        self.aim.columns = Some(columns);
        self
    }

    /// Reads a given input as [`Solver::concatenated`](crate::Solver::concatenated) says.
    pub fn concatenated(mut self, concatenated: bool) -> Self {
        self.rules.is_concatenated = concatenated;
        self
    }

    /// Reads a given input as [`Solver::ignore_rest`](crate::Solver::ignore_rest) says.
    pub fn ignore_rest(mut self, ignore_rest: bool) -> Self {
        self.rules.ignores_rest = ignore_rest;
        self
    }

    /// Reads a given input so many bytes at a time, from 4 bytes to 512 KiB. By default the seed
    /// picks the size. With a [`Mismatch::read_size`], the input is cut where it was when it failed.
    pub fn read_size(mut self, bytes: usize) -> Self {
        self.read_size = Some(bytes);
        self
    }

    /// Compares on awkward shapes, and then on random ones until the time is up. The fields are
    /// also respelled, damaged, and counted as [`Grid`](crate::Grid)s.
    ///
    /// It runs on every core, and stops soon after `goes_on` returns false. That is called many
    /// times a second, with the [distinct cells](SelfTestReport::distinct_cells) so far.
    ///
    /// # Errors
    ///
    /// If the format is not valid, a range of sides is empty or holds 0, or a field could have more
    /// than 16,777,216 cells.
    pub fn run_while(
        &self,
        duration: Duration,
        mut goes_on: impl FnMut(u64) -> bool + Send,
    ) -> Result<SelfTestReport, Error> {
        let plan = Plan::new(self.seed, self.rules.format, self.aim.clone())?;
        Ok(search::run(&plan, &self.setups, duration, &mut goes_on))
    }

    /// Compares on one input. One that is a single field of up to 2²¹ cells is also counted as a
    /// [`Grid`](crate::Grid).
    ///
    /// # Errors
    ///
    /// If the input is at fault, and every kernel says the same of it.
    pub fn run_on(&self, input: &[u8]) -> Result<SelfTestReport, Error> {
        let (report, _) = streamed::compare(self, &|| input.into())?;
        Ok(report)
    }
}
