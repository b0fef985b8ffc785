//! Plays the rounds of a plan on every core, until one goes wrong or the time is up.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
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
    goes_on: &mut (dyn FnMut(u64) -> bool + Send),
) -> SelfTestReport {
    let start = Instant::now();
    let cells = AtomicU64::new(0);
    let misses = Mutex::new(BTreeMap::new());

    let is_wanted = |&number: &u64| {
        let has_time = number < plan.least_rounds() || start.elapsed() < duration;
        has_time && misses.lock().unwrap().is_empty() && goes_on(cells.load(Relaxed))
    };
    let rounds = (0..).take_while(is_wanted);
    let helpers = threads::helpers(0, usize::MAX);
    threads::for_each(helpers, rounds, |number| match play(plan, number, setups) {
        Ok(cells_played) => {
            cells.fetch_add(cells_played, Relaxed);
        }
        Err(miss) => {
            misses.lock().unwrap().insert(number, miss);
        }
    });

    // Every round that was begun is finished, so the earliest that goes wrong is always the same.
    let earliest = misses.into_inner().unwrap().into_values().next();
    let mismatch = earliest.map(|miss| reduce(*miss));
    SelfTestReport::new(cells.into_inner(), mismatch)
}

/// Returns how many cells the round had.
fn play(plan: &Plan, number: u64, setups: &[Setup]) -> Result<u64, Box<Miss>> {
    let mut random = plan.random_for(number);
    let round = plan.round(number, &mut random);
    let mut player = Player::new(&round, setups, random);
    let mut cells = 0;
    for fields in &round.inputs {
        player.play(fields)?;
        cells += cells_in(fields) as u64;
    }
    Ok(cells)
}
