//! `nearcount stress`

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use nearcount::judge::{Counterexample, Failure, Stress};

use crate::options::{FormatOptions, SideOptions, seconds, seed_or_random};
use crate::output::Output;
use crate::program::Program;
use crate::protected::Protected;
use crate::report::{Outcome, Status, Trouble, print, print_input};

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
        return Err(Trouble::Other("--timeout must be more than 0 seconds".to_owned()));
    }
    let (format, seed) = (arguments.format.required()?, seed_or_random(arguments.seed));
    let program =
        Program { name: &arguments.command[0], arguments: &arguments.command[1..], timeout: arguments.timeout };
    let mut protected = Protected::default();
    protected.add("the program, or one of its arguments", program.files());
    arguments.save.iter().try_for_each(|path| protected.permit(path))?;
    let stress = Stress::new(format, seed).runs(arguments.runs.get()).ignore_space(arguments.ignore_space);
    let stress = arguments.sides.apply(stress, Stress::rows, Stress::columns);
    let Some(found) = stress.run(|input| program.run(input))? else {
        print(format_args!("accepted: {} runs, seed {seed}", arguments.runs))?;
        return Ok(Status::FINE);
    };
    show(&found, seed, arguments.timeout)?;
    if let Some(path) = &arguments.save {
        let mut output = Output::create(path, &protected)?;
        output.write_all(&found.input)?;
        output.commit()?;
    }
    Ok(Status::WRONG)
}

/// The verdict is the last line, so that a loop over solutions can make a table of them.
fn show(found: &Counterexample, seed: u64, timeout: Duration) -> Result<(), Trouble> {
    print(format_args!("Run {} with seed {seed} failed. Its input, shrunk:\n", found.run))?;
    print_input(&found.input)?;
    let (details, verdict) = match &found.failure {
        Failure::WrongAnswer(difference) => (difference.picture(), format!("wrong answer: {difference}")),
        Failure::PresentationError(difference) => (None, format!("presentation error: {difference}")),
        Failure::Crash { status, complaint, .. } => (Some(complaint.as_str()), format!("crash: {status}")),
        Failure::TimeOut => (None, format!("time-out: still running after {} s", timeout.as_secs_f64())),
        Failure::Flood => (None, "flood of output: far more than the answer needs".to_owned()),
        other => (None, format!("{other:?}")),
    };
    if let Some(details) = details.filter(|details| !details.is_empty()) {
        print(format_args!("{details}\n"))?;
    }
    Ok(print(verdict)?)
}
