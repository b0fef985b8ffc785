//! `nearcount bench`: measures each kernel's throughput in memory, beside `memcpy`'s.

mod measure;
mod sample;
mod show;

use std::path::PathBuf;

use crate::options::FormatOptions;
use crate::report::{Outcome, Status, print, tell};
use sample::Sample;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount bench cases.in --json")]
pub struct Arguments {
    /// Time the first 32 MiB of this input, repeated if it is shorter [default: random fields within the judge's limits]
    file: Option<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    format: FormatOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let format = arguments.format.optional()?;
    let sample = match &arguments.file {
        Some(path) => Sample::read(path, format)?,
        None => Sample::generated(format)?,
    };
    let mut entries = measure::entries();
    if let Some(wrong) = measure::first_wrong(&entries, &sample) {
        tell(format_args!(
            "nearcount: {} disagrees with the reference; run 'nearcount selftest'",
            wrong.name()
        ));
        return Ok(Status::WRONG);
    }
    measure::take_turns(&mut entries, &sample);
    if arguments.json {
        print(show::json(&entries, &sample))?;
    } else {
        print(show::table(&entries, &sample))?;
    }
    Ok(Status::FINE)
}
