//! `nearcount stress`: runs a program until it fails, and reports a small input that it fails on.
//!
//! Once a failure has been found, Ctrl-C only stops the runs, and the failure is still reported.

mod excerpt;
mod show;

use std::ffi::OsString;
use std::io::Read;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nearcount::Solver;
use nearcount::command::stress::{Finding, Search, try_input};
use nearcount::judge::Stress;

use crate::io::input::InputFile;
use crate::io::interrupt;
use crate::io::output::Output;
use crate::io::program::Program;
use crate::io::protected::Protected;
use crate::options::{FormatOptions, SideOptions, seed_or_random, timeout};
use crate::report::{Outcome, Status, Trouble, print, tell, warn_of_end};

const DEFAULT_RUNS: u64 = 500;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount stress -f minesweeper --save small.in -- python3 solution.py")]
pub struct Arguments {
    /// The same seed gives the same inputs [default: a new one, printed on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try, edge cases included [default: 500]
    #[arg(long, value_name = "N")]
    runs: Option<NonZero<u64>>,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = timeout)]
    timeout: Duration,
    /// Accept the right words with any spacing
    #[arg(long)]
    ignore_space: bool,
    #[command(flatten)]
    sides: SideOptions,
    /// Try only this input, and shrink it. No limits bind it
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// That input is several files joined: take all their fields
    #[arg(long, requires = "input")]
    concatenated: bool,
    /// Write the shrunk input here
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The program and its arguments. No shell sees them
    #[arg(value_name = "PROGRAM", last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    format: FormatOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let program = Program {
        name: arguments.command[0].clone(),
        arguments: arguments.command[1..].to_vec(),
        timeout: arguments.timeout,
    };
    let mut protected = Protected::inputs(&arguments.input);
    protected.add("the program, or one of its arguments", program.files());
    // A refusal should come now, and not after a minute of shrinking.
    let save = match &arguments.save {
        Some(path) => Some(Output::create(path, &protected)?),
        None => None,
    };

    let found = match &arguments.input {
        Some(path) => try_own_input(arguments, path, &program)?,
        None => try_generated_inputs(arguments, &program)?,
    };
    let Some((heading, mut finding)) = found else {
        return Ok(Status::FINE);
    };
    interrupt::defer();
    let shrinking = finding.shrink(&mut |input| program.run(input));
    if interrupt::has_come() {
        tell("interrupted, so the input may not be the smallest that fails");
    } else if let Err(error) = shrinking {
        tell(format_args!("shrinking stopped: {}", Trouble::from(error)));
    }
    show::failure(&heading, &finding, arguments.save.as_deref())?;
    if let Some(save) = save {
        save.attach(&finding.counterexample.input)?;
    }
    Ok(Status::WRONG)
}

/// Reports a pass, or returns the failure and a sentence that introduces it.
fn try_generated_inputs(
    arguments: &Arguments,
    program: &Program,
) -> Result<Option<(String, Finding)>, Trouble> {
    let format = arguments.format.required()?;
    let seed = seed_or_random(arguments.seed);
    let runs = arguments.runs.map_or(DEFAULT_RUNS, NonZero::get);
    let stress = Stress::new(format, seed)
        .runs(runs)
        .ignore_space(arguments.ignore_space);
    let stress = arguments.sides.apply(stress, Stress::rows, Stress::columns);

    let mut search = Search::new(&stress)?;
    while !search.is_over() {
        let tried = search.try_next(&mut |input| program.run(input));
        if interrupt::has_come() {
            break;
        }
        tried?;
        if search.finding.is_some() {
            interrupt::defer();
        }
    }
    let Some(finding) = search.finding else {
        print(format_args!("accepted: {runs} runs, seed {seed}"))?;
        return Ok(None);
    };
    let heading = format!(
        "Run {} with seed {seed} failed.",
        finding.counterexample.run
    );
    Ok(Some((heading, finding)))
}

/// Reports a pass, or returns the failure and a sentence that introduces it.
fn try_own_input(
    arguments: &Arguments,
    path: &Path,
    program: &Program,
) -> Result<Option<(String, Finding)>, Trouble> {
    warn_of_unused_options(arguments);
    let solver = Solver::new()
        .format(arguments.format.optional()?)
        .concatenated(arguments.concatenated);

    let input = InputFile::open(path)?;
    let name = &input.name;
    let mut text = Vec::new();
    (&input).read_to_end(&mut text)?;
    let solution = &mut |input: &[u8]| program.run(input);
    let (finding, summary) = try_input(&solver, arguments.ignore_space, &text, solution)
        .map_err(|error| Trouble::in_input(name, &error))?;
    warn_of_end(name, summary);

    let Some(finding) = finding else {
        print(format_args!("accepted: {name}"))?;
        return Ok(None);
    };
    let heading = if finding.is_misread {
        format!("The program fails on {name} only as it is spelled, and not in the clean layout.")
    } else {
        format!("The program fails on {name}.")
    };
    Ok(Some((heading, finding)))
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
                "nearcount: warning: {option} is ignored, since --input is the only input"
            ));
        }
    }
}
