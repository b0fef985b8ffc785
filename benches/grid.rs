//! Races `Grid` against a byte loop, on one thread. The loop is meant to be built for this CPU:
//!
//!     RUSTFLAGS="-C target-cpu=native" cargo bench --bench grid

mod byte_loop;
mod timing;

use std::hint::black_box;

use byte_loop::ByteLoop;
use nearcount::internals::Random;
use nearcount::{Edge, Error, Grid, Neighbours};

const BOARDS: [(usize, usize); 5] = [(9, 9), (16, 30), (100, 100), (500, 500), (4000, 4000)];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()?;
    println!(
        "| Board | Byte loop, ns | `Grid`, ns | Ratio | With `Edge::Wrap` |\n|---|--:|--:|--:|--:|"
    );
    let mut product = 1.0;
    for (rows, columns) in BOARDS {
        let mut random = Random::new(1);
        let cells: Vec<u8> = (0..rows * columns)
            .map(|_| u8::from(random.within(1..=5) == 1))
            .collect();
        let (mut rival, mut grid) = (
            ByteLoop::new(columns),
            Grid::from_bytes(rows, columns, &cells)?,
        );
        let mut torus = grid.clone().with_edge(Edge::Wrap);
        let [mut theirs, mut ours, mut wrapped] = [(); 3].map(|()| vec![0; cells.len()]);
        let mut runs: [timing::Run<'_>; 3] = [
            Box::new(|| rival.count(black_box(&cells), black_box(&mut theirs))),
            Box::new(|| _ = count(&mut grid, &cells, &mut ours)),
            Box::new(|| _ = count(&mut torus, &cells, &mut wrapped)),
        ];
        let taken = timing::medians(&mut runs, 31);
        drop(runs);
        assert!(ours == theirs, "the counts differ at {rows}×{columns}");
        let [rival, plain, wrap] = [0, 1, 2].map(|at| taken[at] * 1e9);
        println!(
            "| {rows}×{columns} | {rival:.0} | {plain:.0} | {:.2} | {:.2} |",
            rival / plain,
            rival / wrap
        );
        product *= rival / plain;
    }
    println!(
        "| geometric mean | | | {:.2} | |",
        product.powf(1.0 / BOARDS.len() as f64)
    );
    Ok(())
}

fn count(grid: &mut Grid, cells: &[u8], counts: &mut [u8]) -> Result<(), Error> {
    grid.refill(black_box(cells))?;
    grid.write_counts(Neighbours::Eight, black_box(counts))
}
