//! Holds every kernel that this CPU has against the scalar reference.

use std::time::{Duration, Instant};

use super::cases::{Case, every_field, squares};
use super::field::{Field, Spelling, reference_answer};
use super::random::Random;
use super::shrink::shrink;
use crate::error::Error;
use crate::kernel::Kernel;
use crate::stream::{BLOCK_SIZE, Solver, pipeline};
use crate::text::format::{Format, Marked, Neighbours};

/// One thread, a pair, and more than most machines have free.
const THREADS: [usize; 3] = [1, 2, 7];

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
    format: Option<Format>,
    /// A test swaps in a faulty one.
    solve: fn(&Solver, &[u8]) -> Option<Vec<u8>>,
}

/// What a [`SelfTest`] did and found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelfTestReport {
    /// The kernels that ran.
    pub kernels: Vec<Kernel>,
    /// The thread counts that each ran with.
    pub threads: Vec<usize>,
    /// The cells that were compared and found right, over all kernels and thread counts.
    pub cells: u64,
    /// The first disagreement, at which the test stopped.
    pub mismatch: Option<Mismatch>,
}

/// An input on which a kernel disagrees with the reference.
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
    /// The input, made as small as it could be.
    pub input: Vec<u8>,
}

impl SelfTest {
    /// The seed picks the fields, and where inputs are cut into blocks.
    pub fn new(seed: u64) -> Self {
        Self { seed, format: None, solve: answer }
    }

    /// Keeps to this format. With `None`, generated fields take turns at many, and an input tells its own.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Compares on awkward shapes, and then on random ones until the time is up.
    pub fn run(&self, duration: Duration) -> SelfTestReport {
        let (start, mut random, mut report) = (Instant::now(), Random::new(self.seed), new_report());
        let mut planned =
            awkward_files().flat_map(|cases| Format::ALL.iter().map(move |&format| (format, cases.clone())));
        let mut spellings = Spelling::VARIED.into_iter().cycle();
        while report.mismatch.is_none() {
            let is_early = start.elapsed() < duration;
            let Some((format, cases)) = planned.next().or_else(|| is_early.then(|| random_file(&mut random))) else {
                break;
            };
            let format = self.format.unwrap_or(format);
            let fields: Vec<Field> = cases.into_iter().map(|case| case.draw(&mut random)).collect();
            for spelling in [Spelling::CLEAN].into_iter().chain(spellings.next()) {
                let read_size = random.pick(&[97, 1000, 4096, BLOCK_SIZE]);
                self.compare(format, &fields, &spelling.input(format, &fields), read_size, &mut report);
            }
        }
        report
    }

    /// Compares on one input.
    ///
    /// # Errors
    ///
    /// If the input is at fault.
    pub fn run_on(&self, input: &[u8]) -> Result<SelfTestReport, Error> {
        let mut fields: Vec<Field> = Vec::new();
        let summary =
            pipeline::run(&Solver::new().format(self.format).kernel(Kernel::SCALAR).threads(1), input, |solved| {
                for band in solved.batch.bands() {
                    let is_marked = |row, column| solved.batch.is_marked(&band, row as isize, column as isize);
                    let rows = Field::from_fn(band.rows as usize, band.columns as usize, is_marked);
                    match fields.last_mut().filter(|_| !band.opens_field()) {
                        Some(field) => {
                            field.rows += rows.rows;
                            field.cells.extend(rows.cells);
                        }
                        None => fields.push(rows),
                    }
                }
                Ok(())
            })?;
        let mut report = new_report();
        let read_size = Random::new(self.seed).within(BLOCK_SIZE as u64 / 8..=BLOCK_SIZE as u64) as usize;
        self.compare(summary.format.unwrap_or(Format::MINESWEEPER), &fields, input, read_size, &mut report);
        Ok(report)
    }

    fn compare(&self, format: Format, fields: &[Field], input: &[u8], read_size: usize, report: &mut SelfTestReport) {
        let expected = reference_answer(format, fields);
        for (kernel, threads) in
            Kernel::available().into_iter().flat_map(|kernel| THREADS.map(|threads| (kernel, threads)))
        {
            let solver = Solver::new().format(format).kernel(kernel).threads(threads).with_block_size(read_size);
            if (self.solve)(&solver, input).as_ref() != Some(&expected) {
                let input = || self.small_input(&solver, format, fields).unwrap_or_else(|| input.to_vec());
                report.mismatch.get_or_insert_with(|| Mismatch { kernel, threads, read_size, format, input: input() });
                return;
            }
            report.cells += fields.iter().map(|field| field.cells.len() as u64).sum::<u64>();
        }
    }

    fn small_input(&self, solver: &Solver, format: Format, fields: &[Field]) -> Option<Vec<u8>> {
        let fails = |spelling: Spelling, fields: &[Field]| {
            (self.solve)(solver, &spelling.input(format, fields)) != Some(reference_answer(format, fields))
        };
        let spelling = Spelling::VARIED.into_iter().find(|&spelling| fails(spelling, fields))?;
        Some(spelling.input(format, &shrink(fields.to_vec(), |fields| fails(spelling, fields))))
    }
}

fn answer(solver: &Solver, input: &[u8]) -> Option<Vec<u8>> {
    let mut output = Vec::new();
    solver.solve(input, &mut output).ok().map(|_| output)
}

fn new_report() -> SelfTestReport {
    SelfTestReport { kernels: Kernel::available(), threads: THREADS.to_vec(), cells: 0, mismatch: None }
}

/// Tiny fields, and sides on both sides of each word, register and group.
fn awkward_files() -> impl Iterator<Item = Vec<Case>> {
    let sides = (1..=10).chain([16, 32, 64, 128, 256, 512].into_iter().flat_map(|side| side - 2..=side + 1));
    let around =
        |side| [(1, side, 0.5), (side, 1, 0.5), (3, side, 1.0), (2, side, 0.0), (9, side, 0.5), (side, 3, 0.5)];
    let shapes = sides.flat_map(around).map(|(rows, columns, chance)| Case::random(rows, columns, chance));
    let giant = vec![Case::random(1, 1, 1.0), Case::random(300, 301, 0.5), Case::random(2, 2, 0.5)];
    [every_field(6).chain(squares()).collect(), shapes.collect(), giant].into_iter()
}

fn random_file(random: &mut Random) -> (Format, Vec<Case>) {
    let format =
        random.pick(Format::ALL).with_neighbours(random.pick(&[Neighbours::Four, Neighbours::Eight, Neighbours::Nine]));
    let format = format.with_marked(random.pick(&[Marked::Itself, Marked::Count])).unwrap_or(format);
    let (rows, columns, fields) = random.pick(&[(9, 9, 300), (30, 30, 50), (100, 100, 8), (12, 1200, 4)]);
    (format, (0..fields).map(|_| Case::any(1..=rows, 1..=columns, None, random)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn miscounts_eight(solver: &Solver, input: &[u8]) -> Option<Vec<u8>> {
        Some(answer(solver, input)?.split_inclusive(|&byte| byte == b'\n').flat_map(miscount).collect())
    }

    fn miscount(line: &[u8]) -> Vec<u8> {
        line.iter().map(|&byte| if byte == b'8' && !line.starts_with(b"Field") { b'0' } else { byte }).collect()
    }

    #[test]
    fn a_wrong_answer_is_reported_with_a_small_input() {
        let faulty = SelfTest { solve: miscounts_eight, ..SelfTest::new(1) };
        let ring = b"3 3\n***\n*.*\n***\n0 0\n";
        assert_eq!(faulty.run(Duration::ZERO).mismatch.unwrap().input, ring);
        let file = b"1 1\n*\n4 4\n....\n.***\n.*.*\n.***\n";
        assert_eq!(faulty.run_on(file).unwrap().mismatch.unwrap().input, ring);
    }

    #[test]
    fn a_refusal_of_good_input_is_a_mismatch() {
        let report = SelfTest { solve: |_, _| None, ..SelfTest::new(1) }.run(Duration::ZERO);
        assert_eq!((report.cells, report.mismatch.unwrap().input), (0, b"1 1\n.\n0 0\n".to_vec()));
    }
}
