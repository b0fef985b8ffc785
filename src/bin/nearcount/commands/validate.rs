//! `nearcount validate`

use std::path::{Path, PathBuf};

use nearcount::judge::Validator;
use nearcount::{Error, ErrorKind};

use crate::io::files::is_standard;
use crate::io::input::Input;
use crate::io::progress::with_progress;
use crate::options::{Judge, JudgeOptions, ReadOptions, SideOptions};
use crate::report::{Outcome, Status, Trouble, count_of_faulty, name_of, print};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount validate -f minesweeper tests/*.in")]
pub struct Arguments {
    /// Inputs; '-' is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// List every faulty field, and then count them
    #[arg(long, conflicts_with = "judge")]
    all: bool,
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
        let validator =
            arguments
                .sides
                .apply(Validator::from(solver), Validator::rows, Validator::columns);
        arguments
            .files
            .iter()
            .map(|path| report(validate_file(path, &validator, arguments)))
            .fold(Status::FINE, Ord::max)
    }));
    Ok(match (judge, status) {
        (Some(Judge::Testlib), Status::WRONG | Status::TROUBLE) => Status::TESTLIB_FAIL,
        (Some(Judge::Kattis), Status::FINE) => Status::KATTIS_ACCEPTED,
        (Some(Judge::Kattis), Status::WRONG) => Status::KATTIS_REJECTED,
        _ => status,
    })
}

fn validate_file(path: &Path, validator: &Validator, arguments: &Arguments) -> Outcome {
    let judge = arguments.judge.judge;
    // Kattis passes a validator's flags as arguments.
    if judge == Some(Judge::Kattis) && !is_standard(path) && !path.exists() {
        return Err(Trouble::Other(format!(
            "no flag '{}' is known, and no file has that name",
            name_of(path)
        )));
    }
    let input = Input::open(path)?;
    let judged = match arguments.all {
        true => list_faults(&input, validator, arguments.files.len() > 1),
        false => with_progress(&input, false, |source| validator.validate(source)).map(|()| {
            (
                Status::FINE,
                judge.is_none().then(|| format!("{}: valid", input.name)),
            )
        }),
    };
    match judged {
        Ok((status, last_line)) => Ok(last_line.map_or(Ok(()), print).map(|()| status)?),
        Err(error) => {
            let status = Trouble::in_input(&input.name, &error).report();
            Ok(if error.kind() == ErrorKind::Input {
                Status::WRONG
            } else {
                status
            })
        }
    }
}

fn list_faults(
    input: &Input,
    validator: &Validator,
    names_file: bool,
) -> Result<(Status, Option<String>), Error> {
    let (mut status, mut faulty) = (Status::FINE, 0);
    let fields = with_progress(input, false, |source| {
        validator.validate_all(source, |fault| {
            status = Status::WRONG;
            faulty += u64::from(
                fault
                    .position()
                    .is_some_and(|position| position.field.is_some()),
            );
            print(Trouble::in_input(&input.name, &fault))
        })
    })?;
    let name = if names_file {
        format!("{}: ", input.name)
    } else {
        String::new()
    };
    Ok((status, Some(name + &count_of_faulty(faulty, fields))))
}
