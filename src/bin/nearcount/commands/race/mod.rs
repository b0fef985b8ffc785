//! `nearcount race`: times whole programs against each other, and says whether a gap is noise.
//!
//! An *entrant* is a program, and a *workload* is a file for its standard input. `lineup` runs the
//! entrants and checks their answers, `sizing` sizes the workloads, and `rounds` times them.
//! `standings` makes figures of the times, and `show` presents those.

mod entrant;
mod lineup;
mod recipe;
mod rounds;
mod show;
mod sizing;
mod standings;
mod workload;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::io::files::is_standard;
use crate::io::output::Output;
use crate::io::protected::Protected;
use crate::io::steps::Progress;
use crate::io::test_file::{is_test, refusal_of_test};
use crate::options::{
    FormatOptions, RestOptions, SideOptions, format_flags, seconds, seed_or_random, size, timeout,
};
use crate::report::{Outcome, Status, Trouble, print, tell};
use entrant::Entrant;
use lineup::Lineup;
use recipe::Recipe;
use rounds::Times;
use standings::Standings;
use workload::Workload;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount race -f minesweeper -- ./before -- ./after
  nearcount race --input huge.in
  nearcount race -f minesweeper --svg speed.svg -- python3 solve.py")]
#[command(mut_group("RestOptions", |group| group.requires("input")))]
pub struct Arguments {
    /// Race on this input [default: three generated ones]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rows", "columns", "size", "seed"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    rest: RestOptions,
    #[command(flatten)]
    sides: SideOptions,
    /// Of a workload, as 64MiB [default: 50 ms of work]
    #[arg(long, value_parser = size)]
    size: Option<u64>,
    /// The same seed gives the same fields [default: new]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to go on timing, in all
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = timeout)]
    timeout: Duration,
    /// Accept the right words with any spacing
    #[arg(long)]
    ignore_space: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Also draw them as a chart, in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Each program comes after a '--' of its own. No shell sees it
    #[arg(value_name = "PROGRAM", last = true)]
    commands: Vec<OsString>,
    /// Be the entrant `read`, which has to be a whole process like the others.
    #[arg(long, hide = true, exclusive = true)]
    only_read: bool,
    #[command(flatten)]
    format: FormatOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    if arguments.only_read {
        entrant::only_read()?;
        return Ok(Status::FINE);
    }

    let mut solve_flags = format_flags(arguments.format.optional()?);
    solve_flags.extend(arguments.rest.flags());
    let programs = entrant::programs(&arguments.commands, arguments.timeout)?;
    // A chart that cannot be written should be refused now, and not after the race.
    let chart = match &arguments.svg {
        Some(path) => Some(create_chart(path, arguments, &programs)?),
        None => None,
    };
    let mut entrants = entrant::yardsticks(&solve_flags)?;
    entrants.extend(programs);
    let mut lineup = Lineup::new(entrants, arguments.ignore_space);

    let progress = Progress::new();
    let (workloads, seed) = match &arguments.input {
        Some(path) => (vec![own_workload(arguments, path, &mut lineup)?], None),
        None => {
            let format = arguments.format.required()?;
            let seed = seed_or_random(arguments.seed);
            let recipes = Recipe::all(format, seed, &arguments.sides);
            let workloads = generated_workloads(&recipes, arguments.size, &mut lineup, &progress)?;
            (workloads, Some(seed))
        }
    };
    let all_times = race(&workloads, &mut lineup, arguments.seconds, progress)?;

    // Only now is it known who is wrong: a program may crash in the very last round.
    let mut standings = Vec::new();
    for (workload, mut times) in workloads.iter().zip(all_times) {
        if lineup.is_called_off() {
            times.fill(Vec::new());
        }
        standings.push(Standings::new(workload, &lineup.entrants, &times));
    }

    let faults = show::faults(&lineup.entrants);
    if arguments.json {
        print(show::json(&standings, seed))?;
        faults.iter().for_each(tell);
    } else if lineup.is_called_off() {
        print(format_args!(
            "{}\n\nSo the race is called off.",
            faults.join("\n\n")
        ))?;
    } else {
        print(show::report(&standings, &lineup.entrants))?;
    }
    if let Some(chart) = chart
        && !lineup.is_called_off()
    {
        chart.attach(show::chart(&standings).as_bytes())?;
    }
    Ok(if faults.is_empty() {
        Status::FINE
    } else {
        Status::WRONG
    })
}

fn create_chart(
    path: &Path,
    arguments: &Arguments,
    programs: &[Entrant],
) -> Result<Output, Trouble> {
    if is_standard(path) {
        let message = "--svg needs a file, since the report goes to standard output";
        return Err(Trouble::Other(message.to_owned()));
    }
    let mut protected = Protected::inputs(&arguments.input);
    for entrant in programs {
        protected.add(
            "a program, or one of its arguments",
            entrant.program.files(),
        );
    }
    let chart = Output::create(path, &protected)?;
    let solver = arguments.rest.solver(arguments.format.optional()?);
    if chart.is_draft() && is_test(path, &solver) {
        return Err(refusal_of_test(path).into());
    }
    Ok(chart)
}

/// Returns the times on each workload. An entrant that goes wrong is left holding its fault.
fn race(
    workloads: &[Workload],
    lineup: &mut Lineup,
    duration: Duration,
    progress: Progress,
) -> Result<Vec<Times>, Trouble> {
    let time_for_each = duration / workloads.len() as u32;
    let mut all_times = Vec::new();
    for (index, workload) in workloads.iter().enumerate() {
        let activity = format!("timing {}", workload.name);
        let show_share = |share: f64| {
            progress.show(&activity, (index as f64 + share) / workloads.len() as f64);
        };
        all_times.push(rounds::run(workload, lineup, time_for_each, show_share)?);
        // The timed runs' answers are thrown away, so a program may have stopped giving them.
        lineup.check(workload)?;
    }
    Ok(all_times)
}

fn own_workload(
    arguments: &Arguments,
    path: &Path,
    lineup: &mut Lineup,
) -> Result<Workload, Trouble> {
    let solver = arguments.rest.solver(arguments.format.optional()?);
    let has_programs = !arguments.commands.is_empty();
    let workload = Workload::own(path, solver, has_programs)?;
    lineup.check(&workload)?;
    Ok(workload)
}

fn generated_workloads(
    recipes: &[Recipe],
    size: Option<u64>,
    lineup: &mut Lineup,
    progress: &Progress,
) -> Result<Vec<Workload>, Trouble> {
    let has_size = recipes[0].format.allows_many_fields();
    if size.is_some() && !has_size {
        tell("nearcount: warning: --size is ignored, since an input in this format is one field");
    }

    let mut workloads = Vec::new();
    for recipe in recipes {
        progress.show(&format!("checking {}", recipe.name), 0.0);
        if has_size && size.is_none() {
            workloads.push(sizing::check_and_size(recipe, lineup)?);
        } else {
            let workload = recipe.write(size.filter(|_| has_size))?;
            lineup.check(&workload)?;
            workloads.push(workload);
        }
        if lineup.is_called_off() {
            break;
        }
    }
    Ok(workloads)
}
