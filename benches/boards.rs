//! `Grid` beside a byte loop, on one thread. The loop is meant to be built for this CPU:
//!
//!     RUSTFLAGS="-C target-cpu=native" cargo bench --bench boards

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use nearcount::{Edge, Grid, Neighbours};
use nearcount_benches::byte_loop::ByteLoop;
use nearcount_benches::{brief, random_cells};

const BOARDS: [(usize, usize); 5] = [(9, 9), (16, 30), (100, 100), (500, 500), (4000, 4000)];

fn boards(criterion: &mut Criterion) {
    // A large grid would otherwise use every core.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1);
    one_thread.use_current_thread().build_global().unwrap();

    let mut group = criterion.benchmark_group("boards");
    for (rows, columns) in BOARDS {
        let name = format!("{rows}x{columns}");
        let cells = random_cells(rows * columns);
        let mut counts = vec![0; cells.len()];
        group.throughput(Throughput::Bytes(cells.len() as u64));

        let grid = Grid::from_bytes(rows, columns, &cells).unwrap();
        let mut byte_loop = ByteLoop::new(columns);
        byte_loop.count(&cells, &mut counts);
        assert!(counts == grid.counts(Neighbours::Eight), "{name} differs");
        group.bench_function(BenchmarkId::new(&name, "byte-loop"), |bencher| {
            bencher.iter(|| byte_loop.count(black_box(&cells), black_box(&mut counts)));
        });

        for (way, edge) in [("grid", Edge::Empty), ("grid-wrap", Edge::Wrap)] {
            let mut grid = grid.clone().with_edge(edge);
            group.bench_function(BenchmarkId::new(&name, way), |bencher| {
                bencher.iter(|| {
                    grid.refill(black_box(&cells)).unwrap();
                    let counts = black_box(&mut counts);
                    grid.write_counts(Neighbours::Eight, counts).unwrap();
                });
            });
        }
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = brief();
    targets = boards
}
criterion_main!(benches);
