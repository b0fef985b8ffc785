//! `nearcount bench`: measures each kernel's throughput in memory, beside `memcpy`'s.

mod measure;
mod sample;
mod show;

use std::path::PathBuf;

use crate::options::{FormatOptions, RestOptions};
use crate::report::{Outcome, Status, print, tell};
use sample::Sample;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount bench cases.in --json")]
#[command(mut_group("RestOptions", |group| group.requires("file")))]
pub struct Arguments {
    /// Time 32 MiB of this input, cut or repeated [default: random fields]
    file: Option<PathBuf>,
    #[command(flatten)]
    rest: RestOptions,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    format: FormatOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let format = arguments.format.optional()?;
    let sample = match &arguments.file {
        Some(path) => Sample::read(path, format, &arguments.rest)?,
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
