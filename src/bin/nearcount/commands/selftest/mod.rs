//! `nearcount selftest`: compares every kernel with the reference, and hands over any mismatch.

mod bug_report;
mod replay;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use nearcount::Kernel;
use nearcount::command::selftest::{compare, reading_as};
use nearcount::judge::{SelfTest, SelfTestReport};

use crate::io::files::is_standard;
use crate::io::folders::Listed;
use crate::io::input::InputFile;
use crate::io::interrupt;
use crate::io::protected::Protected;
use crate::io::{progress, steps};
use crate::options::{FormatOptions, RestOptions, SideOptions, random_seed, seconds};
use crate::report::{Outcome, Status, Trouble, grouped, print, tell, warn_of_end};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount selftest --seconds 30")]
#[command(mut_group("SideOptions", |group| group.conflicts_with("file")))]
#[command(mut_arg("rows", |rows| rows.help("Rows in a generated field [default: mostly few]")))]
#[command(mut_arg("columns", |columns| columns.help("Its columns [default: up to 5000]")))]
pub struct Arguments {
    /// Compare on this input and not on generated fields
    file: Option<PathBuf>,
    #[command(flatten)]
    rest: RestOptions,
    /// Read FILE so many bytes at a time, as a mismatch's report says [default: the seed picks]
    #[arg(long, value_name = "BYTES", requires = "file")]
    read_size: Option<usize>,
    /// The same seed gives the same fields [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to go on with random fields. The awkward shapes always run
    #[arg(long, value_name = "N", default_value = "3", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    sides: SideOptions,
    /// Write the shrunk input of a mismatch here [default: a new file in this folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    format: FormatOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let seed = arguments.seed.unwrap_or_else(random_seed);
    let test = configure(arguments, seed)?;
    let protected = Protected::inputs(&arguments.file);
    if let Some(path) = &arguments.save {
        if is_standard(path) {
            let message = "--save needs a file, since the report goes to standard output";
            return Err(Trouble::Other(message.to_owned()));
        }
        protected.permit(path)?;
    }

    print(format_args!("seed: {seed}"))?;
    let report = match &arguments.file {
        Some(path) => compare_on_file(&test, path)?,
        None => search(&test, arguments.seconds)?,
    };
    print_totals(&report)?;
    let Some(mismatch) = report.mismatch else {
        print("ok: every kernel that ran agrees with the scalar reference")?;
        return Ok(Status::FINE);
    };
    bug_report::hand_over(&mismatch, seed, arguments.save.as_deref(), &protected)?;
    Ok(Status::WRONG)
}

fn configure(arguments: &Arguments, seed: u64) -> Result<SelfTest, Trouble> {
    let solver = arguments.rest.solver(arguments.format.optional()?);
    let test = reading_as(SelfTest::new(seed), &solver);
    let mut test = arguments
        .sides
        .apply(test, SelfTest::rows, SelfTest::columns);
    if let Some(bytes) = arguments.read_size {
        test = test.read_size(bytes);
    }
    Ok(test)
}

fn compare_on_file(test: &SelfTest, path: &Path) -> Result<SelfTestReport, Trouble> {
    let (input, start) = InputFile::open(path)?.rewindable()?;
    let progress = progress::Progress::of_files(&[Listed::at(path)]);
    let show = |bytes| progress.show(bytes);
    let reopen = || {
        input.rewind(start);
        input.source(&show)
    };
    let result = compare(test, &reopen);
    let (report, summary) = result.map_err(|error| Trouble::in_input(&input.name, &error))?;
    if let Some(summary) = summary {
        warn_of_end(&input.name, summary);
    }
    Ok(report)
}

/// Compares on generated fields until the time is up, or the user has had enough.
fn search(test: &SelfTest, duration: Duration) -> Result<SelfTestReport, Trouble> {
    let is_interrupted = interrupt::defer();
    let progress = steps::Progress::new();
    let start = Instant::now();
    let mut minutes_told = 0;
    let report = test.run_while(duration, |cells| {
        let news = format!("{} cells compared", grouped(cells));
        progress.show(&news, start.elapsed().div_duration_f64(duration));
        // A log has no bar, so it gets a line each minute.
        let minutes = start.elapsed().as_secs() / 60;
        if minutes > minutes_told && !io::stderr().is_terminal() {
            minutes_told = minutes;
            tell(format_args!("{minutes} min: {news}"));
        }
        !is_interrupted.load(Ordering::Relaxed)
    });
    if is_interrupted.load(Ordering::Relaxed) {
        let seconds = start.elapsed().as_secs();
        tell(format_args!("interrupted after {seconds} s"));
    }
    Ok(report?)
}

fn print_totals(report: &SelfTestReport) -> io::Result<()> {
    let ran: Vec<&str> = report.kernels.iter().map(|kernel| kernel.name()).collect();
    let mut lacking = Kernel::NAMES.to_vec();
    lacking.retain(|name| !ran.contains(name));
    let threads: Vec<String> = report.threads.iter().map(usize::to_string).collect();
    print(format_args!("ran: {}", ran.join(" ")))?;
    print(format_args!("this CPU lacks: {}", lacking.join(" ")))?;
    print(format_args!("threads: {}", threads.join(" ")))?;
    print(format_args!("cells compared: {}", report.distinct_cells))
}
