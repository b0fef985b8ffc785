//! `nearcount tidy`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use nearcount::judge::Tidy;

use crate::io::input::InputFile;
use crate::io::output::Output;
use crate::io::progress::with_progress;
use crate::io::protected::Protected;
use crate::options::{ReadOptions, range};
use crate::report::{Outcome, Status, Trouble, warn_of_ignored_text};

/// A larger bare grid waits for its header in a temporary file.
const SCRATCH_IN_MEMORY: usize = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount tidy board.csv -o board.in
  nearcount tidy --concatenated --field 1234567 archive.in")]
pub struct Arguments {
    /// The input; '-' is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Write only these fields, counted from 1 straight through a joined file
    #[arg(long, value_name = "A..B", value_parser = range)]
    field: Option<RangeInclusive<u64>>,
    /// Write here. A regular file is replaced only by a complete input
    #[arg(short, long, default_value = "-", hide_default_value = true)]
    output: PathBuf,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let (solver, input) = (
        arguments.reading.solver()?,
        InputFile::open(&arguments.file)?,
    );
    let tidy = arguments.field.clone().into_iter().fold(
        Tidy::from(solver.interactive(input.is_terminal())),
        Tidy::fields,
    );
    let mut output = Output::create(&arguments.output, &Protected::inputs([&arguments.file]))?;
    let scratch = tempfile::spooled_tempfile(SCRATCH_IN_MEMORY);
    let summary = with_progress(&input, output.is_terminal(), |source| {
        output.in_chunks(input.len.is_none(), |output| {
            tidy.write(source, output, scratch)
        })
    })?;
    warn_of_ignored_text(
        &input.name,
        summary.map_err(|error| match error.kind() {
            nearcount::ErrorKind::Write => Trouble::from(error),
            _ => Trouble::in_input(&input.name, &error),
        })?,
    );
    output.commit()?;
    Ok(Status::FINE)
}
