//! `nearcount stats` says what any number of inputs hold between them.

mod json;
mod text;

use std::io;
use std::path::PathBuf;

use nearcount::judge::Stats;

use crate::many::{Inputs, Job, Results};
use crate::options::ReadOptions;
use crate::report::{Outcome, Status, Trouble, print, warning_on_end};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount stats -f minesweeper cases
  nearcount stats --concatenated archive.in")]
pub struct Arguments {
    /// Inputs to sum, or folders of *.in; '-' is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadOptions,
}

/// Every bad input is reported. No figures are then printed, since they would pass for the whole.
pub fn run(arguments: &Arguments) -> Outcome {
    let inputs = Inputs::list(&arguments.files, arguments.reading.solver()?);
    let mut sum = None;
    let tally = inputs.for_each(&mut io::sink(), Part::of, |part| part.add_to(&mut sum));
    if tally.status() == Status::FINE
        && let Some(sum) = sum
    {
        if arguments.json {
            print(format_args!("{:#}", json::figures(&sum)))?;
        } else {
            print(text::report(&sum))?;
        }
    }
    Ok(tally.status())
}

/// What one of the inputs holds.
struct Part {
    name: String,
    stats: Stats,
}

impl Part {
    fn of(job: &mut Job<'_>, _: Results<'_>) -> Result<Self, Trouble> {
        let stats = job.read(|source| Stats::of(&job.solver, source))?;
        let name = job.input.name.clone();
        job.message = warning_on_end(&name, stats.input);
        Ok(Self { name, stats })
    }

    fn add_to(self, sum: &mut Option<Stats>) -> Outcome {
        match sum {
            None => *sum = Some(self.stats),
            Some(sum) => {
                let added = sum.add(&self.stats);
                added.map_err(|error| Trouble::in_input(&self.name, &error))?;
            }
        }
        Ok(Status::FINE)
    }
}
