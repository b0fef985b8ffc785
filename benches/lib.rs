//! What the benchmarks share: their inputs, and criterion's settings.

pub mod byte_loop;

use std::ops::RangeInclusive;
use std::time::Duration;

use criterion::Criterion;
use nearcount::internals::{Endings, Field, Random, Spelling};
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

/// Tests of one to eight fields, joined by `cat`.
const JOINED: Spelling = Spelling {
    file_sizes: &FILE_SIZES,
    ..Spelling::CLEAN
};

/// These are too many for a CPU to learn where the files end.
static FILE_SIZES: [usize; 4096] = {
    let mut sizes = [0; _];
    let mut at = 0;
    let mut state: u64 = 1;
    while at < sizes.len() {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        sizes[at] = 1 + (state >> 61) as usize;
        at += 1;
    }
    sizes
};

/// Ways to write the same `minesweeper` fields.
pub const ARCHIVES: [(&str, Spelling); 3] = [
    ("one-input", Spelling::CLEAN),
    ("clean", JOINED),
    (
        "as-saved",
        Spelling {
            endings: Endings::ByFile(&["\n", "\n", "\r\n"]),
            fused_files: Some(3),
            marked_files: Some(10),
            ..JOINED
        },
    ),
];

/// About 16 million cells, of which a fifth are marked.
pub fn random_fields(longest_side: u64) -> Vec<Field> {
    let mut random = Random::new(1);
    let mut fields = Vec::new();
    let mut cells = 0;
    while cells < 16_000_000 {
        let rows = random.within(1..=longest_side) as usize;
        let columns = random.within(1..=longest_side) as usize;
        fields.push(Field::from_fn(rows, columns, |_, _| {
            random.within(1..=5) == 1
        }));
        cells += rows * columns;
    }
    fields
}
