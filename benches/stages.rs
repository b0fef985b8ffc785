//! Pack, add and unpack apart, on one thread and on each kernel.
//!
//! Throughput is in bytes of input for packing. For the others it is in cells, each a byte of the answer.

use std::hint::black_box;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use nearcount::internals::{Stages, pack_only};
use nearcount::{Grid, Neighbours, Solver};
use nearcount_benches::{WORKLOADS, bit_sliced_kernels, brief, random_cells};

/// A board whose counts fit in the second cache, as a block's do.
const ROWS: usize = 512;
const COLUMNS: usize = 301;

/// Finds the headers, checks every byte and packs the rows.
fn pack(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pack");
    group.sampling_mode(SamplingMode::Flat);
    for workload in WORKLOADS {
        let text = workload.text();
        group.throughput(Throughput::Bytes(text.len() as u64));
        for kernel in bit_sliced_kernels() {
            let solver = Solver::new().format(workload.format).threads(1);
            let solver = solver.kernel(kernel);
            group.bench_function(BenchmarkId::new(workload.name, kernel), |bencher| {
                bencher.iter(|| pack_only(&solver, &text).unwrap());
            });
        }
    }
    group.finish();
}

fn add_and_unpack(criterion: &mut Criterion) {
    let cells = random_cells(ROWS * COLUMNS);
    let mut words = vec![0; cells.len() / 64];
    for (at, &cell) in cells.iter().enumerate() {
        words[at / 64] |= u64::from(cell) << (at % 64);
    }
    let grid = Grid::from_bytes(ROWS, COLUMNS, &cells).unwrap();
    let expected = grid.counts(Neighbours::Eight);

    let mut group = criterion.benchmark_group("kernel");
    group.throughput(Throughput::Bytes(cells.len() as u64));
    for kernel in bit_sliced_kernels() {
        let mut stages = Stages::new(kernel, COLUMNS, &words);
        stages.add();
        assert!(stages.unpack() == expected, "{kernel} counts wrongly");
        group.bench_function(BenchmarkId::new("add", kernel), |bencher| {
            bencher.iter(|| black_box(&mut stages).add());
        });
        group.bench_function(BenchmarkId::new("unpack", kernel), |bencher| {
            bencher.iter(|| _ = black_box(stages.unpack()));
        });
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = brief();
    targets = pack, add_and_unpack
}
criterion_main!(benches);
