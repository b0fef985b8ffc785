//! Runs the program on each of the user's own inputs, and keeps count of the verdicts.

use std::collections::BTreeMap;
use std::io::{self, Read};

use nearcount::ErrorKind;
use nearcount::command::stress::{Finding, try_input};

use super::show::notes_on_format;
use super::{Arguments, Report};
use crate::io::interrupt;
use crate::io::program::Program;
use crate::io::steps::Progress;
use crate::many::{Inputs, Job};
use crate::report::{Outcome, Status, Trouble, counted, grouped, print, tell_notes, warn_of_end};

/// A verdict's line names this many of its inputs.
const MOST_NAMES: usize = 5;

/// `accepted` comes after every failure.
const ACCEPTED: (u8, &str) = (u8::MAX, "accepted");

/// A bad input is reported and skipped. Only a program that cannot be run is an error.
pub fn search(
    arguments: &Arguments,
    inputs: &Inputs,
    program: &Program,
    report: Report<'_>,
) -> Outcome {
    let solution = &mut |input: &[u8]| program.run(input);
    let mut verdicts = Verdicts::default();
    let mut tally = inputs.tally;
    let progress = Progress::new();
    for (index, job) in inputs.one_by_one().enumerate() {
        let share = index as f64 / inputs.files.len() as f64;
        progress.show(&format!("input {}", index + 1), share);
        let (job, text) = match job.and_then(with_text) {
            Ok(read) => read,
            Err(trouble) => {
                tally.add(trouble.report());
                continue;
            }
        };
        let name = &job.input.name;
        match try_input(&job.solver, arguments.ignore_space, &text, solution) {
            Ok((finding, summary)) => {
                warn_of_end(name, summary);
                if let Some(finding) = &finding {
                    tally.add(Status::WRONG);
                    if arguments.all {
                        print(format_args!("{name}: {}", finding.counterexample.failure))?;
                    }
                }
                verdicts.add(name, finding);
            }
            Err(_) if interrupt::has_come() => break,
            Err(error) if error.kind() == ErrorKind::Solution => return Err(error.into()),
            Err(error) => tally.add(Trouble::in_input(name, &error).report()),
        }
    }
    drop(progress);

    let is_one_file = inputs.files.len() == 1 && !inputs.has_folder && !arguments.all;
    let last_line = verdicts.last_line(is_one_file);
    let ending = if interrupt::has_come() {
        ", before an interrupt"
    } else {
        ""
    };
    if verdicts.worst.is_some() && !is_one_file && !arguments.all {
        verdicts.print_each()?;
    }
    if let Some((name, finding)) = verdicts.worst {
        if arguments.all && arguments.save.is_none() {
            tell_notes(&notes_on_format(arguments.format.optional()?, &finding));
        } else {
            report(&format!("The program fails on {name}"), finding)?;
        }
    }
    if let Some(line) = last_line {
        print(format_args!("{line}{}{ending}", tally.shortfall()))?;
    }
    Ok(tally.status())
}

fn with_text(job: Job<'_>) -> Result<(Job<'_>, Vec<u8>), Trouble> {
    let mut text = Vec::new();
    (&job.input).read_to_end(&mut text)?;
    Ok((job, text))
}

#[derive(Default)]
struct Verdicts {
    /// The inputs that got each verdict, by its rank and its name.
    groups: BTreeMap<(u8, &'static str), Group>,
    /// The smallest input with the gravest verdict, and its name. Only it stays in memory.
    worst: Option<(String, Finding)>,
}

#[derive(Default)]
struct Group {
    count: u64,
    first_names: Vec<String>,
}

impl Verdicts {
    fn add(&mut self, name: &str, finding: Option<Finding>) {
        let Some(finding) = finding else {
            self.groups.entry(ACCEPTED).or_default().add(name);
            return;
        };
        interrupt::defer();
        let failure = &finding.counterexample.failure;
        let verdict = (failure.rank(), failure.verdict());
        self.groups.entry(verdict).or_default().add(name);

        let is_worse = |(_, worst): &(String, Finding)| precedence(&finding) < precedence(worst);
        if self.worst.as_ref().is_none_or(is_worse) {
            self.worst = Some((name.to_owned(), finding));
        }
    }

    /// Prints a line for each verdict, gravest first, and then an empty one.
    fn print_each(&self) -> io::Result<()> {
        for ((_, verdict), group) in &self.groups {
            let mut names = group.first_names.join(", ");
            let unnamed = group.count - group.first_names.len() as u64;
            if unnamed > 0 {
                names += &format!(" and {} more", grouped(unnamed));
            }
            print(format_args!(
                "{verdict} on {}: {names}",
                inputs(group.count)
            ))?;
        }
        print("")
    }

    /// There is none if no input could be judged, or if the report of one file says it all.
    fn last_line(&self, is_one_file: bool) -> Option<String> {
        let (&(_, verdict), gravest) = self.groups.first_key_value()?;
        let all = inputs(self.groups.values().map(|group| group.count).sum());
        match (&self.worst, is_one_file) {
            (None, true) => Some(format!("accepted: {}", gravest.first_names[0])),
            (None, false) => Some(format!("accepted: {all}")),
            (Some(_), true) => None,
            (Some(_), false) => Some(format!("{verdict} on {} of {all}", grouped(gravest.count))),
        }
    }
}

impl Group {
    fn add(&mut self, name: &str) {
        self.count += 1;
        if self.first_names.len() < MOST_NAMES {
            self.first_names.push(name.to_owned());
        }
    }
}

/// The finding with the least of these is the one to report.
fn precedence(finding: &Finding) -> (u8, usize) {
    let found = &finding.counterexample;
    (found.failure.rank(), found.input.len())
}

fn inputs(count: u64) -> String {
    counted(count, "input", "inputs")
}
