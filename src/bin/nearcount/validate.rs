//! `nearcount validate`

use std::path::{Path, PathBuf};

use nearcount::ErrorKind;
use nearcount::judge::Validator;

use crate::files::is_standard;
use crate::input::Input;
use crate::options::{Judge, JudgeOptions, ReadOptions, SideOptions};
use crate::progress::with_progress;
use crate::report::{Outcome, Status, Trouble, name_of, print};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount validate -f minesweeper tests/*.in")]
pub struct Arguments {
    /// Inputs; '-' is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    sides: SideOptions,
    #[command(flatten)]
    judge: JudgeOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let judge = arguments.judge.judge;
    let report = |outcome: Outcome| outcome.unwrap_or_else(|trouble| trouble.report());
    let status = report(arguments.reading.solver_under(judge).map(|solver| {
        let validator = arguments.sides.apply(Validator::from(solver), Validator::rows, Validator::columns);
        arguments.files.iter().map(|path| report(validate_file(path, &validator, judge))).fold(Status::FINE, Ord::max)
    }));
    Ok(match (judge, status) {
        (Some(Judge::Testlib), Status::WRONG | Status::TROUBLE) => Status::TESTLIB_FAIL,
        (Some(Judge::Kattis), Status::FINE) => Status::KATTIS_ACCEPTED,
        (Some(Judge::Kattis), Status::WRONG) => Status::KATTIS_REJECTED,
        _ => status,
    })
}

fn validate_file(path: &Path, validator: &Validator, judge: Option<Judge>) -> Outcome {
    // Kattis passes a validator's flags as arguments.
    if judge == Some(Judge::Kattis) && !is_standard(path) && !path.exists() {
        return Err(Trouble::Other(format!("no flag '{}' is known, and no file has that name", name_of(path))));
    }
    let input = Input::open(path)?;
    match with_progress(&input, false, |source| validator.validate(source)) {
        Ok(()) if judge.is_none() => print(format_args!("{}: valid", input.name))?,
        Ok(()) => {}
        Err(error) => {
            let status = Trouble::in_input(&input.name, &error).report();
            return Ok(if error.kind() == ErrorKind::Input { Status::WRONG } else { status });
        }
    }
    Ok(Status::FINE)
}
