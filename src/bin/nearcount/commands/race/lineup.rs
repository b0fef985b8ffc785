//! Runs the entrants of a race, and retires each one that goes wrong.

use std::io;
use std::time::Duration;

use nearcount::judge::{Checker, Failure};

use crate::commands::race::entrant::{Entrant, Role};
use crate::commands::race::workload::Workload;
use crate::report::{Trouble, with_details};

pub struct Lineup {
    pub entrants: Vec<Entrant>,
    ignore_space: bool,
    /// An entrant has changed an input, so no time can be trusted.
    is_spoiled: bool,
}

impl Lineup {
    pub fn new(entrants: Vec<Entrant>, ignore_space: bool) -> Self {
        Self {
            entrants,
            ignore_space,
            is_spoiled: false,
        }
    }

    /// Whether there is no point in going on. After that, nothing is run.
    pub fn is_called_off(&self) -> bool {
        let rivals = || self.entrants.iter().filter(|one| one.role == Role::Rival);
        let are_all_out = rivals().count() > 0 && rivals().all(|rival| rival.fault.is_some());
        self.is_spoiled || are_all_out
    }

    /// Runs each entrant that answers, and retires those that answer wrongly.
    pub fn check(&mut self, workload: &Workload) -> Result<(), Trouble> {
        for index in 0..self.entrants.len() {
            if self.is_in(index) && self.entrants[index].role != Role::Floor {
                self.check_one(index, workload)?;
            }
        }
        Ok(())
    }

    /// Returns how long one run takes, or nothing if the entrant is out, or goes out in this run.
    pub fn time(&mut self, index: usize, workload: &Workload) -> io::Result<Option<Duration>> {
        if !self.is_in(index) {
            return Ok(None);
        }
        let ending = self.entrants[index].program.time(workload.open()?);
        Ok(self.finish_or_retire(index, ending, workload))
    }

    fn is_in(&self, index: usize) -> bool {
        self.entrants[index].fault.is_none() && !self.is_called_off()
    }

    /// The output is judged as it comes, since it may be far too large to hold.
    fn check_one(&mut self, index: usize, workload: &Workload) -> Result<(), Trouble> {
        let checker = Checker::from(workload.solver.clone()).ignore_space(self.ignore_space);
        let input = workload.open()?;
        let program = &self.entrants[index].program;
        let ending = program.watch(workload.open()?, move |output| {
            checker.check_from(&input, output, None)
        });
        let Some(checked) = self.finish_or_retire(index, ending, workload) else {
            return Ok(());
        };
        let report = checked.map_err(|error| Trouble::in_input(&workload.name, &error))?;
        if let Some(failure) = Failure::of_output(report.verdict) {
            self.entrants[index].retire(&failed(&failure, workload));
        }
        Ok(())
    }

    /// Returns what came of a run that ended well. After any other, the entrant is out.
    fn finish_or_retire<T>(
        &mut self,
        index: usize,
        ending: io::Result<Result<T, Failure>>,
        workload: &Workload,
    ) -> Option<T> {
        self.is_spoiled = workload.has_changed();
        let fault = match ending {
            _ if self.is_spoiled => format!("changed its input {}", workload.place()),
            Ok(Ok(result)) => return Some(result),
            Ok(Err(failure)) => failed(&failure, workload),
            Err(error) => format!("could not be started: {error}"),
        };
        self.entrants[index].retire(&fault);
        None
    }
}

fn failed(failure: &Failure, workload: &Workload) -> String {
    let remedy = match failure {
        Failure::TimeOut(_) => "; --timeout allows more",
        Failure::PresentationError(_) => "; --ignore-space forgives that",
        _ => "",
    };
    let line = format!("failed {}: {failure}{remedy}", workload.place());
    with_details(line, failure.details())
}
