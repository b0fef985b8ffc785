//! `check --extension` judges the output beside each of many inputs, and lists those that fail.

use std::io;
use std::path::PathBuf;

use nearcount::Solver;

use super::judgement::{FaultList, Leniency, refuse_own_input};
use crate::io::files::is_standard;
use crate::io::input::InputFile;
use crate::many::{Inputs, Job, Results};
use crate::report::console::{Lines, write_line};
use crate::report::{Outcome, Status, Trouble, name_of, print, tell_notes};

pub struct Check<'a> {
    pub extension: &'a str,
    pub leniency: Leniency,
    /// Whether each faulty field gets a line, and not only an output's first.
    pub lists_all: bool,
}

impl Check<'_> {
    pub fn run(&self, paths: &[PathBuf], solver: Solver) -> Outcome {
        if paths.iter().any(|path| is_standard(path)) {
            let message = "--extension needs files to look beside, not standard input";
            return Err(Trouble::Other(message.to_owned()));
        }
        let inputs = Inputs::list(paths, solver);
        // A wrong format would give most outputs the same notes, so they are told once.
        let mut fullest_notes = String::new();
        let conclude = |(status, notes): (Status, String)| {
            if notes.len() > fullest_notes.len() {
                fullest_notes = notes;
            }
            Ok(status)
        };
        let judge = |job: &mut Job<'_>, results: Results<'_>| self.judge(job, results);
        let tally = inputs.for_each(&mut Lines, judge, conclude);
        tell_notes(&fullest_notes);
        if tally.is_worth_telling() {
            print(tally.last_line("outputs are rejected or missing"))?;
        }
        Ok(tally.status())
    }

    /// Returns the output's status, and the notes on it.
    fn judge(&self, job: &mut Job<'_>, results: Results<'_>) -> Result<(Status, String), Trouble> {
        let path = job.path.with_extension(self.extension);
        let output = match InputFile::open(&path) {
            Ok(output) => output,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                // A bad input may be why there is no output, and is the greater fault.
                job.message = self.leniency.judge(job, io::empty(), None, None)?.warning;
                write_line(results, format_args!("{}: missing", name_of(&path)))?;
                return Ok((Status::WRONG, String::new()));
            }
            Err(error) => return Err(error.into()),
        };

        refuse_own_input(job.path, &path)?;
        let prefix = format!("{}: ", output.name);
        let mut list = FaultList::new(&prefix, results);
        let listed = self.lists_all.then_some(&mut list);
        let judgement = self.leniency.judge(job, &output, None, listed)?;
        if self.lists_all {
            if let Some(lost) = &judgement.lost {
                write_line(results, format_args!("{prefix}stopped at {lost}"))?;
            }
        } else if let Some(failure) = &judgement.failure {
            write_line(results, format_args!("{prefix}{failure}"))?;
        }
        let status = judgement.status();
        job.message = judgement.warning;
        Ok((status, judgement.notes))
    }
}
