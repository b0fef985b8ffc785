//! `check --extension` judges the output beside each of many inputs, and lists those that fail.

use std::io;
use std::path::PathBuf;

use nearcount::judge::Checker;

use super::judgement::{Case, FaultList};
use crate::io::files::is_standard;
use crate::io::folders::Listing;
use crate::io::input::InputFile;
use crate::io::progress::Progress;
use crate::many::{Job, Schedule, Tally};
use crate::options::ReadOptions;
use crate::report::console::{Lines, write_line};
use crate::report::{Outcome, Status, Trouble, name_of, print, tell};

pub struct Check<'a> {
    pub extension: &'a str,
    pub ignore_space: bool,
    /// Whether each faulty field gets a line, and not only an output's first.
    pub lists_all: bool,
}

/// What is left to say about an output that could be judged.
struct Finding {
    is_accepted: bool,
    warning: Option<String>,
}

impl Check<'_> {
    pub fn run(&self, paths: &[PathBuf], reading: &ReadOptions) -> Outcome {
        if paths.iter().any(|path| is_standard(path)) {
            let message = "--extension needs files to look beside, not standard input";
            return Err(Trouble::Other(message.to_owned()));
        }
        let solver = reading.solver()?;
        let listing = Listing::of(paths);
        let mut tally = Tally::after_listing(&listing.errors);
        let progress = Progress::of_files(&listing.files, false);
        let schedule = Schedule {
            files: &listing.files,
            solver: &solver,
            threads: reading.threads(),
        };
        let conclude = |finding: Result<Finding, Trouble>, _: &mut Lines| {
            tally.add(match finding {
                Ok(finding) => finding.report(),
                Err(trouble) => trouble.report(),
            });
            Ok(())
        };
        schedule.run(&mut Lines, |job| self.judge(job, &progress), conclude)?;
        if !listing.files.is_empty() {
            print(tally.last_line("outputs are rejected or missing"))?;
        }
        Ok(tally.status())
    }

    fn judge(&self, job: Job<'_>, progress: &Progress) -> Result<Finding, Trouble> {
        let checker = Checker::from(job.solver.clone()).ignore_space(self.ignore_space);
        let case = Case::open(job.path, None)?;
        let path = job.path.with_extension(self.extension);
        let output = match InputFile::open(&path) {
            Ok(output) => output,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                // A bad input may be why there is no output, and is the greater fault.
                let judgement = case.judge(&checker, io::empty(), None, progress)?;
                write_line(job.results, format_args!("{}: missing", name_of(&path)))?;
                return Ok(Finding {
                    is_accepted: false,
                    warning: judgement.warning,
                });
            }
            Err(error) => return Err(error.into()),
        };

        let prefix = format!("{}: ", output.name);
        let mut list = FaultList::new(&prefix, job.results);
        let listed = self.lists_all.then_some(&mut list);
        let judgement = case.judge(&checker, &output, listed, progress)?;
        if self.lists_all {
            if let Some(lost) = &judgement.lost {
                write_line(job.results, format_args!("{prefix}stopped at {lost}"))?;
            }
        } else if let Some(rejection) = &judgement.rejection {
            write_line(job.results, format_args!("{prefix}{rejection}"))?;
        }
        Ok(Finding {
            is_accepted: judgement.rejection.is_none(),
            warning: judgement.warning,
        })
    }
}

impl Finding {
    fn report(self) -> Status {
        if let Some(warning) = self.warning {
            tell(warning);
        }
        if self.is_accepted {
            Status::FINE
        } else {
            Status::WRONG
        }
    }
}
