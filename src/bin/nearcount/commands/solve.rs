//! `nearcount solve`

use std::io;
use std::path::{Path, PathBuf};

use nearcount::{ErrorKind, Kernel, Solver};

use crate::io::files::is_standard;
use crate::io::input::Input;
use crate::io::output::Output;
use crate::io::progress::with_progress;
use crate::io::protected::Protected;
use crate::options::{ReadOptions, extension};
use crate::report::{Outcome, Status, Trouble, name_of, tell, warn_of_ignored_text};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount solve cases.in -o cases.ans
  nearcount solve --extension ans tests/*.in")]
pub struct Arguments {
    /// Inputs, each solved on its own; '-' is standard input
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
    let mut job = Job {
        solver,
        protected: Protected::inputs(&arguments.files),
    };
    let Some(extension) = &arguments.extension else {
        return job.solve_into(&arguments.files, &arguments.output);
    };
    if arguments.files.iter().any(|path| is_standard(path)) {
        return Err(Trouble::Other(
            "--extension needs files to write beside, not standard input".to_owned(),
        ));
    }
    let solve = |path: &PathBuf| {
        job.solve_into(std::slice::from_ref(path), &path.with_extension(extension))
    };
    Ok(arguments
        .files
        .iter()
        .map(solve)
        .map(|outcome| outcome.unwrap_or_else(|trouble| trouble.report()))
        .fold(Status::FINE, Ord::max))
}

struct Job {
    solver: Solver,
    protected: Protected,
}

impl Job {
    /// A bad input is reported, and the rest are still solved. A bad output ends the job.
    fn solve_into(&mut self, inputs: &[PathBuf], target: &Path) -> Outcome {
        let (mut output, mut status) = (Output::create(target, &self.protected)?, Status::FINE);
        for path in inputs {
            match Input::open(path) {
                Ok(input) => match self.solve(&input, &mut output)? {
                    Err(error) if error.kind() == ErrorKind::Write => {
                        return Ok(status.max(Trouble::from(error).report()));
                    }
                    Err(error) => status = Trouble::in_input(&input.name, &error).report(),
                    Ok(()) => {}
                },
                Err(error) => status = Trouble::from(error).report(),
            }
        }
        if status == Status::FINE {
            output.commit()?;
            self.protected
                .add("the answer to an earlier input", [target]);
        } else if inputs.len() > 1 && output.is_draft() {
            tell(format_args!(
                "nearcount: {} was not written, since it would lack an answer",
                name_of(target)
            ));
        }
        Ok(status)
    }

    /// The outer error is from writing what the output held back.
    fn solve(
        &self,
        input: &Input,
        output: &mut Output,
    ) -> io::Result<Result<(), nearcount::Error>> {
        let (solver, may_stall) = (
            self.solver.clone().interactive(input.is_terminal()),
            input.len.is_none(),
        );
        let outcome = with_progress(input, output.is_terminal(), |source| {
            output.in_chunks(may_stall, |output| solver.solve_from(source, output))
        })?;
        Ok(outcome.map(|summary| warn_of_ignored_text(&input.name, summary)))
    }
}
