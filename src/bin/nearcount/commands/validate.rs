//! `nearcount validate` holds any number of inputs to the clean layout and the judge's limits.

use std::io;
use std::path::PathBuf;

use nearcount::command::ignoring_space;
use nearcount::judge::Validator;
use nearcount::{Error, ErrorKind, Input, Solver};

use crate::io::files::is_standard;
use crate::io::line_ends::{CRLF_IS_CLEAN, CrlfAsLf};
use crate::many::{Inputs, Job, Results};
use crate::options::{Judge, JudgeOptions, ReadOptions, SideOptions};
use crate::report::console::{Lines, write_line};
use crate::report::{Outcome, Status, Trouble, count_of_faulty, counted, name_of, print};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount validate -f minesweeper cases
  nearcount validate --concatenated --all --ignore-space archive.in")]
#[command(mut_arg("ignore_rest", |flag| flag.hide(true)))]
pub struct Arguments {
    /// Inputs, or folders of *.in; '-' is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// List every faulty field, and then count them
    #[arg(long, conflicts_with = "judge")]
    all: bool,
    /// Forgive every spelling that solve tolerates; the limits and the last '0 0' still bind
    #[arg(long)]
    ignore_space: bool,
    #[command(flatten)]
    sides: SideOptions,
    #[command(flatten)]
    judge: JudgeOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Arguments {
    fn validator(&self, solver: &Solver) -> Validator {
        let mut validator = Validator::from(solver.clone());
        if self.ignore_space {
            validator = ignoring_space(validator);
        }
        self.sides
            .apply(validator, Validator::rows, Validator::columns)
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let status = validate_files(arguments).unwrap_or_else(|trouble| trouble.report());
    Ok(match (arguments.judge.judge, status) {
        (Some(Judge::Testlib), Status::WRONG | Status::TROUBLE) => Status::TESTLIB_FAIL,
        (Some(Judge::Kattis), Status::FINE) => Status::KATTIS_ACCEPTED,
        (Some(Judge::Kattis), Status::WRONG) => Status::KATTIS_REJECTED,
        _ => status,
    })
}

fn validate_files(arguments: &Arguments) -> Outcome {
    if arguments.reading.rest.ignore_rest {
        let message = "validate judges all of an input, so it takes no --ignore-rest";
        return Err(Trouble::Other(message.to_owned()));
    }
    let judge = arguments.judge.judge;
    let solver = arguments.reading.solver_under(judge)?;
    // Limits that cannot work are refused whatever the input. Say so once, and not for each file.
    if let Err(error) = arguments.validator(&solver).validate("".as_bytes())
        && error.kind() == ErrorKind::Options
    {
        return Err(error.into());
    }
    if judge == Some(Judge::Kattis) {
        refuse_flags(&arguments.files)?;
    }
    let inputs = Inputs::list(&arguments.files, solver);
    let validation = Validation {
        arguments,
        lists_only_faults: inputs.has_folder && judge.is_none(),
    };
    let validate = |job: &mut Job<'_>, results: Results<'_>| {
        if arguments.all {
            validation.list_faults(job, results)
        } else {
            validation.find_first_fault(job, results)
        }
    };
    let tally = inputs.for_each(&mut Lines, validate, Ok);
    if validation.lists_only_faults && tally.is_worth_telling() {
        print(tally.last_line("files are faulty"))?;
    }
    Ok(tally.status())
}

/// Kattis passes a validator's flags as arguments, where they look like files.
fn refuse_flags(paths: &[PathBuf]) -> Result<(), Trouble> {
    for path in paths {
        if !is_standard(path) && !path.exists() {
            let name = name_of(path);
            let message = format!("no flag '{name}' is known, and no file has that name");
            return Err(Trouble::Other(message));
        }
    }
    Ok(())
}

struct Validation<'a> {
    arguments: &'a Arguments,
    /// For a folder, the faults are the results, and a good file gets no line.
    lists_only_faults: bool,
}

impl Validation<'_> {
    fn find_first_fault(&self, job: &mut Job<'_>, results: Results<'_>) -> Outcome {
        let judge = self.arguments.judge.judge;
        let validator = self.arguments.validator(&job.solver);
        let input = &job.input;
        // testlib takes the system's own line end for clean. Otherwise an input must have LF.
        let outcome = if CRLF_IS_CLEAN && judge == Some(Judge::Testlib) {
            validator.validate(Input::reader(CrlfAsLf::new(input)))
        } else {
            job.with_source(|source| validator.validate(source))
        };
        if let Err(error) = outcome {
            return self.stopped_by(&error, job, results);
        }
        if judge.is_none() && !self.lists_only_faults {
            write_line(results, format_args!("{}: valid", input.name))?;
        }
        Ok(Status::FINE)
    }

    fn list_faults(&self, job: &mut Job<'_>, results: Results<'_>) -> Outcome {
        let input = &job.input;
        let validator = self.arguments.validator(&job.solver);
        let mut faults = FaultCount::default();
        let list = |fault: Error| -> io::Result<()> {
            faults.add(&fault);
            write_line(results, Trouble::in_input(&input.name, &fault))
        };
        let validate = |source: Input<'_>| validator.validate_all(source, list);
        let fields = match job.with_source(validate) {
            Ok(fields) => fields,
            Err(error) => return self.stopped_by(&error, job, results),
        };
        if !self.lists_only_faults {
            let mut line = faults.last_line(fields);
            if self.arguments.files.len() > 1 {
                line = format!("{}: {line}", input.name);
            }
            write_line(results, line)?;
        }
        if faults.in_fields + faults.outside_fields == 0 {
            Ok(Status::FINE)
        } else {
            Ok(Status::WRONG)
        }
    }

    /// Tells a fault of the input from trouble in judging it.
    fn stopped_by(&self, error: &Error, job: &mut Job<'_>, results: Results<'_>) -> Outcome {
        let trouble = Trouble::in_input(&job.input.name, error);
        if error.kind() != ErrorKind::Input {
            return Err(trouble);
        }
        if self.lists_only_faults {
            write_line(results, trouble)?;
        } else {
            job.message = Some(trouble.to_string());
        }
        Ok(Status::WRONG)
    }
}

/// The faults that `--all` has listed for one file.
#[derive(Default)]
struct FaultCount {
    /// There is one for each faulty field.
    in_fields: u64,
    /// These belong to no field, as a missing `0 0` does.
    outside_fields: u64,
    /// The line of the first fault that hides where a field begins.
    count_lost_at: Option<u64>,
}

impl FaultCount {
    fn add(&mut self, fault: &Error) {
        let position = fault.position();
        match position.and_then(|position| position.field) {
            Some(_) => self.in_fields += 1,
            None => self.outside_fields += 1,
        }
        if fault.loses_count() && self.count_lost_at.is_none() {
            self.count_lost_at = position.map(|position| position.line);
        }
    }

    fn last_line(&self, fields: u64) -> String {
        let count = self.count(fields);
        match self.count_lost_at {
            Some(line) => format!("{count}; after line {line}, fields may be miscounted"),
            None => count,
        }
    }

    /// This never reads as if a faulty file were fine.
    fn count(&self, fields: u64) -> String {
        let count = count_of_faulty(self.in_fields, fields);
        if self.outside_fields == 0 {
            return count;
        }
        let outside = counted(self.outside_fields, "fault", "faults");
        if self.in_fields == 0 {
            format!("the input is faulty: {outside} outside its fields")
        } else {
            format!("{count}, and the input has {outside} outside them")
        }
    }
}
