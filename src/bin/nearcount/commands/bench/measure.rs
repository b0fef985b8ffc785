//! Checks and times each kernel on a sample.

use std::hint::black_box;
use std::io;
use std::num::NonZero;
use std::thread;
use std::time::{Duration, Instant};

use nearcount::{Kernel, Solver};

use crate::commands::bench::sample::Sample;
use crate::statistics::quantile;

const TOTAL_TIME: Duration = Duration::from_secs(3);
const LEAST_ROUNDS: usize = 5;

/// One line of the table.
pub struct Entry {
    /// With no kernel, the entry is `memcpy`.
    kernel: Option<Kernel>,
    pub threads: usize,
    /// The bytes a second of each round.
    rates: Vec<f64>,
}

impl Entry {
    fn new(kernel: Option<Kernel>, threads: usize) -> Self {
        Self {
            kernel,
            threads,
            rates: Vec::new(),
        }
    }

    pub fn name(&self) -> &'static str {
        self.kernel.map_or("memcpy", Kernel::name)
    }

    /// The bytes a second of the slowest round at 0, of the middle one at 0.5, and of the fastest at 1.
    pub fn rate(&self, share: f64) -> f64 {
        quantile(&self.rates, share)
    }

    fn solver(&self, sample: &Sample) -> Option<Solver> {
        let kernel = self.kernel?;
        Some(sample.solver().kernel(kernel).threads(self.threads))
    }

    /// Times one round. `copy` is as long as the sample, and is where `memcpy` writes.
    fn time(&mut self, sample: &Sample, copy: &mut [u8]) {
        let mut text = &sample.text[..];
        if self.kernel == Some(Kernel::SCALAR) {
            // The reference is slow enough to be timed on a part.
            text = &text[..text.len() / 8];
        }
        let solver = self.solver(sample);

        let start = Instant::now();
        if let Some(solver) = solver {
            // The text may end inside a field, and that error is no concern.
            let _ = black_box(solver.solve_from(text, io::sink()));
        } else {
            black_box(copy).copy_from_slice(black_box(text));
        }
        let seconds = start.elapsed().as_secs_f64();
        self.rates.push(text.len() as f64 / seconds);
    }
}

/// Each kernel on one thread and on every core, and then `memcpy`.
pub fn entries() -> Vec<Entry> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let mut entries = Vec::new();
    for kernel in Kernel::available() {
        entries.push(Entry::new(Some(kernel), 1));
        if cores > 1 {
            entries.push(Entry::new(Some(kernel), cores));
        }
    }
    entries.push(Entry::new(None, 1));
    entries
}

/// Finds an entry that disagrees with the scalar reference. A part of the sample is enough for this.
pub fn first_wrong<'a>(entries: &'a [Entry], sample: &Sample) -> Option<&'a Entry> {
    let text = &sample.text[..sample.text.len() / 4];
    let reference = answer(&sample.solver().kernel(Kernel::SCALAR), text);
    entries.iter().find(|entry| match entry.solver(sample) {
        Some(solver) => answer(&solver, text) != reference,
        None => false,
    })
}

/// The answers, and the error's message if there is one.
fn answer(solver: &Solver, text: &[u8]) -> (Vec<u8>, Option<String>) {
    let mut output = Vec::new();
    let error = solver.solve_from(text, &mut output).err();
    (output, error.map(|error| error.to_string()))
}

/// Times the entries in turns, so that a noisy machine slows them all alike.
pub fn take_turns(entries: &mut [Entry], sample: &Sample) {
    let mut copy = sample.text.clone();
    let start = Instant::now();
    let mut rounds = 0;
    while rounds < LEAST_ROUNDS || start.elapsed() < TOTAL_TIME {
        for entry in entries.iter_mut() {
            entry.time(sample, &mut copy);
        }
        rounds += 1;
    }
}
