//! What comes before the timing: checking each entrant's answer, and finding a workload's size.

use std::time::Duration;

use nearcount::judge::{Checker, Failure};

use crate::commands::race::entrant::{Entrant, Role};
use crate::commands::race::recipe::Recipe;
use crate::commands::race::scratch::Scratch;
use crate::commands::race::workload::Workload;
use crate::report::Trouble;

const LEAST_BYTES: u64 = 256 << 10;
const MOST_BYTES: u64 = 64 << 20;

/// A run of this length dwarfs a program's start-up, and still leaves time for many rounds.
const AIM: Duration = Duration::from_millis(50);
const NEAR_ENOUGH: Duration = Duration::from_millis(40);

/// No stray delay explains a run as long as this.
const SURELY_LONG: Duration = Duration::from_millis(200);

/// Runs each entrant once, and retires those that do not give the right answer.
pub fn check(
    workload: &Workload,
    entrants: &mut [Entrant],
    ignore_space: bool,
) -> Result<(), Trouble> {
    let checker = Checker::from(workload.solver.clone()).ignore_space(ignore_space);
    for entrant in entrants {
        if entrant.role != Role::Floor && entrant.fault.is_none() {
            check_entrant(workload, entrant, checker.clone())?;
        }
    }
    Ok(())
}

/// The output is judged as it comes, since it may be far too large to hold.
fn check_entrant(
    workload: &Workload,
    entrant: &mut Entrant,
    checker: Checker,
) -> Result<(), Trouble> {
    let stdin = workload.open()?;
    let input = workload.open()?;
    let ending = entrant.program.watch(stdin, move |output| {
        checker.check_from(&input, output, None)
    });
    let Some(checked) = entrant.finish_or_retire(ending, workload) else {
        return Ok(());
    };
    let report = checked.map_err(|error| Trouble::in_input(&workload.name, &error))?;
    if let Some(failure) = Failure::of_output(report.verdict) {
        entrant.retire(&failure, workload);
    }
    Ok(())
}

/// Grows a workload until the slowest entrant takes long enough, and checks them all at each size.
///
/// One step does not get there, since start-up makes a short run look slower than it is.
pub fn check_and_size(
    recipe: &Recipe,
    scratch: &Scratch,
    entrants: &mut [Entrant],
    ignore_space: bool,
) -> Result<Workload, Trouble> {
    let mut size = LEAST_BYTES;
    loop {
        let workload = recipe.write(Some(size), scratch)?;
        check(&workload, entrants, ignore_space)?;
        if workload.bytes >= MOST_BYTES {
            return Ok(workload);
        }

        let mut slowest = slowest_time(&workload, entrants)?;
        if (NEAR_ENOUGH..SURELY_LONG).contains(&slowest) {
            // Something else on the machine may have held up that run.
            slowest = slowest.min(slowest_time(&workload, entrants)?);
        }
        if slowest >= NEAR_ENOUGH {
            return Ok(workload);
        }
        let wanted = workload.bytes as f64 * AIM.div_duration_f64(slowest);
        size = (wanted as u64).min(MOST_BYTES);
    }
}

fn slowest_time(workload: &Workload, entrants: &mut [Entrant]) -> Result<Duration, Trouble> {
    let mut slowest = Duration::ZERO;
    for entrant in entrants {
        if let Some(elapsed) = entrant.time(workload)? {
            slowest = slowest.max(elapsed);
        }
    }
    Ok(slowest)
}
