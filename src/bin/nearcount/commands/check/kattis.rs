//! `check --judge kattis` is an output validator as Kattis and DOMjudge call one.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Args, FromArgMatches};
use nearcount::Solver;

use super::Arguments;
use super::judgement::{Leniency, one_from_stdin_at_most};
use crate::io::input::InputFile;
use crate::io::output::Output;
use crate::io::protected::Protected;
use crate::many::Job;
use crate::options::Judge;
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
            _ => warn_of_flag(flag),
        }
    }
    leniency
}

/// Takes out the problem's flags that clap would refuse, such as `--foo`, with a warning for each.
///
/// The words begin with `nearcount check`. The command's own options may stand among the flags, so
/// only clap can tell the two apart.
pub fn drop_unknown_flags(words: &mut Vec<OsString>) {
    let names_kattis = |word: &OsString| word == "kattis" || word == "--judge=kattis";
    if !words.iter().any(names_kattis) {
        return;
    }
    let mut at = 2;
    while at < words.len() {
        if is_unknown_flag(&words[1..=at]) {
            warn_of_flag(words.remove(at).as_ref());
        } else {
            at += 1;
        }
    }
}

/// Whether the last word is an unknown option, and those before it are a whole call by Kattis.
fn is_unknown_flag(words: &[OsString]) -> bool {
    let is_unknown = parse(words).is_err_and(|error| error.kind() == ErrorKind::UnknownArgument);
    let is_whole_call =
        |call: Arguments| call.judge.judge == Some(Judge::Kattis) && call.files.len() >= 3;
    is_unknown && parse(&words[..words.len() - 1]).is_ok_and(is_whole_call)
}

fn parse(words: &[OsString]) -> Result<Arguments, clap::Error> {
    let command = Arguments::augment_args(clap::Command::new("check"));
    Arguments::from_arg_matches(&command.try_get_matches_from(words)?)
}

fn warn_of_flag(flag: &Path) {
    let flag = name_of(flag);
    tell(format_args!(
        "nearcount: warning: the flag '{flag}' means nothing here"
    ));
}
