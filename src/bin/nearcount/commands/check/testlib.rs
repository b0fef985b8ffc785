//! `check --judge testlib` is a checker as systems built on testlib call one.

use std::io::{self, Cursor, Read};
use std::path::Path;

use nearcount::Solver;
use nearcount::judge::Failure;

use super::judgement::{Leniency, explain, one_from_stdin_at_most};
use crate::io::input::InputFile;
use crate::io::output::Output;
use crate::io::protected::Protected;
use crate::many::Job;
use crate::report::{Status, Trouble, escape_xml, tell};

/// One of testlib's results, in each of the ways that it is told.
struct Grade {
    status: Status,
    /// The words that open the message on standard error.
    opening: &'static str,
    /// The `outcome` of a report in XML.
    outcome: &'static str,
}

const ACCEPTED: Grade = Grade {
    status: Status::FINE,
    opening: "ok",
    outcome: "accepted",
};
const WRONG_ANSWER: Grade = Grade {
    status: Status::WRONG,
    opening: "wrong answer",
    outcome: "wrong-answer",
};
const WRONG_FORMAT: Grade = Grade {
    status: Status::TESTLIB_WRONG_FORMAT,
    opening: "wrong output format",
    outcome: "presentation-error",
};
const FAIL: Grade = Grade {
    status: Status::TESTLIB_FAIL,
    opening: "FAIL",
    outcome: "fail",
};

struct Reply {
    grade: Grade,
    message: String,
}

pub fn run(
    solver: Result<Solver, Trouble>,
    leniency: Leniency,
    arguments: &[&Path],
    wants_xml: bool,
) -> Status {
    // testlib's callers always pass an answer, but the checker can do without one.
    if !(2..=4).contains(&arguments.len()) {
        let usage = "check takes INPUT OUTPUT ANSWER [REPORT] under testlib";
        return Reply::failure(Trouble::Other(usage.to_owned())).tell();
    }
    let files = &arguments[..arguments.len().min(3)];
    // Options that cannot work get a report too, which must not replace a test either.
    let (judged, solver) = match solver {
        Ok(solver) => (judge(&solver, leniency, files), solver),
        Err(trouble) => (Err(trouble), Solver::new()),
    };
    let reply = judged.unwrap_or_else(Reply::failure);

    if let Some(report) = arguments.get(3) {
        let text = if wants_xml {
            reply.xml()
        } else {
            reply.message.clone()
        };
        let protected = Protected::inputs(files);
        if let Err(error) = Output::write_report(report, &protected, &solver, &text) {
            return Reply::failure(error.into()).tell();
        }
    }
    reply.tell()
}

/// The files are the input, the output, and perhaps the answer.
fn judge(solver: &Solver, leniency: Leniency, files: &[&Path]) -> Result<Reply, Trouble> {
    one_from_stdin_at_most(files)?;
    let job = Job::alone(files[0], solver)?;
    let answer = files.get(2).copied();
    let output = match InputFile::open(files[1]) {
        Ok(output) => output,
        Err(error) => {
            // A missing output is the contestant's fault, but only if the judge's files are good.
            leniency.judge(&job, io::empty(), answer, None)?;
            return Ok(Reply {
                grade: WRONG_FORMAT,
                message: error.to_string(),
            });
        }
    };
    let output = without_byte_order_mark(&output)?;
    let judgement = leniency.judge(&job, output, answer, None)?;
    let (grade, message) = match &judgement.failure {
        None => (ACCEPTED, "the output is right".to_owned()),
        Some(Failure::PresentationError(difference)) => (WRONG_FORMAT, explain(difference)),
        Some(Failure::WrongAnswer(difference)) => (WRONG_ANSWER, explain(difference)),
        Some(other) => (FAIL, other.to_string()),
    };
    Ok(Reply { grade, message })
}

/// testlib skips one at the start of an output.
fn without_byte_order_mark(output: &InputFile) -> io::Result<impl Read + Send> {
    const MARK: &[u8] = "\u{feff}".as_bytes();

    let mut start = Vec::new();
    output.take(MARK.len() as u64).read_to_end(&mut start)?;
    if start == MARK {
        start.clear();
    }
    Ok(Cursor::new(start).chain(output))
}

impl Reply {
    fn failure(trouble: Trouble) -> Self {
        Self {
            grade: FAIL,
            message: trouble.to_string(),
        }
    }

    fn xml(&self) -> String {
        let outcome = self.grade.outcome;
        let message = escape_xml(&self.message).replace('"', "&quot;");
        format!(
            r#"<?xml version="1.0" encoding="utf-8"?><result outcome = "{outcome}">{message}</result>"#
        )
    }

    fn tell(self) -> Status {
        tell(format_args!("{} {}", self.grade.opening, self.message));
        self.grade.status
    }
}
