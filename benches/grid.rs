//! The library's half of `opencv.py`: `u8` cells in, `u8` counts out, on one thread.
//!
//! Reads a square of cells from standard input. Writes the median seconds on a line, then the counts.

use std::hint::black_box;
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use nearcount::{Grid, Neighbours};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let mut cells = Vec::new();
    io::stdin().read_to_end(&mut cells)?;
    let (side, mut counts) = (cells.len().isqrt(), vec![0; cells.len()]);
    let (started, mut times) = (Instant::now(), Vec::new());
    while started.elapsed() < Duration::from_millis(200) {
        let start = Instant::now();
        Grid::from_bytes(side, side, black_box(&cells))?.write_counts(Neighbours::Nine, black_box(&mut counts))?;
        times.push(start.elapsed());
    }
    times.sort();
    println!("{}", times[times.len() / 2].as_secs_f64());
    Ok(io::stdout().write_all(&counts)?)
}
