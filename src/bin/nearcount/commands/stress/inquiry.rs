//! The runs that follow a failure: they shrink its input, and see whether it always fails.

use nearcount::Error;
use nearcount::command::stress::{Finding, SHRINKING_TIME, Shrinking};
use nearcount::judge::Failure;

use crate::io::interrupt;
use crate::io::program::Program;
use crate::io::steps::Progress;
use crate::report::{Trouble, tell};

/// A failure that gets through this many more runs is one that the user can repeat too.
const MORE_RUNS: u32 = 5;

pub struct Inquiry {
    shrinking: Shrinking,
    /// How many of the further runs did not fail in the same way.
    other_endings: u32,
}

impl Inquiry {
    /// Whatever cuts this short, the smallest failure so far is still worth its report.
    pub fn hold(finding: &mut Finding, program: &Program) -> Self {
        let held = Self::try_to_hold(finding, program);
        let cut_short = Self {
            shrinking: Shrinking::NotDone,
            other_endings: 0,
        };
        if interrupt::has_come() {
            tell("nearcount: interrupted, so this report is on the runs so far");
            return cut_short;
        }
        held.unwrap_or_else(|error| {
            Trouble::from(error).report();
            cut_short
        })
    }

    fn try_to_hold(finding: &mut Finding, program: &Program) -> Result<Self, Error> {
        let progress = Progress::new();
        let mut runs = 0;
        let shrinking = finding.shrink(SHRINKING_TIME, &mut |input| {
            runs += 1;
            progress.show(&format!("shrinking, run {runs}"), 1.0);
            program.run(input)
        })?;

        let mut other_endings = 0;
        for run in 1..=MORE_RUNS {
            progress.show(&format!("repeating, run {run}"), 1.0);
            if !finding.recurs(&mut |input| program.run(input))? {
                other_endings += 1;
            }
        }
        Ok(Self {
            shrinking,
            other_endings,
        })
    }

    pub fn comes_and_goes(&self) -> bool {
        self.other_endings > 0
    }

    /// Shrinking trusts each run, so it proves nothing of a failure that comes and goes.
    pub fn is_shrunk(&self) -> bool {
        self.shrinking == Shrinking::Finished && !self.comes_and_goes()
    }

    /// A paragraph on each reason to doubt the input that is reported.
    pub fn doubts(&self, failure: &Failure) -> Vec<String> {
        let mut doubts = Vec::new();
        if self.shrinking == Shrinking::OutOfTime {
            let seconds = SHRINKING_TIME.as_secs();
            doubts.push(format!(
                "Shrinking ran out of time after {seconds} s, so a smaller input may fail too."
            ));
        }
        if self.comes_and_goes() {
            let failures = MORE_RUNS - self.other_endings;
            let cause = match failure {
                Failure::TimeOut(_) | Failure::NoExit(_) => {
                    "a time near --timeout, or a read of memory that was never set"
                }
                _ => "a read of memory that the program never set",
            };
            doubts.push(format!(
                "The failure comes and goes: on this input, it came in {failures} of {MORE_RUNS} more runs.\n\
                 The likely cause is {cause}."
            ));
        }
        doubts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// To see this through the command would take a minute.
    #[test]
    fn a_search_that_ran_out_of_time_says_so_and_claims_no_shrunk_input() {
        let inquiry = Inquiry {
            shrinking: Shrinking::OutOfTime,
            other_endings: 0,
        };
        assert!(!inquiry.is_shrunk());
        assert_eq!(
            inquiry.doubts(&Failure::Flood),
            ["Shrinking ran out of time after 60 s, so a smaller input may fail too."]
        );
    }
}
