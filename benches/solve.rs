//! Whole solves of each workload on each kernel, beside `memcpy`. Joined files are timed beside the same
//! fields as one input.
//!
//! They run on one thread, from memory, and the answers are thrown away.

use std::hint::black_box;
use std::io;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use nearcount::{Format, Kernel, Solver};
use nearcount_benches::{ARCHIVES, WORKLOADS, brief, random_fields};

fn solve(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    group.sampling_mode(SamplingMode::Flat);
    for workload in WORKLOADS {
        let text = workload.text();
        group.throughput(Throughput::Bytes(text.len() as u64));

        let mut copy = text.clone();
        group.bench_function(BenchmarkId::new(workload.name, "memcpy"), |bencher| {
            bencher.iter(|| black_box(&mut copy).copy_from_slice(&text));
        });
        for kernel in Kernel::available() {
            let solver = Solver::new().format(workload.format).threads(1);
            let solver = solver.kernel(kernel);
            group.bench_function(BenchmarkId::new(workload.name, kernel), |bencher| {
                bencher.iter(|| solver.solve_from(&text[..], io::sink()).unwrap());
            });
        }
    }
    group.finish();
}

fn joined(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("joined");
    group.sampling_mode(SamplingMode::Flat);
    for longest_side in [10, 30, 100] {
        let fields = random_fields(longest_side);
        group.throughput(Throughput::Elements(fields.len() as u64));
        for (name, spelling) in ARCHIVES {
            let text = spelling.input(Format::MINESWEEPER, &fields);
            let solver = Solver::new().threads(1).concatenated(spelling.is_joined());
            group.bench_function(BenchmarkId::new(name, longest_side), |bencher| {
                bencher.iter(|| solver.solve_from(&text[..], io::sink()).unwrap());
            });
        }
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = brief();
    targets = solve, joined
}
criterion_main!(benches);
