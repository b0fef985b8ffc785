//! Finds a size for a generated workload that suits the entrants.

use std::time::Duration;

use crate::commands::race::lineup::Lineup;
use crate::commands::race::recipe::Recipe;
use crate::commands::race::workload::Workload;
use crate::report::Trouble;

const LEAST_BYTES: u64 = 256 << 10;
const MOST_BYTES: u64 = 64 << 20;

/// A run of this length dwarfs a program's start-up, and still leaves time for many rounds.
const AIM: Duration = Duration::from_millis(50);
const NEAR_ENOUGH: Duration = Duration::from_millis(40);

/// No stray delay explains a run as long as this.
const SURELY_LONG: Duration = Duration::from_millis(200);

/// Grows a workload until the slowest entrant takes long enough, and checks them all at each size.
///
/// One step does not get there, since start-up makes a short run look slower than it is.
pub fn check_and_size(recipe: &Recipe, lineup: &mut Lineup) -> Result<Workload, Trouble> {
    let mut size = LEAST_BYTES;
    loop {
        let workload = recipe.write(Some(size))?;
        lineup.check(&workload)?;
        if workload.bytes >= MOST_BYTES {
            return Ok(workload);
        }

        let mut slowest = slowest_time(&workload, lineup)?;
        if (NEAR_ENOUGH..SURELY_LONG).contains(&slowest) {
            // Something else on the machine may have held up that run.
            slowest = slowest.min(slowest_time(&workload, lineup)?);
        }
        if slowest >= NEAR_ENOUGH || lineup.is_called_off() {
            return Ok(workload);
        }
        let wanted = workload.bytes as f64 * AIM.div_duration_f64(slowest);
        size = (wanted as u64).min(MOST_BYTES);
    }
}

fn slowest_time(workload: &Workload, lineup: &mut Lineup) -> Result<Duration, Trouble> {
    let mut slowest = Duration::ZERO;
    for index in 0..lineup.entrants.len() {
        if let Some(elapsed) = lineup.time(index, workload)? {
            slowest = slowest.max(elapsed);
        }
    }
    Ok(slowest)
}
