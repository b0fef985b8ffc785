//! `nearcount stress`: runs a program until it fails, and reports a small input that it fails on.
//!
//! Once a failure has been found, Ctrl-C only stops the runs, and the failure is still reported.

mod excerpt;
mod inquiry;
mod own;
mod show;

use std::ffi::OsString;
use std::io;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use nearcount::command::stress::{Finding, Search};
use nearcount::judge::Stress;

use crate::io::interrupt;
use crate::io::output::Output;
use crate::io::program::Program;
use crate::io::protected::Protected;
use crate::io::steps::Progress;
use crate::many::Inputs;
use crate::options::{FormatOptions, RestOptions, SideOptions, seed_or_random, timeout};
use crate::report::{Outcome, Status, Trouble, print, tell};
use inquiry::Inquiry;

const DEFAULT_RUNS: u64 = 500;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount stress --input tests -- ./solution
  nearcount stress -f minesweeper --save small.in -- python3 solution.py")]
#[command(mut_group("RestOptions", |group| group.requires("input")))]
pub struct Arguments {
    /// Try only these files, or every *.in in a folder
    #[arg(long, value_name = "PATH", num_args = 1..)]
    input: Vec<PathBuf>,
    /// List every input that fails, and shrink none unless --save is given
    #[arg(long, requires = "input")]
    all: bool,
    #[command(flatten)]
    rest: RestOptions,
    /// The same seed gives the same inputs [default: new]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to generate [default: 500]
    #[arg(long, value_name = "N")]
    runs: Option<NonZero<u64>>,
    #[command(flatten)]
    sides: SideOptions,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = timeout)]
    timeout: Duration,
    /// Accept the right words with any spacing
    #[arg(long)]
    ignore_space: bool,
    /// Write the shrunk input here
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The program and its arguments. No shell sees them
    #[arg(value_name = "PROGRAM", last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    format: FormatOptions,
}

/// Shrinks and shows a failure, after a sentence that introduces it. That lacks its full stop.
type Report<'a> = Box<dyn FnOnce(&str, Finding) -> io::Result<()> + 'a>;

pub fn run(arguments: &Arguments) -> Outcome {
    // To `race` this begins another program, which here would pass untested.
    if arguments.command.iter().any(|word| word == "--") {
        let message = "stress tests one program, and found a second '--'; \
            test each program on its own or, if one needs a '--', put its command in a script";
        return Err(Trouble::Other(message.to_owned()));
    }
    let program = Program {
        name: arguments.command[0].clone(),
        arguments: arguments.command[1..].to_vec(),
        timeout: arguments.timeout,
    };
    let format = arguments.format.optional()?;
    let solver = arguments.rest.solver(format);
    let inputs = Inputs::list(&arguments.input, solver);
    // A refusal should come now, and not after a minute of shrinking.
    let mut save = None;
    if let Some(path) = &arguments.save {
        let mut protected = Protected::inputs(&inputs.files);
        protected.add("the program, or one of its arguments", program.files());
        save = Some(Output::create(path, &protected)?);
    }

    let report: Report<'_> = Box::new(|heading, mut finding| {
        let inquiry = Inquiry::hold(&mut finding, &program);
        let notes = show::notes_on_format(format, &finding);
        show::failure(
            heading,
            &finding,
            &inquiry,
            &notes,
            arguments.save.as_deref(),
        )?;
        match save {
            Some(save) => save.attach(&finding.counterexample.input),
            None => Ok(()),
        }
    });
    if arguments.input.is_empty() {
        return search_generated_inputs(arguments, &program, report);
    }
    warn_of_unused_options(arguments);
    own::search(arguments, &inputs, &program, report)
}

fn search_generated_inputs(
    arguments: &Arguments,
    program: &Program,
    report: Report<'_>,
) -> Outcome {
    let format = arguments.format.required()?;
    let seed = seed_or_random(arguments.seed);
    let runs = arguments.runs.map_or(DEFAULT_RUNS, NonZero::get);
    let stress = Stress::new(format, seed)
        .runs(runs)
        .ignore_space(arguments.ignore_space);
    let stress = arguments.sides.apply(stress, Stress::rows, Stress::columns);

    let mut search = Search::new(&stress)?;
    let progress = Progress::new();
    while !search.is_over() {
        let share = search.runs as f64 / runs as f64;
        progress.show(&format!("run {}", search.runs + 1), share);
        match search.try_next(&mut |input| program.run(input)) {
            Err(_) if interrupt::has_come() => break,
            tried => tried?,
        }
        if search.finding.is_some() {
            interrupt::defer();
        }
    }
    drop(progress);

    let Some(finding) = search.finding else {
        print(format_args!("accepted: {runs} runs, seed {seed}"))?;
        return Ok(Status::FINE);
    };
    let run = finding.counterexample.run;
    report(&format!("Run {run} with seed {seed} failed"), finding)?;
    Ok(Status::WRONG)
}

/// These options shape the generated inputs, and with `--input` there are none.
fn warn_of_unused_options(arguments: &Arguments) {
    let options = [
        ("--runs", arguments.runs.is_some()),
        ("--rows", arguments.sides.rows.is_some()),
        ("--columns", arguments.sides.columns.is_some()),
        ("--seed", arguments.seed.is_some()),
    ];
    for (option, is_given) in options {
        if is_given {
            tell(format_args!(
                "nearcount: warning: {option} is ignored, since nothing is generated with --input"
            ));
        }
    }
}
