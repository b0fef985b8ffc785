//! `nearcount tidy` writes any number of inputs as one, in the clean layout.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use nearcount::judge::{Joiner, Tidy};

use crate::io::folders::{Listed, Listing};
use crate::io::input::InputFile;
use crate::io::output::Output;
use crate::io::progress::Progress;
use crate::io::protected::Protected;
use crate::options::{ReadOptions, range};
use crate::report::{Outcome, Status, Trouble, ignored_text_warning, tell};

/// A larger bare grid waits for its header in a temporary file.
const SCRATCH_IN_MEMORY: usize = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount tidy board.csv -o board.in
  nearcount tidy -f minesweeper cases -o archive.in
  nearcount tidy --concatenated --field 1234567 archive.in")]
pub struct Arguments {
    /// Inputs, which are joined. A folder stands for every *.in below it; '-' is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// Write only these fields, counted from 1 straight through all the inputs
    #[arg(long, value_name = "A..B", value_parser = range)]
    field: Option<RangeInclusive<u64>>,
    /// Write here. A regular file is replaced only by a complete input
    #[arg(short, long, default_value = "-", hide_default_value = true)]
    output: PathBuf,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let solver = arguments.reading.solver()?;
    let files = Listing::of(&arguments.files).complete()?;
    let Some((first, later)) = files.split_first() else {
        return Ok(Status::FINE);
    };
    let first = InputFile::open(&first.path)?;
    // One solver reads all the inputs, and only a person's typing should end at `0 0` unchecked.
    let is_all_typed = first.is_terminal() && later.is_empty();
    let mut tidy = Tidy::from(solver.interactive(is_all_typed));
    if let Some(fields) = &arguments.field {
        tidy = tidy.fields(fields.clone());
    }

    let mut output = Output::create(&arguments.output, &Protected::inputs(&files))?;
    let mut reading = Reading {
        progress: Progress::of_files(&files, output.is_terminal()),
        warnings: Vec::new(),
    };
    let may_stall = files.iter().any(|file| file.len.is_none());
    let joined = output.in_chunks(may_stall, |output| {
        reading.join(&first, later, tidy.join(output)?)
    })?;
    for warning in reading.warnings {
        tell(warning);
    }
    joined?;
    output.commit()?;
    Ok(Status::FINE)
}

struct Reading {
    progress: Progress,
    /// These wait for the end of the output, since they may go to the same file.
    warnings: Vec<String>,
}

impl Reading {
    /// The first bad input ends the run, since the fields after it could not be numbered.
    fn join(
        &mut self,
        first: &InputFile,
        later: &[Listed],
        mut joiner: Joiner<impl Write + Send>,
    ) -> Result<(), Trouble> {
        self.add(first, &mut joiner)?;
        for file in later {
            if joiner.has_enough() {
                break;
            }
            self.add(&InputFile::open(&file.path)?, &mut joiner)?;
        }
        Ok(joiner.finish()?)
    }

    fn add(
        &mut self,
        input: &InputFile,
        joiner: &mut Joiner<impl Write + Send>,
    ) -> Result<(), Trouble> {
        let scratch = tempfile::spooled_tempfile(SCRATCH_IN_MEMORY);
        let added = self
            .progress
            .read(input, |source| joiner.add(source, scratch));
        let summary = added.map_err(|error| Trouble::in_input(&input.name, &error))?;
        self.warnings
            .extend(ignored_text_warning(&input.name, summary));
        Ok(())
    }
}
