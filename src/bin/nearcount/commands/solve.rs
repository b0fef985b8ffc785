//! `nearcount solve` writes the answers to any number of inputs: all to one output, or each to a
//! file beside its input.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use nearcount::{Format, Kernel, Solver, Summary};

use crate::io::files::is_standard;
use crate::io::output::{ClosedOutput, Output};
use crate::io::protected::{Identity, Protected, refusal};
use crate::io::test_file::{is_test, refusal_of_test};
use crate::many::{Inputs, Job, Results};
use crate::options::{ReadOptions, extension};
use crate::report::{Outcome, Status, Trouble, name_of, tell, warning_on_end};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount solve cases.in -o cases.ans
  nearcount solve -f minesweeper --extension ans cases")]
pub struct Arguments {
    /// Inputs, or folders of *.in; '-' is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Write here; only a complete answer replaces a file
    #[arg(short, long, default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Write x.EXT beside each input x.in; replacing an answer needs -f
    #[arg(long, value_name = "EXT", conflicts_with = "output", value_parser = extension)]
    extension: Option<String>,
    /// auto, scalar, portable, sse4.2, avx2, avx512 or neon
    #[arg(long, default_value = "auto", hide_default_value = true)]
    kernel: Kernel,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let solver = arguments.reading.solver()?.kernel(arguments.kernel);
    let inputs = Inputs::list(&arguments.files, solver);
    let protected = Protected::inputs(&inputs.files);
    match &arguments.extension {
        Some(extension) => {
            let is_format_named = arguments.reading.names_a_format();
            solve_beside_inputs(&inputs, extension, is_format_named, &protected)
        }
        None => solve_into_one(&inputs, &arguments.output, &protected),
    }
}

fn solve(job: &mut Job<'_>, answers: Results<'_>) -> Result<Summary, Trouble> {
    let summary = job.read(|source| job.solver.solve_from(source, answers))?;
    job.message = warning_on_end(&job.input.name, summary);
    Ok(summary)
}

fn solve_into_one(inputs: &Inputs, target: &Path, protected: &Protected) -> Outcome {
    let mut output = Output::create(target, protected)?;
    if output.is_terminal() {
        inputs.progress.hide();
    }
    let status = inputs
        .for_each(&mut output, solve, |_| Ok(Status::FINE))
        .status();
    if status == Status::FINE {
        let output = output.close()?;
        spare_test(&output, target, &inputs.solver)?;
        output.commit()?;
    } else if inputs.files.len() > 1 && output.is_draft() {
        let name = name_of(target);
        tell(format_args!(
            "nearcount: {name} was not written, since it would lack an answer"
        ));
    }
    Ok(status)
}

/// An answer may pass for a test, so one with the same bytes is let through: nothing is lost.
fn spare_test(output: &ClosedOutput, target: &Path, solver: &Solver) -> io::Result<()> {
    if output.replaces_a_file() && is_test(target, solver) && !output.is_same_as_old() {
        return Err(refusal_of_test(target));
    }
    Ok(())
}

/// An answer that is complete, and has yet to take its place.
struct Answer {
    input: Option<Identity>,
    target: PathBuf,
    output: ClosedOutput,
    /// The format that was taken, where none was named.
    guess: Option<Format>,
}

/// For each answer that has taken its place, the input that it belongs to.
type Placed = HashMap<Identity, Option<Identity>>;

impl Answer {
    fn put_in_place(self, placed: &mut Placed, solver: &Solver) -> Outcome {
        let earlier = Identity::at(&self.target).and_then(|answer| placed.get(&answer));
        if let Some(earlier_input) = earlier {
            // Kattis packages link both a test and its answer to another's.
            if self.input.is_some() && self.input == *earlier_input {
                return Ok(Status::FINE);
            }
            let reason = "it is also the answer to an earlier input";
            return Err(refusal(&self.target, reason).into());
        }
        spare_test(&self.output, &self.target, solver)?;
        self.spare_other_answer()?;
        self.output.commit()?;
        if let Some(answer) = Identity::at(&self.target) {
            placed.insert(answer, self.input);
        }
        Ok(Status::FINE)
    }

    /// Other problems have the same cells, so a guess must not replace their official answers.
    fn spare_other_answer(&self) -> io::Result<()> {
        let Some(guess) = self.guess else {
            return Ok(());
        };
        let has_old_text = self.target.metadata().is_ok_and(|old| old.len() > 0);
        if !self.output.replaces_a_file() || !has_old_text || self.output.is_same_as_old() {
            return Ok(());
        }
        let reason = format!(
            "it differs from the answer as {}, and that format is only a guess; \
             to replace it, name the format with -f",
            guess.name()
        );
        Err(refusal(&self.target, &reason))
    }
}

/// Answers are written side by side, but take their places in the files' order. So where two
/// different inputs would have the same answer file, it is always the later that is refused.
fn solve_beside_inputs(
    inputs: &Inputs,
    extension: &str,
    is_format_named: bool,
    protected: &Protected,
) -> Outcome {
    if inputs.files.iter().any(|file| is_standard(&file.path)) {
        let message = "--extension needs files to write beside, not standard input";
        return Err(Trouble::Other(message.to_owned()));
    }
    let write_answer = |job: &mut Job<'_>, _: Results<'_>| {
        let target = job.path.with_extension(extension);
        let mut output = Output::create(&target, protected)?;
        let summary = solve(job, &mut output)?;
        Ok(Answer {
            input: Identity::at(job.path),
            target,
            output: output.close()?,
            guess: if is_format_named {
                None
            } else {
                summary.format
            },
        })
    };
    let mut placed = Placed::new();
    let put_in_place = |answer: Answer| answer.put_in_place(&mut placed, &inputs.solver);
    let tally = inputs.for_each(&mut io::sink(), write_answer, put_in_place);
    Ok(tally.status())
}
