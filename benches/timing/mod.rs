//! Times several things by turns, so that a noisy machine slows them all alike.

use std::time::{Duration, Instant};

pub type Run<'a> = Box<dyn FnMut() + 'a>;

/// The median seconds that each takes.
pub fn medians(runs: &mut [Run<'_>], rounds: usize) -> Vec<f64> {
    let times: Vec<Vec<f64>> = (0..rounds)
        .map(|_| runs.iter_mut().map(seconds).collect())
        .collect();
    (0..runs.len())
        .map(|at| median(times.iter().map(|round| round[at]).collect()))
        .collect()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A short run is repeated until the clock can be trusted.
fn seconds(run: &mut Run<'_>) -> f64 {
    let mut repeats = 1;
    loop {
        let start = Instant::now();
        (0..repeats).for_each(|_| run());
        if start.elapsed() > Duration::from_millis(5) {
            return start.elapsed().as_secs_f64() / f64::from(repeats);
        }
        repeats *= 2;
    }
}
