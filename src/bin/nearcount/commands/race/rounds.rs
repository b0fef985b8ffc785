//! Times the entrants on one workload. In each round, every entrant runs once.
//!
//! A machine's speed drifts, with its temperature and its other work. Runs in the same round feel
//! nearly the same drift, so it drops out of the ratio of their times.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::time::{Duration, Instant};

use crate::commands::race::lineup::Lineup;
use crate::commands::race::workload::Workload;

/// With fewer than nine rounds, not even a win in every one would pass the test for noise. With
/// ten, one round may be lost narrowly.
const LEAST_ROUNDS: u32 = 10;

/// Each entrant's times in seconds, round by round.
pub type Times = Vec<Vec<f64>>;

/// `show_share` is told how much is done.
pub fn run(
    workload: &Workload,
    lineup: &mut Lineup,
    duration: Duration,
    show_share: impl Fn(f64),
) -> io::Result<Times> {
    let mut times = vec![Vec::new(); lineup.entrants.len()];
    let start = Instant::now();
    let mut rounds = 0;
    while rounds < LEAST_ROUNDS || start.elapsed() < duration {
        for index in random_order(lineup.entrants.len()) {
            if let Some(elapsed) = lineup.time(index, workload)? {
                times[index].push(elapsed.as_secs_f64());
            }
        }
        if lineup.is_called_off() {
            break;
        }
        rounds += 1;

        let share_of_rounds = f64::from(rounds) / f64::from(LEAST_ROUNDS);
        let share_of_time = start.elapsed().div_duration_f64(duration);
        show_share(share_of_rounds.min(share_of_time).min(1.0));
    }
    Ok(times)
}

/// Each round has an order of its own, so that no entrant always inherits the same one's caches.
fn random_order(len: usize) -> Vec<usize> {
    let hasher = RandomState::new();
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by_key(|index| hasher.hash_one(index));
    order
}
