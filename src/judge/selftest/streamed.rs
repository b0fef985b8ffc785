//! Compares the kernels on a user's input. It may be too large to hold, so it is read once for each
//! setup, and only a hash of each answer is kept.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};

use super::reduce::reduce;
use super::report::{Mismatch, SelfTestReport};
use super::trial::{Conclusion, Reading, Setup, Trial};
use super::{SelfTest, boards};
use crate::error::Error;
use crate::format::Format;
use crate::judge::cases::field::read_fields;
use crate::judge::cases::random::Random;
use crate::judge::cases::spelling::Spelling;
use crate::solver::Summary;
use crate::stream::Input;
use crate::stream::pace::BLOCK_SIZE;

/// What the scalar kernel makes of the input.
struct Expected {
    result: Result<Summary, Error>,
    hash: u64,
    cells: u64,
    /// The format is known even if the input turns out to be at fault.
    format: Format,
}

/// Compares on an input of any length, which `reopen` gives from its start each time that it is
/// called. Only after a mismatch is it held in memory.
///
/// Also returns what was read, unless the input is at fault and the kernels disagree about that.
pub fn compare<'a>(
    test: &SelfTest,
    reopen: &dyn Fn() -> Input<'a>,
) -> Result<(SelfTestReport, Option<Summary>), Error> {
    let usual_sizes = BLOCK_SIZE as u64 / 8..=BLOCK_SIZE as u64;
    let seeded_size = Random::new(test.seed).within(usual_sizes) as usize;
    let read_size = test.read_size.unwrap_or(seeded_size);
    let reading = Reading::new(test.rules, read_size);
    Streamed { reading, reopen }.compare(&test.setups)
}

struct Streamed<'r, 'a> {
    reading: Reading,
    reopen: &'r dyn Fn() -> Input<'a>,
}

impl Streamed<'_, '_> {
    fn compare(&self, setups: &[Setup]) -> Result<(SelfTestReport, Option<Summary>), Error> {
        let expected = self.expected()?;
        let mut report = SelfTestReport::empty();
        for &setup in setups {
            let mut digest = Digest::default();
            let conclusion = setup.solve(self.reading, (self.reopen)(), &mut digest);
            if conclusion != Conclusion::of(&expected.result) || digest.finish() != expected.hash {
                report.mismatch = Some(self.investigate(setup, expected.format)?);
                return Ok((report, expected.result.ok()));
            }
        }
        let summary = expected.result?;
        report.distinct_cells = expected.cells;
        if summary.fields == 1 && expected.cells <= boards::MOST_CELLS {
            report.mismatch = self.compare_as_board(expected.format, setups)?;
        }
        Ok((report, Some(summary)))
    }

    /// It picks the read size as [`Response::by_reference`](super::trial::Response::by_reference) does.
    fn expected(&self) -> Result<Expected, Error> {
        let expected = self.by_reference(self.reading.in_usual_blocks());
        match expected.result {
            Ok(_) => Ok(expected),
            // An error with no position is no fault in the text, so there is nothing to compare.
            Err(error) if error.position().is_none() => Err(error),
            Err(_) => Ok(self.by_reference(self.reading)),
        }
    }

    fn by_reference(&self, reading: Reading) -> Expected {
        let mut digest = Digest::default();
        let mut cells = 0;
        let mut format = None;
        let result = reading
            .reference()
            .answer((self.reopen)(), &mut |block, text| {
                for band in block.bands() {
                    cells += (band.rows * band.columns) as u64;
                }
                format = format.or(block.format());
                digest.write_all(text).map_err(Error::write)
            });
        Expected {
            result,
            hash: digest.finish(),
            cells,
            format: format.unwrap_or(Format::MINESWEEPER),
        }
    }

    /// Runs the setup that went wrong again, with the input and both answers in memory.
    fn investigate(&self, setup: Setup, format: Format) -> Result<Mismatch, Error> {
        let mut trial = Trial {
            text: (self.reopen)().into_bytes().map_err(Error::read)?,
            reading: self.reading,
            spelling: Spelling::CLEAN,
        };
        trial.reading.rules.format = format;
        if let Err(miss) = trial.run_against_reference(&[setup]) {
            return Ok(reduce(*miss).into_mismatch());
        }
        let summary = "the answer was wrong as the input streamed, but right from memory";
        Ok(trial.into_mismatch(setup, summary.to_owned()))
    }

    fn compare_as_board(
        &self,
        format: Format,
        setups: &[Setup],
    ) -> Result<Option<Mismatch>, Error> {
        let (_, fields) = read_fields(&self.reading.reference(), (self.reopen)())?;
        for board in &fields {
            for edge in boards::EDGES {
                if let Err(miss) = boards::compare(board, format.neighbours, edge, setups) {
                    return Ok(Some(reduce(*miss).into_mismatch()));
                }
            }
        }
        Ok(None)
    }
}

/// Hashes what is written to it. Setups cut the same answer into different writes, so this relies
/// on a hasher that, like SipHash, sees only one stream of bytes.
#[derive(Default)]
struct Digest(DefaultHasher);

impl Digest {
    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
