//! Plays the rounds of a plan on every core, until one goes wrong or the time is up.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::plan::Plan;
use super::player::{Player, cells_in};
use super::reduce::reduce;
use super::report::SelfTestReport;
use super::trial::{Miss, Setup};
use crate::threads;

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
        distinct_cells: AtomicU64::new(0),
        lost_rounds: Mutex::default(),
    };
    let work = || search.work();
    threads::run(threads::helpers(0, usize::MAX), &work, work);
    // Every round that was begun is finished, so the earliest that goes wrong is always the same.
    let lost_rounds = search.lost_rounds.into_inner().unwrap();
    let earliest = lost_rounds.into_iter().min_by_key(|lost| lost.number);
    SelfTestReport {
        distinct_cells: search.distinct_cells.into_inner(),
        mismatch: earliest.map(|lost| reduce(*lost.miss).into_mismatch()),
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
    distinct_cells: AtomicU64,
    lost_rounds: Mutex<Vec<LostRound>>,
}

struct LostRound {
    number: u64,
    miss: Box<Miss>,
}

impl Search<'_> {
    /// One thread's share of the rounds.
    fn work(&self) {
        while !self.is_over.load(Relaxed) {
            let number = self.next_round.fetch_add(1, Relaxed);
            if number >= self.plan.least_rounds() && self.start.elapsed() >= self.duration {
                break;
            }
            if let Err(miss) = self.play(number) {
                self.is_over.store(true, Relaxed);
                let lost = LostRound { number, miss };
                self.lost_rounds.lock().unwrap().push(lost);
            }
            if !(self.goes_on)(self.distinct_cells.load(Relaxed)) {
                self.is_over.store(true, Relaxed);
            }
        }
    }

    fn play(&self, number: u64) -> Result<(), Box<Miss>> {
        let mut random = self.plan.random_for(number);
        let round = self.plan.round(number, &mut random);
        let mut player = Player::new(&round, self.setups, random);
        for fields in &round.inputs {
            player.play(fields)?;
            let cells = cells_in(fields) as u64;
            self.distinct_cells.fetch_add(cells, Relaxed);
        }
        Ok(())
    }
}
