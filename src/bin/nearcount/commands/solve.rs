//! `nearcount solve` writes the answers to any number of inputs: all to one output, or each to a
//! file beside its input.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use nearcount::{ErrorKind, Kernel, Solver};

use crate::io::files::is_standard;
use crate::io::folders::Listing;
use crate::io::input::InputFile;
use crate::io::output::{ClosedOutput, Output};
use crate::io::progress::Progress;
use crate::io::protected::Protected;
use crate::many::{Job, Schedule, Tally};
use crate::options::{ReadOptions, extension};
use crate::report::{Outcome, Status, Trouble, ignored_text_warning, name_of, tell};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount solve cases.in -o cases.ans
  nearcount solve -f minesweeper --extension ans cases")]
pub struct Arguments {
    /// Inputs, each solved on its own. A folder stands for every *.in below it; '-' is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// Write here. A regular file is replaced only by a complete answer
    #[arg(short, long, default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Write x.EXT beside each input x.in
    #[arg(long, value_name = "EXT", conflicts_with = "output", value_parser = extension)]
    extension: Option<String>,
    /// auto, scalar (the reference), portable, sse4.2, avx2, avx512 or neon
    #[arg(long, default_value = "auto")]
    kernel: Kernel,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let solver = arguments.reading.solver()?.kernel(arguments.kernel);
    let listing = Listing::of(&arguments.files);
    let tally = Tally::after_listing(&listing.errors);
    let schedule = Schedule {
        files: &listing.files,
        solver: &solver,
        threads: arguments.reading.threads(),
    };
    match &arguments.extension {
        Some(extension) => solve_beside_inputs(&schedule, extension, tally),
        None => solve_into_one(&schedule, &arguments.output, tally),
    }
}

/// What became of one input.
enum Solved {
    Answered { warning: Option<String> },
    BadInput(Trouble),
    BadOutput(nearcount::Error),
}

fn solve(
    input: &InputFile,
    solver: &Solver,
    answers: &mut (dyn Write + Send),
    progress: &Progress,
) -> Solved {
    let solver = solver.clone().interactive(input.is_terminal());
    match progress.read(input, |source| solver.solve_from(source, answers)) {
        Ok(summary) => Solved::Answered {
            warning: ignored_text_warning(&input.name, summary),
        },
        Err(error) if error.kind() == ErrorKind::Write => Solved::BadOutput(error),
        Err(error) => Solved::BadInput(Trouble::in_input(&input.name, &error)),
    }
}

/// A bad input is reported, and the rest are still solved. A bad output ends the run.
fn solve_into_one(schedule: &Schedule<'_>, target: &Path, mut tally: Tally) -> Outcome {
    let files = schedule.files;
    let mut output = Output::create(target, &Protected::inputs(files))?;
    let progress = Progress::of_files(files, output.is_terminal());

    let work = |job: Job<'_>| match InputFile::open(job.path) {
        Ok(input) => solve(&input, job.solver, job.results, &progress),
        Err(error) => Solved::BadInput(error.into()),
    };
    let conclude = |solved: Solved, output: &mut Output| {
        match solved {
            Solved::Answered { warning: None } => {}
            Solved::Answered {
                warning: Some(warning),
            } => {
                output.catch_up()?;
                tell(warning);
            }
            Solved::BadInput(trouble) => {
                output.catch_up()?;
                tally.add(trouble.report());
            }
            Solved::BadOutput(error) => return Err(Trouble::from(error)),
        }
        Ok(())
    };
    let may_stall = files.iter().any(|file| file.len.is_none());
    let ended = output.in_chunks(may_stall, |output| schedule.run(output, work, conclude))?;

    if let Err(trouble) = ended {
        tally.add(trouble.report());
    } else if tally.status() == Status::FINE {
        output.commit()?;
    } else if files.len() > 1 && output.is_draft() {
        let name = name_of(target);
        tell(format_args!(
            "nearcount: {name} was not written, since it would lack an answer"
        ));
    }
    Ok(tally.status())
}

/// An answer that is complete, and has yet to take its place.
struct Answer {
    target: PathBuf,
    output: ClosedOutput,
    warning: Option<String>,
}

/// Answers are written side by side, but take their places in the files' order. So where two
/// inputs would have the same answer file, it is always the later that is refused.
fn solve_beside_inputs(schedule: &Schedule<'_>, extension: &str, mut tally: Tally) -> Outcome {
    if schedule.files.iter().any(|file| is_standard(&file.path)) {
        let message = "--extension needs files to write beside, not standard input";
        return Err(Trouble::Other(message.to_owned()));
    }
    let inputs = Protected::inputs(schedule.files);
    let mut earlier_answers = Protected::default();
    let progress = Progress::of_files(schedule.files, false);

    let work = |job: Job<'_>| write_answer(&job, extension, &inputs, &progress);
    let conclude = |answer: Result<Answer, Trouble>, _: &mut io::Sink| {
        let placed = answer.and_then(|answer| put_in_place(answer, &mut earlier_answers));
        if let Err(trouble) = placed {
            tally.add(trouble.report());
        }
        Ok(())
    };
    schedule.run(&mut io::sink(), work, conclude)?;
    Ok(tally.status())
}

fn write_answer(
    job: &Job<'_>,
    extension: &str,
    inputs: &Protected,
    progress: &Progress,
) -> Result<Answer, Trouble> {
    let input = InputFile::open(job.path)?;
    let target = job.path.with_extension(extension);
    let mut output = Output::create(&target, inputs)?;
    let may_stall = input.len.is_none();
    let solved = output.in_chunks(may_stall, |output| {
        solve(&input, job.solver, output, progress)
    })?;
    match solved {
        Solved::Answered { warning } => Ok(Answer {
            target,
            output: output.close()?,
            warning,
        }),
        Solved::BadInput(trouble) => Err(trouble),
        Solved::BadOutput(error) => Err(error.into()),
    }
}

fn put_in_place(answer: Answer, earlier_answers: &mut Protected) -> Result<(), Trouble> {
    earlier_answers.permit(&answer.target)?;
    if let Some(warning) = answer.warning {
        tell(warning);
    }
    answer.output.commit()?;
    earlier_answers.add("the answer to an earlier input", [answer.target]);
    Ok(())
}
