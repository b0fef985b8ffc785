//! What the benchmarks share: their inputs, and criterion's settings.

pub mod byte_loop;

use std::ops::RangeInclusive;
use std::time::Duration;

use criterion::Criterion;
use nearcount::internals::Random;
use nearcount::judge::Generator;
use nearcount::{Format, Kernel};

/// Settings that keep a whole run to a few minutes. The command line overrides them.
pub fn brief() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(10)
}

/// The kernels that have stages. The scalar one is the reference, and has none.
pub fn bit_sliced_kernels() -> Vec<Kernel> {
    let mut kernels = Kernel::available();
    kernels.retain(|&kernel| kernel != Kernel::SCALAR);
    kernels
}

/// A byte for each cell, of which a fifth are 1 and the others 0.
pub fn random_cells(len: usize) -> Vec<u8> {
    let mut random = Random::new(1);
    (0..len)
        .map(|_| u8::from(random.within(1..=5) == 1))
        .collect()
}

/// A kind of input.
pub struct Workload {
    pub name: &'static str,
    pub format: Format,
    sides: RangeInclusive<u64>,
}

pub const WORKLOADS: [Workload; 6] = [
    Workload::new("mines-100", Format::MINESWEEPER, 100..=100),
    Workload::new("mines-mixed", Format::MINESWEEPER, 1..=100),
    Workload::new("mines-tiny", Format::MINESWEEPER, 1..=8),
    Workload::new("mines-giant", Format::MINESWEEPER, 5790..=5790),
    Workload::new("cheese-mixed", Format::CHEESE_BREAD, 1..=100),
    Workload::new("adjacent-30", Format::ADJACENT_COUNT, 1..=30),
];

impl Workload {
    const fn new(name: &'static str, format: Format, sides: RangeInclusive<u64>) -> Self {
        Self {
            name,
            format,
            sides,
        }
    }

    /// About 32 MB of input, which is one field of `mines-giant`.
    pub fn text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        Generator::new(self.format, 1)
            .rows(self.sides.clone())
            .columns(self.sides.clone())
            .density(0.2)
            .size(32_000_000)
            .write(&mut text)
            .expect("the workload's settings are valid");
        text
    }
}
