//! `nearcount stats` says what any number of inputs hold between them.

mod json;
mod text;

use std::io;
use std::path::PathBuf;

use nearcount::judge::Stats;

use crate::io::folders::Listing;
use crate::io::input::InputFile;
use crate::io::progress::Progress;
use crate::many::{Job, Schedule, Tally};
use crate::options::ReadOptions;
use crate::report::{Outcome, Status, Trouble, print, warn_of_ignored_text};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount stats -f minesweeper cases
  nearcount stats --concatenated archive.in")]
pub struct Arguments {
    /// Inputs, which are summed. A folder stands for every *.in below it; '-' is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadOptions,
}

/// Every bad input is reported. No figures are then printed, since they would pass for the whole.
pub fn run(arguments: &Arguments) -> Outcome {
    let solver = arguments.reading.solver()?;
    let listing = Listing::of(&arguments.files);
    let mut tally = Tally::after_listing(&listing.errors);
    let progress = Progress::of_files(&listing.files, false);
    let schedule = Schedule {
        files: &listing.files,
        solver: &solver,
        threads: arguments.reading.threads(),
    };

    let mut sum = None;
    let conclude = |part: Result<Part, Trouble>, _: &mut io::Sink| {
        if let Err(trouble) = part.and_then(|part| part.add_to(&mut sum)) {
            tally.add(trouble.report());
        }
        Ok(())
    };
    schedule.run(&mut io::sink(), |job| Part::of(&job, &progress), conclude)?;
    // This clears the bar.
    drop(progress);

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
    fn of(job: &Job<'_>, progress: &Progress) -> Result<Self, Trouble> {
        let input = InputFile::open(job.path)?;
        let solver = job.solver.clone().interactive(input.is_terminal());
        let stats = progress.read(&input, |source| Stats::of(&solver, source));
        let name = input.name;
        let stats = stats.map_err(|error| Trouble::in_input(&name, &error))?;
        Ok(Self { name, stats })
    }

    fn add_to(self, sum: &mut Option<Stats>) -> Result<(), Trouble> {
        warn_of_ignored_text(&self.name, self.stats.input);
        let Some(sum) = sum else {
            *sum = Some(self.stats);
            return Ok(());
        };
        let added = sum.add(&self.stats);
        added.map_err(|error| Trouble::in_input(&self.name, &error))
    }
}
