//! `check --judge kattis` is an output validator as Kattis and DOMjudge call one.

use std::path::Path;

use nearcount::Solver;

use super::judgement::{Leniency, one_from_stdin_at_most};
use crate::io::input::InputFile;
use crate::io::output::Output;
use crate::io::protected::Protected;
use crate::many::Job;
use crate::report::{Outcome, Status, Trouble, name_of, tell};

pub fn run(solver: &Solver, asked: Leniency, arguments: &[&Path]) -> Outcome {
    let &[input, answer, feedback_folder, ref flags @ ..] = arguments else {
        let usage = "check takes INPUT ANSWER FEEDBACK_DIR [FLAG]... under Kattis";
        return Err(Trouble::Other(usage.to_owned()));
    };
    let output = Path::new("-");
    let mut leniency = leniency_of(flags);
    // `--ignore-space` holds whatever the flags say.
    leniency.space |= asked.space;
    let judge = || {
        one_from_stdin_at_most(&[input, output, answer])?;
        let output = InputFile::open(output)?;
        leniency.judge(&Job::alone(input, solver)?, &output, Some(answer), None)
    };
    let judged = judge();

    let message = match &judged {
        Ok(judgement) => judgement.in_full(),
        Err(trouble) => trouble.to_string(),
    };
    let protected = Protected::inputs([input, output, answer]);
    let feedback = feedback_folder.join("judgemessage.txt");
    Output::write_report(&feedback, &protected, solver, &message)?;

    match judged?.failure {
        None => Ok(Status::KATTIS_ACCEPTED),
        Some(_) => Ok(Status::KATTIS_REJECTED),
    }
}

/// Kattis forgives spacing and letter case, unless a flag says otherwise.
fn leniency_of(flags: &[&Path]) -> Leniency {
    let mut leniency = Leniency {
        space: true,
        case: true,
    };
    for flag in flags {
        match name_of(flag).as_str() {
            "space_change_sensitive" => leniency.space = false,
            "case_sensitive" => leniency.case = false,
            other => tell(format_args!(
                "nearcount: warning: the flag '{other}' means nothing here"
            )),
        }
    }
    leniency
}
