//! `check --judge kattis` is an output validator as Kattis and DOMjudge call one.

use std::path::Path;

use nearcount::judge::Checker;

use super::judgement::{Case, Judgement, one_from_stdin_at_most};
use crate::io::input::InputFile;
use crate::io::output::Output;
use crate::io::protected::Protected;
use crate::report::{Outcome, Status, Trouble, name_of, tell};

pub fn run(checker: Checker, arguments: &[&Path]) -> Outcome {
    let &[input, answer, feedback_folder, ref flags @ ..] = arguments else {
        let usage = "check takes INPUT ANSWER FEEDBACK_DIR [FLAG]... under Kattis";
        return Err(Trouble::Other(usage.to_owned()));
    };
    let output = Path::new("-");
    let judged = judge(&with_flags(checker, flags), input, output, answer);

    let message = match &judged {
        Ok(judgement) => judgement.in_full(),
        Err(trouble) => trouble.to_string(),
    };
    let protected = Protected::inputs([input, output, answer]);
    let feedback = feedback_folder.join("judgemessage.txt");
    Output::write_report(&feedback, &protected, &message)?;

    match judged?.rejection {
        None => Ok(Status::KATTIS_ACCEPTED),
        Some(_) => Ok(Status::KATTIS_REJECTED),
    }
}

/// Kattis forgives spacing and letter case, unless a flag says otherwise.
fn with_flags(mut checker: Checker, flags: &[&Path]) -> Checker {
    let mut minds_space = false;
    let mut minds_case = false;
    for flag in flags {
        match name_of(flag).as_str() {
            "space_change_sensitive" => minds_space = true,
            "case_sensitive" => minds_case = true,
            other => tell(format_args!(
                "nearcount: warning: the flag '{other}' means nothing here"
            )),
        }
    }
    // `--ignore-space` holds whatever the flags say.
    if !minds_space {
        checker = checker.ignore_space(true);
    }
    checker.ignore_case(!minds_case)
}

fn judge(
    checker: &Checker,
    input: &Path,
    output: &Path,
    answer: &Path,
) -> Result<Judgement, Trouble> {
    one_from_stdin_at_most(&[input, output, answer])?;
    let output = InputFile::open(output)?;
    Case::judge_alone(input, Some(answer), checker, &output, None)
}
