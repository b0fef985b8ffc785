//! Conway's Life on a torus: a glider flies off one corner, and the run ends when it is back.
//!
//!     cargo run --example life

use nearcount::{Edge, Error, Grid, Neighbours};

const ROWS: usize = 8;
const COLUMNS: usize = 16;
const GLIDER: [(usize, usize); 5] = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];

/// Another pattern may never come back.
const MOST_GENERATIONS: u32 = 1000;

fn main() -> Result<(), Error> {
    let start = Grid::from_fn(ROWS, COLUMNS, |row, column| GLIDER.contains(&(row, column)))?;
    let start = start.with_edge(Edge::Wrap);

    // The loop reuses these, and allocates nothing.
    let mut board = start.clone();
    let mut counts = [0; ROWS * COLUMNS];
    let mut next = [0; ROWS * COLUMNS];

    println!("Generation 0\n{board}");
    for generation in 1..=MOST_GENERATIONS {
        board.write_counts(Neighbours::Eight, &mut counts)?;
        for (at, &count) in counts.iter().enumerate() {
            let is_alive = board.is_marked(at / COLUMNS, at % COLUMNS);
            next[at] = u8::from(count == 3 || (count == 2 && is_alive));
        }
        board.refill(&next)?;

        println!("\nGeneration {generation}\n{board}");
        if board == start {
            break;
        }
    }
    Ok(())
}
