//! `nearcount tidy` writes any number of inputs as one, in the clean layout.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::ArgMatches;
use clap::parser::ValueSource;
use nearcount::judge::Tidy;

use crate::io::output::Output;
use crate::io::protected::{Protected, refusal};
use crate::io::test_file::is_test;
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
    #[arg(skip)]
    has_input_after_output: bool,
}

impl Arguments {
    /// Only clap's matches know the order of the arguments.
    pub fn note_order(&mut self, matches: &ArgMatches) {
        let are_inputs_named = matches.value_source("files") == Some(ValueSource::CommandLine);
        let last_input = matches.indices_of("files").and_then(Iterator::max);
        self.has_input_after_output = are_inputs_named && last_input > matches.index_of("output");
    }
}

/// The first bad input ends the run, since the fields after it could not be numbered.
pub fn run(arguments: &Arguments) -> Outcome {
    let mut solver = arguments.reading.solver()?;
    let inputs = Inputs::list(&arguments.files, solver.clone());
    if inputs.tally.status() != Status::FINE {
        return Ok(Status::TROUBLE);
    }
    let target = &arguments.output;
    let mut output = Output::create(target, &Protected::inputs(&inputs.files))?;
    // A proper output is a test too, so only its place among the arguments shows a forgotten name.
    if arguments.has_input_after_output && output.is_draft() && is_test(target, &solver) {
        let reason = "it is a test, and may be the first of a list of inputs; \
                      name another output or, to replace this one, put -o last";
        return Err(refusal(target, reason).into());
    }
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
