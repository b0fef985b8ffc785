//! Plays the rounds of a plan on every core, until one goes wrong or the time is up.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::plan::Plan;
use super::player::{Find, Player, cells_in};
use super::report::SelfTestReport;
use super::trial::Setup;

pub fn run(
    plan: &Plan,
    setups: &[Setup],
    duration: Duration,
    goes_on: &(dyn Fn(u64) -> bool + Sync),
) -> SelfTestReport {
    let search = Search {
        plan,
        setups,
        start: Instant::now(),
        duration,
        goes_on,
        next_round: AtomicU64::new(0),
        is_over: AtomicBool::new(false),
        cells: AtomicU64::new(0),
        distinct_cells: AtomicU64::new(0),
    };
    // Every round that was begun is finished, so the earliest that goes wrong is always the same.
    let earliest = (0..rayon::current_num_threads())
        .into_par_iter()
        .filter_map(|_| search.work())
        .min_by_key(|lost| lost.number);
    SelfTestReport {
        cells: search.cells.into_inner(),
        distinct_cells: search.distinct_cells.into_inner(),
        mismatch: earliest.map(|lost| lost.find.into_mismatch()),
        ..SelfTestReport::empty()
    }
}

/// What the threads share.
struct Search<'a> {
    plan: &'a Plan,
    setups: &'a [Setup],
    start: Instant,
    duration: Duration,
    goes_on: &'a (dyn Fn(u64) -> bool + Sync),
    next_round: AtomicU64,
    is_over: AtomicBool,
    cells: AtomicU64,
    distinct_cells: AtomicU64,
}

struct LostRound {
    number: u64,
    find: Find,
}

impl Search<'_> {
    /// One thread's share of the rounds.
    fn work(&self) -> Option<LostRound> {
        while !self.is_over.load(Relaxed) {
            let number = self.next_round.fetch_add(1, Relaxed);
            if number >= self.plan.least_rounds() && self.start.elapsed() >= self.duration {
                break;
            }
            if let Err(find) = self.play(number) {
                self.is_over.store(true, Relaxed);
                return Some(LostRound { number, find });
            }
            if !(self.goes_on)(self.distinct_cells.load(Relaxed)) {
                self.is_over.store(true, Relaxed);
            }
        }
        None
    }

    fn play(&self, number: u64) -> Result<(), Find> {
        let mut random = self.plan.random_for(number);
        let round = self.plan.round(number, &mut random);
        let mut player = Player::new(&round, self.setups, random);
        for fields in &round.inputs {
            let times_compared = player.play(fields)?;
            let cells = cells_in(fields) as u64;
            self.cells.fetch_add(cells * times_compared, Relaxed);
            self.distinct_cells.fetch_add(cells, Relaxed);
        }
        Ok(())
    }
}
