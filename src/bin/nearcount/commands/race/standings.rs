//! The figures of a race on one workload, ready to be shown in any form.

use crate::commands::race::entrant::{Entrant, Role};
use crate::commands::race::workload::Workload;
use crate::statistics::{Comparison, compare, median, spread};

pub struct Standings<'a> {
    pub workload: &'a Workload,
    pub rounds: usize,
    /// One for each entrant, in their order.
    pub results: Vec<Standing<'a>>,
}

pub struct Standing<'a> {
    pub entrant: &'a Entrant,
    /// An entrant that is wrong has none, and nor has any in a race that was called off.
    pub timing: Option<Timing>,
    /// Against the user's first program. Only the later ones have this, and only if both are right.
    pub comparison: Option<Comparison>,
}

pub struct Timing {
    /// The median.
    pub seconds: f64,
    pub bytes_per_second: f64,
    pub spread: f64,
}

impl<'a> Standings<'a> {
    /// `times` holds each entrant's times, round by round.
    pub fn new(workload: &'a Workload, entrants: &'a [Entrant], times: &[Vec<f64>]) -> Self {
        let is_timed = |index: usize| entrants[index].fault.is_none() && !times[index].is_empty();
        let first_rival = entrants
            .iter()
            .position(|entrant| entrant.role == Role::Rival);

        let mut results = Vec::new();
        for (index, entrant) in entrants.iter().enumerate() {
            let mut timing = None;
            let mut comparison = None;
            if is_timed(index) {
                timing = Some(Timing::new(&times[index], workload.bytes));
                if let Some(first) = first_rival
                    && index > first
                    && is_timed(first)
                {
                    comparison = Some(compare(&times[index], &times[first]));
                }
            }
            results.push(Standing {
                entrant,
                timing,
                comparison,
            });
        }
        Self {
            workload,
            rounds: times.iter().map(Vec::len).max().unwrap_or(0),
            results,
        }
    }

    pub fn timings(&self) -> impl Iterator<Item = &Timing> {
        self.results
            .iter()
            .filter_map(|result| result.timing.as_ref())
    }

    /// A time over that of nearcount, which is the first entrant.
    pub fn against_nearcount(&self, timing: &Timing) -> Option<f64> {
        let nearcount = self.results.first()?.timing.as_ref()?;
        Some(timing.seconds / nearcount.seconds)
    }
}

impl Timing {
    fn new(times: &[f64], bytes: u64) -> Self {
        let seconds = median(times);
        Self {
            seconds,
            bytes_per_second: bytes as f64 / seconds,
            spread: spread(times),
        }
    }
}
