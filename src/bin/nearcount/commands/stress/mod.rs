//! `nearcount stress`

use std::ffi::OsString;
use std::io::{Read, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use nearcount::Format;
use nearcount::judge::{Counterexample, Failure, Stress};

use crate::io::input::Input;
use crate::io::output::Output;
use crate::io::program::Program;
use crate::io::protected::Protected;
use crate::options::{FormatOptions, SideOptions, seconds, seed_or_random};
use crate::report::{Outcome, Status, Trouble, print, print_excerpt, warn_of_ignored_text};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount stress -f minesweeper --save small.in -- python3 solution.py")]
pub struct Arguments {
    /// The same seed gives the same inputs [default: a new one, printed on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try, edge cases included
    #[arg(long, value_name = "N", default_value = "500")]
    runs: NonZero<u64>,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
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
    if arguments.timeout.is_zero() {
        return Err(Trouble::Other(
            "--timeout must be more than 0 seconds".to_owned(),
        ));
    }
    let (format, seed) = match arguments.input {
        Some(_) => (arguments.format.optional()?.unwrap_or(Format::AUTO), 0),
        None => (arguments.format.required()?, seed_or_random(arguments.seed)),
    };
    let program = Program {
        name: &arguments.command[0],
        arguments: &arguments.command[1..],
        timeout: arguments.timeout,
    };
    let mut protected = Protected::inputs(&arguments.input);
    protected.add("the program, or one of its arguments", program.files());
    arguments
        .save
        .iter()
        .try_for_each(|path| protected.permit(path))?;
    let stress = Stress::new(format, seed)
        .runs(arguments.runs.get())
        .ignore_space(arguments.ignore_space);
    let stress = arguments.sides.apply(stress, Stress::rows, Stress::columns);
    let found = match &arguments.input {
        Some(path) => run_on(
            &stress.concatenated(arguments.concatenated),
            &Input::open(path)?,
            &program,
        )?,
        None => run_many(&stress, seed, arguments.runs, &program)?,
    };
    let Some((heading, found)) = found else {
        return Ok(Status::FINE);
    };
    show(&heading, &found, arguments.timeout)?;
    if let Some(path) = &arguments.save {
        let mut output = Output::create(path, &protected)?;
        output.write_all(&found.input)?;
        output.commit()?;
    }
    Ok(Status::WRONG)
}

/// A failure and the line that introduces it. A pass has been reported.
type Found = Result<Option<(String, Counterexample)>, Trouble>;

fn run_many(stress: &Stress, seed: u64, runs: NonZero<u64>, program: &Program<'_>) -> Found {
    let found = stress.run(|input| program.run(input))?;
    if found.is_none() {
        print(format_args!("accepted: {runs} runs, seed {seed}"))?;
    }
    Ok(found.map(|found| {
        (
            format!(
                "Run {} with seed {seed} failed. Its input, shrunk:",
                found.run
            ),
            found,
        )
    }))
}

fn run_on(stress: &Stress, mut input: &Input, program: &Program<'_>) -> Found {
    let (name, mut text) = (&input.name, Vec::new());
    input.read_to_end(&mut text)?;
    let (found, summary) = stress
        .run_on(&text, |input| program.run(input))
        .map_err(|error| Trouble::in_input(name, &error))?;
    warn_of_ignored_text(name, summary);
    if found.is_none() {
        print(format_args!("accepted: {name}"))?;
    }
    Ok(found.map(|found| match found.run {
        1 => (
            format!("The program fails on {name}. The input, shrunk:"),
            found,
        ),
        _ => (
            format!(
                "The program fails on {name} only as it is spelled, and not in the clean layout:"
            ),
            found,
        ),
    }))
}

/// The verdict is the last line, so that a loop over solutions can make a table of them.
fn show(heading: &str, found: &Counterexample, timeout: Duration) -> Result<(), Trouble> {
    for (heading, text, most_lines) in [
        (heading, &found.input, 50),
        ("Expected output:", &found.expected, 20),
        ("The program wrote:", &found.output, 20),
    ] {
        print(format_args!("{heading}\n"))?;
        print_excerpt(text, most_lines)?;
    }
    let (details, verdict) = match &found.failure {
        Failure::WrongAnswer(difference) => {
            (difference.picture(), format!("wrong answer: {difference}"))
        }
        Failure::PresentationError(difference) => {
            (None, format!("presentation error: {difference}"))
        }
        Failure::Crash {
            status, complaint, ..
        } => (Some(complaint.as_str()), format!("crash: {status}")),
        Failure::TimeOut => (
            None,
            format!("time-out: still running after {} s", timeout.as_secs_f64()),
        ),
        Failure::NoExit => (
            None,
            format!(
                "no exit: the answer is right, but the program was still running after {} s",
                timeout.as_secs_f64()
            ),
        ),
        Failure::Flood => (
            None,
            "flood of output: far more than the answer needs".to_owned(),
        ),
        other => (None, format!("{other:?}")),
    };
    if let Some(details) = details.filter(|details| !details.is_empty()) {
        print(format_args!("{details}\n"))?;
    }
    Ok(print(verdict)?)
}
