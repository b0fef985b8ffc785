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
    fly(|generation, board| println!("Generation {generation}\n{board}\n"))
}

fn fly(mut show: impl FnMut(u32, &Grid)) -> Result<(), Error> {
    // The cells are kept as bytes too. To ask the grid for each would take far longer than counting.
    let mut cells = vec![0; ROWS * COLUMNS];
    for (row, column) in GLIDER {
        cells[row * COLUMNS + column] = 1;
    }
    let start = Grid::from_bytes(ROWS, COLUMNS, &cells)?.with_edge(Edge::Wrap);

    // The loop reuses these, and allocates nothing.
    let mut board = start.clone();
    let mut counts = vec![0; ROWS * COLUMNS];

    show(0, &board);
    for generation in 1..=MOST_GENERATIONS {
        board.write_counts(Neighbours::Eight, &mut counts)?;
        for (cell, &count) in cells.iter_mut().zip(&counts) {
            // With no branch here, the compiler does many cells at once.
            *cell = u8::from(count == 3) | (u8::from(count == 2) & *cell);
        }
        board.refill(&cells)?;

        show(generation, &board);
        if board == start {
            break;
        }
    }
    Ok(())
}

#[test]
fn the_glider_moves_a_cell_in_four_generations_until_it_is_back() {
    let mut last = 0;
    fly(|generation, _| last = generation).unwrap();
    assert_eq!(last as usize, 4 * COLUMNS);
}
