//! The kernel's stages apart, and whole streams of six shapes, on each kernel.

use std::hint::black_box;
use std::io;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use nearcount::internals::Stages;
use nearcount::judge::Generator;
use nearcount::{Format, Kernel, Solver};

const STREAM_BYTES: u64 = 16 << 20;

fn generate(format: Format, least: u64, most: u64, bytes: u64) -> Vec<u8> {
    let mut text = Vec::new();
    Generator::new(format, 1)
        .rows(least..=most)
        .columns(least..=most)
        .density(0.2)
        .size(bytes)
        .write(&mut text)
        .unwrap();
    text
}

/// One field that fits in the L2 cache, as a block does.
fn stages(criterion: &mut Criterion) {
    let field = generate(Format::MINESWEEPER, 400, 400, 1);
    let rows = &field["400 400\n".len()..][..400 * 401];
    let mut group = criterion.benchmark_group("stage");
    group.throughput(Throughput::Bytes(rows.len() as u64));
    for kernel in Kernel::available().into_iter().filter(|&kernel| kernel != Kernel::SCALAR) {
        let mut stages = Stages::new(kernel, rows.to_vec(), 400);
        assert!(stages.pack());
        stages.add();
        group.bench_function(format!("pack/{kernel}"), |bencher| bencher.iter(|| black_box(&mut stages).pack()));
        group.bench_function(format!("add/{kernel}"), |bencher| bencher.iter(|| black_box(&mut stages).add()));
        group.bench_function(format!("unpack/{kernel}"), |bencher| bencher.iter(|| _ = black_box(stages.unpack())));
    }
}

fn streams(criterion: &mut Criterion) {
    for (name, format, least, most) in [
        ("mines-100", Format::MINESWEEPER, 100, 100),
        ("mines-mixed", Format::MINESWEEPER, 1, 100),
        ("mines-tiny", Format::MINESWEEPER, 1, 8),
        ("mines-giant", Format::MINESWEEPER, 4096, 4096),
        ("cheese-mixed", Format::CHEESE_BREAD, 1, 100),
        ("adjacent-30", Format::ADJACENT_COUNT, 1, 30),
    ] {
        let input = generate(format, least, most, STREAM_BYTES);
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Bytes(input.len() as u64)).sample_size(10);
        for kernel in Kernel::available() {
            let solver = Solver::new().format(format).kernel(kernel).threads(1);
            let sink = || black_box(Box::new(io::sink()) as Box<dyn io::Write + Send>);
            group.bench_function(kernel.name(), |bencher| bencher.iter(|| solver.solve(&input[..], sink()).unwrap()));
        }
    }
}

criterion_group!(benches, stages, streams);
criterion_main!(benches);
