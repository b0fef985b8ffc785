//! Compares the kernels on a user's input. It may be too large to hold, so it is read once for each
//! setup, and only a hash of each answer is kept.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};

use super::reduce::reduce;
use super::report::{Mismatch, SelfTestReport};
use super::trial::{Conclusion, Miss, Reading, Setup, Trial};
use super::{SelfTest, boards};
use crate::error::Error;
use crate::format::Format;
use crate::judge::cases::field::{Field, read_fields};
use crate::judge::cases::random::Random;
use crate::judge::cases::spelling::Spelling;
use crate::solver::Summary;
use crate::stream::Input;
use crate::stream::pace::BLOCK_SIZE;

/// Compares on an input of any length, which `reopen` gives from its start each time that it is
/// called. Only after a mismatch is it held in memory.
///
/// Also returns what was read, if every kernel agrees about that.
pub fn compare<'a>(
    test: &SelfTest,
    reopen: &dyn Fn() -> Input<'a>,
) -> Result<(SelfTestReport, Option<Summary>), Error> {
    let usual_sizes = BLOCK_SIZE as u64 / 8..=BLOCK_SIZE as u64;
    let seeded_size = Random::new(test.seed).within(usual_sizes) as usize;
    let reading = Reading::new(test.rules, test.read_size.unwrap_or(seeded_size));

    // The reference's read size is picked as in `Response::by_reference`.
    let mut expected = Expected::of(reading.in_usual_blocks(), reopen());
    match expected.result {
        Ok(_) => {}
        // An error with no position is no fault in the text, so there is nothing to compare.
        Err(error) if error.position().is_none() => return Err(error),
        Err(_) => expected = Expected::of(reading, reopen()),
    }
    for &setup in &test.setups {
        let mut digest = Digest::default();
        let conclusion = setup.solve(reading, reopen(), &mut digest);
        if conclusion != Conclusion::of(&expected.result) || digest.0.finish() != expected.hash {
            let mismatch = investigate(setup, reading, reopen())?;
            return Ok((SelfTestReport::new(0, Some(mismatch)), None));
        }
    }

    let summary = expected.result?;
    let mut report = SelfTestReport::new(expected.cells, None);
    if let Some(format) = summary.format
        && summary.fields == 1
        && expected.cells <= boards::MOST_CELLS
    {
        let (_, fields) = read_fields(&reading.reference(), reopen())?;
        let miss = miss_as_boards(&fields, format, &test.setups);
        report.mismatch = miss.map(reduce);
    }
    Ok((report, Some(summary)))
}

/// What the scalar kernel makes of the input.
struct Expected {
    result: Result<Summary, Error>,
    hash: u64,
    cells: u64,
}

impl Expected {
    fn of(reading: Reading, input: Input<'_>) -> Self {
        let mut digest = Digest::default();
        let mut cells = 0;
        let result = reading.reference().answer(input, &mut |block, text| {
            for band in block.bands() {
                cells += (band.rows * band.columns) as u64;
            }
            digest.write_all(text).map_err(Error::write)
        });
        Self {
            result,
            hash: digest.0.finish(),
            cells,
        }
    }
}

/// Runs the setup that went wrong again, with the input and both answers in memory.
fn investigate(setup: Setup, reading: Reading, input: Input<'_>) -> Result<Mismatch, Error> {
    let trial = Trial {
        text: input.into_bytes().map_err(Error::read)?,
        reading,
        spelling: Spelling::CLEAN,
    };
    if let Err(miss) = trial.run_against_reference(&[setup]) {
        return Ok(reduce(*miss));
    }
    let summary = "the answer was wrong as the input streamed, but right from memory";
    Ok(trial.into_mismatch(setup, summary.to_owned()))
}

fn miss_as_boards(fields: &[Field], format: Format, setups: &[Setup]) -> Option<Miss> {
    for board in fields {
        for edge in boards::EDGES {
            if let Err(miss) = boards::compare(board, format.neighbours, edge, setups) {
                return Some(*miss);
            }
        }
    }
    None
}

/// Hashes what is written to it. Setups cut the same answer into different writes, so this relies
/// on a hasher that, like SipHash, sees only one stream of bytes.
#[derive(Default)]
struct Digest(DefaultHasher);

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
