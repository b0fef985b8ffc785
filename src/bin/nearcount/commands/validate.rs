//! `nearcount validate` holds any number of inputs to the clean layout and the judge's limits.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use nearcount::judge::Validator;
use nearcount::{Error, ErrorKind, Solver};

use crate::io::files::is_standard;
use crate::io::folders::Listing;
use crate::io::input::InputFile;
use crate::io::line_ends::{CRLF_IS_CLEAN, CrlfAsLf};
use crate::io::progress::Progress;
use crate::many::{Job, Schedule, Tally};
use crate::options::{Judge, JudgeOptions, ReadOptions, SideOptions};
use crate::report::console::{Lines, write_line};
use crate::report::{Outcome, Status, Trouble, count_of_faulty, grouped, name_of, print};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount validate -f minesweeper cases")]
pub struct Arguments {
    /// Inputs. A folder stands for every *.in below it; '-' is standard input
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

impl Arguments {
    fn validator(&self, solver: &Solver) -> Validator {
        let validator = Validator::from(solver.clone());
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
    let judge = arguments.judge.judge;
    let solver = arguments.reading.solver_under(judge)?;
    // Limits that cannot work are refused whatever the input. Say so once, and not for each file.
    if let Err(error) = arguments.validator(&solver).validate("".as_bytes())
        && error.kind() == ErrorKind::Options
    {
        return Err(error.into());
    }
    let listing = Listing::of(&arguments.files);
    let mut tally = Tally::after_listing(&listing.errors);
    let validation = Validation {
        arguments,
        lists_only_faults: listing.has_folder && judge.is_none(),
        progress: Progress::of_files(&listing.files, false),
    };
    let schedule = Schedule {
        files: &listing.files,
        solver: &solver,
        threads: arguments.reading.threads_under(judge),
    };
    let conclude = |finding: Result<Finding, Trouble>, _: &mut Lines| {
        tally.add(match finding {
            Ok(Finding::Valid) => Status::FINE,
            Ok(Finding::FaultsListed) => Status::WRONG,
            Ok(Finding::Fault(fault)) => {
                fault.report();
                Status::WRONG
            }
            Err(trouble) => trouble.report(),
        });
        Ok(())
    };
    schedule.run(&mut Lines, |job| validation.validate(job), conclude)?;
    if validation.lists_only_faults && !listing.files.is_empty() {
        print(tally.last_line("files are faulty"))?;
    }
    Ok(tally.status())
}

/// What was found in a file that could be judged.
enum Finding {
    Valid,
    /// Its faults are among the results.
    FaultsListed,
    /// This has yet to be reported.
    Fault(Trouble),
}

struct Validation<'a> {
    arguments: &'a Arguments,
    /// For a folder, the faults are the results, and a good file gets no line.
    lists_only_faults: bool,
    progress: Progress,
}

impl Validation<'_> {
    fn validate(&self, job: Job<'_>) -> Result<Finding, Trouble> {
        let input = self.open(job.path)?;
        let validator = self.arguments.validator(job.solver);
        if self.arguments.all {
            self.list_faults(&input, &validator, job.results)
        } else {
            self.find_first_fault(&input, &validator, job.results)
        }
    }

    fn open(&self, path: &Path) -> Result<InputFile, Trouble> {
        // Kattis passes a validator's flags as arguments.
        let may_be_flag = self.arguments.judge.judge == Some(Judge::Kattis) && !is_standard(path);
        if may_be_flag && !path.exists() {
            let name = name_of(path);
            let message = format!("no flag '{name}' is known, and no file has that name");
            return Err(Trouble::Other(message));
        }
        Ok(InputFile::open(path)?)
    }

    fn find_first_fault(
        &self,
        input: &InputFile,
        validator: &Validator,
        results: &mut (dyn Write + Send),
    ) -> Result<Finding, Trouble> {
        let judge = self.arguments.judge.judge;
        // testlib takes the system's own line end for clean. Otherwise an input must have LF.
        let outcome = if CRLF_IS_CLEAN && judge == Some(Judge::Testlib) {
            validator.validate(nearcount::Input::reader(CrlfAsLf::new(input)))
        } else {
            self.progress
                .read(input, |source| validator.validate(source))
        };
        if let Err(error) = outcome {
            return self.stopped_by(&error, input, results);
        }
        if judge.is_none() && !self.lists_only_faults {
            write_line(results, format_args!("{}: valid", input.name))?;
        }
        Ok(Finding::Valid)
    }

    fn list_faults(
        &self,
        input: &InputFile,
        validator: &Validator,
        results: &mut (dyn Write + Send),
    ) -> Result<Finding, Trouble> {
        let mut faults = FaultCount::default();
        let list = |fault: Error| -> io::Result<()> {
            faults.add(&fault);
            write_line(results, Trouble::in_input(&input.name, &fault))
        };
        let validate = |source: nearcount::Input<'_>| validator.validate_all(source, list);
        let fields = match self.progress.read(input, validate) {
            Ok(fields) => fields,
            Err(error) => return self.stopped_by(&error, input, results),
        };
        if !self.lists_only_faults {
            let mut line = faults.last_line(fields);
            if self.arguments.files.len() > 1 {
                line = format!("{}: {line}", input.name);
            }
            write_line(results, line)?;
        }
        if faults.in_fields + faults.outside_fields == 0 {
            Ok(Finding::Valid)
        } else {
            Ok(Finding::FaultsListed)
        }
    }

    /// Tells a fault of the input from trouble in judging it.
    fn stopped_by(
        &self,
        error: &Error,
        input: &InputFile,
        results: &mut dyn Write,
    ) -> Result<Finding, Trouble> {
        let message = Trouble::in_input(&input.name, error);
        if error.kind() != ErrorKind::Input {
            return Err(message);
        }
        if !self.lists_only_faults {
            return Ok(Finding::Fault(message));
        }
        write_line(results, message)?;
        Ok(Finding::FaultsListed)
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
        let outside = match self.outside_fields {
            0 => return count,
            1 => "1 fault".to_owned(),
            faults => format!("{} faults", grouped(faults)),
        };
        if self.in_fields == 0 {
            format!("the input is faulty: {outside} outside its fields")
        } else {
            format!("{count}, and the input has {outside} outside them")
        }
    }
}
