//! `nearcount tidy` writes any number of inputs as one, in the clean layout.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use nearcount::judge::Tidy;

use crate::io::folders::is_named_as_test;
use crate::io::output::Output;
use crate::io::protected::Protected;
use crate::many::Inputs;
use crate::options::{ReadOptions, range};
use crate::report::{Outcome, Status, warn_of_end};

/// A larger bare grid waits for its header in a temporary file.
const SCRATCH_IN_MEMORY: usize = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount tidy --header none board.csv -o board.in
  nearcount tidy -f minesweeper cases -o archive.in
  nearcount tidy --concatenated --field 1234567 archive.in")]
pub struct Arguments {
    /// Inputs to join, or folders of *.in; '-' is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Write only these fields, counted from 1 straight through all the inputs
    #[arg(long, value_name = "A..B", value_parser = range)]
    field: Option<RangeInclusive<u64>>,
    /// Write here; only a complete input replaces a file
    #[arg(short, long, default_value = "-", hide_default_value = true)]
    output: PathBuf,
    #[command(flatten)]
    reading: ReadOptions,
}

/// The first bad input ends the run, since the fields after it could not be numbered.
pub fn run(arguments: &Arguments) -> Outcome {
    let mut solver = arguments.reading.solver()?;
    let inputs = Inputs::list(&arguments.files, solver.clone());
    if inputs.tally.status() != Status::FINE {
        return Ok(Status::TROUBLE);
    }
    let mut protected = Protected::inputs(&inputs.files);
    if is_first_of_list(&arguments.output, &arguments.files[0]) {
        let role = "the first in a list of tests; to replace it, put -o last";
        protected.add(role, [&arguments.output]);
    }
    let mut output = Output::create(&arguments.output, &protected)?;
    if output.is_terminal() {
        inputs.progress.hide();
    }

    let mut jobs = inputs.one_by_one().peekable();
    // One solver reads all the inputs. A lone one may be a terminal, and then has its own.
    if let Some(Ok(only)) = jobs.peek()
        && inputs.files.len() == 1
    {
        solver = only.solver.clone();
    }
    let mut tidy = Tidy::from(solver);
    if let Some(fields) = &arguments.field {
        tidy = tidy.fields(fields.clone());
    }

    let mut joiner = tidy.join(&mut output)?;
    for job in jobs {
        let scratch = tempfile::spooled_tempfile(SCRATCH_IN_MEMORY);
        let job = job?;
        let summary = job.read(|source| joiner.add(source, scratch))?;
        warn_of_end(&job.input.name, summary);
        if joiner.has_enough() {
            break;
        }
    }
    joiner.finish()?;
    output.commit()?;
    Ok(Status::FINE)
}

/// In `-o cases/*.in`, with the output's name forgotten, the first test would be lost. A proper output
/// may have such a name too, so only its place among the arguments tells.
fn is_first_of_list(output: &Path, input: &Path) -> bool {
    let words: Vec<PathBuf> = std::env::args_os().map(PathBuf::from).collect();
    let are_adjacent = words.windows(2).any(|pair| pair == [output, input]);
    let are_tests = is_named_as_test(output) && is_named_as_test(input);
    are_adjacent && are_tests && output.parent() == input.parent()
}
