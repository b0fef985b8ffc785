//! `nearcount selftest`

use std::path::PathBuf;
use std::time::Duration;

use nearcount::Kernel;
use nearcount::judge::SelfTest;

use crate::io::input::Input;
use crate::io::progress::reporter;
use crate::options::{FormatOptions, random_seed, seconds};
use crate::report::{Outcome, Status, Trouble, print, print_excerpt, warn_of_ignored_text};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount selftest --seconds 30")]
pub struct Arguments {
    /// Compare on this input and not on generated fields
    file: Option<PathBuf>,
    /// The input is several files joined: go on after '0 0'
    #[arg(long)]
    concatenated: bool,
    /// The same seed gives the same fields [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to go on with random fields. The awkward shapes always run
    #[arg(long, value_name = "N", default_value = "3", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    format: FormatOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let (format, seed) = (
        arguments.format.optional()?,
        arguments.seed.unwrap_or_else(random_seed),
    );
    let test = SelfTest::new(seed)
        .format(format)
        .concatenated(arguments.concatenated);
    print(format_args!("seed: {seed}"))?;
    let report = match &arguments.file {
        None => test.run(arguments.seconds),
        Some(path) => {
            let (input, start) = Input::open(path)?.rewindable()?;
            let progress = reporter(&input, false);
            let reopen = || {
                input.rewind(start);
                input.source(&progress)
            };
            let outcome = test.run_from(reopen);
            drop(progress);
            let (report, summary) =
                outcome.map_err(|error| Trouble::in_input(&input.name, &error))?;
            warn_of_ignored_text(&input.name, summary);
            report
        }
    };
    let ran: Vec<&str> = report.kernels.iter().map(|kernel| kernel.name()).collect();
    let lacking: Vec<&str> = Kernel::NAMES
        .iter()
        .copied()
        .filter(|name| !ran.contains(name))
        .collect();
    let threads: Vec<String> = report.threads.iter().map(usize::to_string).collect();
    print(format_args!("ran: {}", ran.join(" ")))?;
    print(format_args!("this CPU lacks: {}", lacking.join(" ")))?;
    print(format_args!("threads: {}", threads.join(" ")))?;
    print(format_args!("cells compared: {}", report.cells))?;
    let Some(mismatch) = report.mismatch else {
        print("ok: every kernel that ran agrees with the scalar reference")?;
        return Ok(Status::FINE);
    };
    print(format_args!("\nThis input, in {:?}:\n", mismatch.format))?;
    print_excerpt(&mismatch.input, 100)?;
    let (kernel, threads, bytes) = (mismatch.kernel, mismatch.threads, mismatch.read_size);
    let setup = match mismatch.edge {
        Some(edge) => format!("as a Grid with Edge::{edge:?}"),
        None => format!("threads: {threads}, bytes read at a time: {bytes}"),
    };
    print(format_args!(
        "mismatch: {kernel} disagrees with the reference ({setup})"
    ))?;
    Ok(Status::WRONG)
}
