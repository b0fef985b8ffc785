//! Tests of the library, as one program so that it is linked once.

mod archives;
mod bare;
mod check;
mod damage;
mod errors;
mod exhaustive;
mod family;
mod faults;
mod fused;
mod generate;
mod grid;
mod guesses;
mod hints;
mod kernels;
mod properties;
mod selftest;
mod several;
mod spellings;
mod split;
mod stats;
mod streams;
mod stress;
#[path = "../support/mod.rs"]
mod support;
mod tables;
mod validate;

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use nearcount::internals::{Field, Random, Spelling, reference_answer, with_block_size};
use nearcount::{Format, Kernel, Solver};

/// Fails a test that hangs, where it would otherwise hold up the run for ever.
fn within_deadline(test: impl FnOnce() + Send + 'static) {
    // Nothing is sent. The wait ends when the test's thread drops its end of the channel.
    let (running, finished) = mpsc::channel::<()>();
    let thread = std::thread::spawn(move || {
        let _running = running;
        test();
    });
    let waited = finished.recv_timeout(Duration::from_secs(120));
    assert_ne!(waited, Err(RecvTimeoutError::Timeout), "the test hangs");
    if let Err(panic) = thread.join() {
        resume_unwind(panic);
    }
}

/// Every kernel of this CPU, or only the one that `NEARCOUNT_TEST_KERNEL` names. An emulator is
/// slow, and would spend most of its time on the kernels that have already run natively.
fn kernels() -> Vec<Kernel> {
    match std::env::var("NEARCOUNT_TEST_KERNEL") {
        Ok(name) => vec![name.parse().unwrap()],
        Err(_) => Kernel::available(),
    }
}

fn solver(kernel: Kernel, threads: usize, block_size: usize) -> Solver {
    with_block_size(Solver::new().kernel(kernel).threads(threads), block_size)
}

/// Every kernel, on one thread with whole blocks and on several with short ones.
fn every_setup() -> Vec<Solver> {
    let mut solvers = Vec::new();
    for kernel in kernels() {
        for (threads, block_size) in [(1, 1 << 18), (2, 5), (3, 700)] {
            solvers.push(solver(kernel, threads, block_size));
        }
    }
    solvers
}

fn solve_with(solver: &Solver, input: impl AsRef<[u8]>) -> Result<String, String> {
    let (output, ending) = support::outcome(solver, input.as_ref());
    match ending {
        Ok(_) => Ok(String::from_utf8(output).unwrap()),
        Err((message, _)) => Err(message),
    }
}

fn solve(input: impl AsRef<[u8]>) -> Result<String, String> {
    solve_with(&Solver::new(), input)
}

fn random_field(rows: usize, columns: usize, random: &mut Random) -> Field {
    let eighths = random.within(1..=7);
    Field::from_fn(rows, columns, |_, _| random.within(0..=7) < eighths)
}

fn random_fields(count: usize, longest_side: u64, random: &mut Random) -> Vec<Field> {
    let mut fields = Vec::new();
    for _ in 0..count {
        let rows = random.within(1..=longest_side) as usize;
        let columns = random.within(1..=longest_side) as usize;
        fields.push(random_field(rows, columns, random));
    }
    fields
}

/// Holds every kernel against the reference, with each count of threads and block size.
#[track_caller]
fn assert_kernels_agree(
    format: Format,
    spelling: Spelling,
    fields: &[Field],
    setups: &[(usize, usize)],
) {
    let input = spelling.input(format, fields);
    let expected = reference_answer(format, fields);
    for kernel in kernels() {
        for &(threads, block_size) in setups {
            let solver = solver(kernel, threads, block_size).format(format);
            let (output, ending) = support::outcome_from(&solver, &input[..]);

            let setup = format!(
                "{kernel}, {threads} threads, blocks of {block_size}, {format:?}, {spelling:?}"
            );
            let answered = ending.map(|summary| summary.fields);
            assert_eq!(answered, Ok(fields.len() as u64), "{setup}");
            let pairs = std::iter::zip(&output, &expected);
            let same = pairs.take_while(|(found, right)| found == right).count();
            assert!(
                output == expected,
                "{setup}: the output differs at byte {same}"
            );
        }
    }
}
