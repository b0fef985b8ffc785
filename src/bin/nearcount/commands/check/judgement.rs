//! Runs the library's checker on files, and puts its verdict into words.

use std::io::{self, Read, Write};
use std::path::Path;

use nearcount::command::format::asked_of;
use nearcount::judge::{Checker, Difference, Failure, Verdict};

use crate::io::files::is_standard;
use crate::io::input::InputFile;
use crate::io::line_ends::{CRLF_IS_CLEAN, CrlfAsLf};
use crate::io::protected::Identity;
use crate::many::Job;
use crate::report::console::write_line;
use crate::report::{
    Formats, Status, Trouble, count_of_faulty, name_of, warning_on_end, with_details,
};

pub fn one_from_stdin_at_most(files: &[&Path]) -> Result<(), Trouble> {
    if files.iter().filter(|path| is_standard(path)).count() > 1 {
        let message = "only one of the files can be standard input";
        return Err(Trouble::Other(message.to_owned()));
    }
    Ok(())
}

/// No solution wrote such an output, so no verdict on it would be true.
pub fn refuse_own_input(input: &Path, output: &Path) -> Result<(), Trouble> {
    let identity = Identity::at(output);
    if identity.is_some() && identity == Identity::at(input) {
        let message = format!("{}: the output is its own input", name_of(output));
        return Err(Trouble::Other(message));
    }
    Ok(())
}

/// What an output is forgiven.
#[derive(Clone, Copy)]
pub struct Leniency {
    pub space: bool,
    pub case: bool,
}

impl Leniency {
    /// Any fault but the output's is trouble. With a `list`, every faulty field goes on it.
    pub fn judge(
        self,
        job: &Job<'_>,
        output: impl Read + Send,
        answer: Option<&Path>,
        list: Option<&mut FaultList<'_>>,
    ) -> Result<Judgement, Trouble> {
        let checker = Checker::from(job.solver.clone())
            .ignore_space(self.space)
            .ignore_case(self.case);
        let mut output: Box<dyn Read + Send> = Box::new(output);
        if CRLF_IS_CLEAN {
            output = Box::new(CrlfAsLf::new(output));
        }
        let has_answer = answer.is_some();
        let answer = answer.map(InputFile::open).transpose()?;
        let mut answer = answer.as_ref();
        let answer = answer.as_mut().map(|file| file as &mut (dyn Read + Send));
        let report = job.read(|source| match list {
            Some(list) => checker.check_all(source, &mut output, answer, |field| list.add(field)),
            None => checker.check_from(source, &mut output, answer),
        })?;

        let warning = warning_on_end(&job.input.name, report.input);
        let formats = Formats {
            asked: asked_of(&job.solver),
            taken: report.input.format,
        };
        if let Verdict::JudgeIsWrong(difference) = &report.verdict {
            let fault = format!(
                "the judge's ANSWER is itself wrong: {}",
                explain(difference)
            );
            let mut lines = vec![with_details(fault, &formats.notes_on(difference))];
            // The input's end may be why the judge's answer seems wrong.
            lines.extend(warning);
            return Err(Trouble::Other(lines.join("\n")));
        }
        let failure = Failure::of_output(report.verdict);
        let notes = match &failure {
            None => String::new(),
            // The judge's answer fits the format, so no other problem can be meant.
            Some(_) if has_answer => formats.note_on_guess().unwrap_or_default(),
            Some(failure) => formats.notes_on_failure(failure),
        };
        Ok(Judgement {
            failure,
            notes,
            fields: report.input.fields,
            lost: report.lost,
            warning,
        })
    }
}

pub struct Judgement {
    /// There is none if the output is accepted.
    pub failure: Option<Failure>,
    /// Lines on whether the format may be to blame for that. There may be none.
    pub notes: String,
    fields: u64,
    /// Where a list of all the faults had to stop.
    pub lost: Option<Difference>,
    pub warning: Option<String>,
}

impl Judgement {
    pub fn in_full(&self) -> String {
        match &self.failure {
            Some(failure) => with_details(failure, failure.details()),
            None => "accepted".to_owned(),
        }
    }

    pub fn status(&self) -> Status {
        match self.failure {
            None => Status::FINE,
            Some(_) => Status::WRONG,
        }
    }
}

/// A difference, and the picture of it if it has one.
pub fn explain(difference: &Difference) -> String {
    with_details(difference, difference.picture().unwrap_or_default())
}

/// Writes a line for each faulty field, and counts them.
pub struct FaultList<'a> {
    /// Each line opens with this.
    prefix: &'a str,
    results: &'a mut (dyn Write + Send),
    faulty: u64,
}

impl<'a> FaultList<'a> {
    pub fn new(prefix: &'a str, results: &'a mut (dyn Write + Send)) -> Self {
        Self {
            prefix,
            results,
            faulty: 0,
        }
    }

    fn add(&mut self, verdict: Verdict) -> io::Result<()> {
        let Some(failure) = Failure::of_output(verdict) else {
            return Ok(());
        };
        self.faulty += 1;
        write_line(self.results, format_args!("{}{failure}", self.prefix))
    }

    /// The count, after a line on where the comparison stopped if it did.
    pub fn last_line(&self, judgement: &Judgement) -> String {
        let Some(lost) = &judgement.lost else {
            // An input with no fields has none to blame, and "1 of 0" would make no sense.
            if self.faulty > judgement.fields {
                return "the output is faulty: it should be empty".to_owned();
            }
            return count_of_faulty(self.faulty, judgement.fields);
        };
        // The number of the field where it stopped is also how many were compared.
        let position = lost.position();
        let compared = position.joined_field.or(position.field).unwrap_or(0);
        let count = count_of_faulty(self.faulty, compared);
        format!("stopped at {lost}\n{count}, and the rest were not compared")
    }
}
