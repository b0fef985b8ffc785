//! `nearcount check`

use std::fs;
use std::path::{Path, PathBuf};

use nearcount::judge::{Checker, Difference, Verdict};

use crate::files::is_standard;
use crate::input::Input;
use crate::options::{FormatOptions, Judge, JudgeOptions};
use crate::report::{Outcome, Status, Trouble, failed, name_of, print, tell};

#[derive(clap::Args)]
#[command(
    override_usage = "\
nearcount check [OPTIONS] INPUT OUTPUT [ANSWER]
       nearcount check [OPTIONS] --judge testlib INPUT OUTPUT ANSWER [REPORT]
       nearcount check [OPTIONS] --judge kattis INPUT ANSWER FEEDBACK_DIR [FLAG]... < OUTPUT",
    after_help = "\
Example:
  ./solution < cases.in | nearcount check cases.in -"
)]
pub struct Arguments {
    /// The input, the solution's output, and perhaps the judge's answer, which is checked too; '-' is
    /// standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Accept the right words with any spacing
    #[arg(long)]
    ignore_space: bool,
    #[command(flatten)]
    judge: JudgeOptions,
    #[command(flatten)]
    format: FormatOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    match (arguments.judge.judge, &arguments.files[..]) {
        (None, [input, output, answer @ ..]) if answer.len() <= 1 => plain(arguments, input, output, answer.first()),
        (None, _) => Err(Trouble::Other("check takes INPUT OUTPUT [ANSWER]".to_owned())),
        (Some(Judge::Testlib), files) => Ok(testlib(arguments, files)),
        (Some(Judge::Kattis), [input, answer, folder, flags @ ..]) => kattis(arguments, input, answer, folder, flags),
        (Some(Judge::Kattis), _) => {
            Err(Trouble::Other("check --judge kattis takes INPUT ANSWER FEEDBACK_DIR [FLAG]...".to_owned()))
        }
    }
}

fn plain(arguments: &Arguments, input: &Path, output: &Path, answer: Option<&PathBuf>) -> Outcome {
    let judged = judge(checker(arguments)?, input, Input::open(output)?, answer)?;
    print(judged.text("accepted", "presentation error: ", "wrong answer: "))?;
    Ok(if matches!(judged, Judged::Accepted) { Status::FINE } else { Status::WRONG })
}

fn testlib(arguments: &Arguments, files: &[PathBuf]) -> Status {
    let judged = match files {
        [input, output, rest @ ..] if rest.len() <= 2 => {
            checker(arguments).and_then(|checker| match Input::open(output) {
                Ok(output) => judge(checker, input, output, rest.first()),
                Err(error) => Ok(Judged::Presentation(error.to_string())),
            })
        }
        _ => Err(Trouble::Other("check --judge testlib takes INPUT OUTPUT ANSWER [REPORT]".to_owned())),
    };
    let status = match judged {
        Ok(Judged::Accepted) => Status::FINE,
        Ok(Judged::Wrong(_)) => Status::WRONG,
        Ok(Judged::Presentation(_)) => Status::TESTLIB_WRONG_FORMAT,
        Err(_) => Status::TESTLIB_FAIL,
    };
    let text = judged.map_or_else(
        |trouble| format!("FAIL {trouble}"),
        |judged| judged.text("ok", "wrong output format ", "wrong answer "),
    );
    if let [_, _, _, report] = files
        && let Err(trouble) = save(report, &text)
    {
        tell(format_args!("FAIL {trouble}"));
        return Status::TESTLIB_FAIL;
    }
    tell(text);
    status
}

fn kattis(arguments: &Arguments, input: &Path, answer: &PathBuf, folder: &Path, flags: &[PathBuf]) -> Outcome {
    const KNOWN: [&str; 2] = ["space_change_sensitive", "case_sensitive"];
    for flag in flags.iter().filter(|flag| !KNOWN.iter().any(|known| flag.as_os_str() == *known)) {
        tell(format_args!("nearcount: warning: the flag '{}' means nothing here", name_of(flag)));
    }
    let [minds_space, minds_case] = KNOWN.map(|known| flags.iter().any(|flag| flag.as_os_str() == known));
    let checker = checker(arguments)?.ignore_space(arguments.ignore_space || !minds_space).ignore_case(!minds_case);
    let judged = judge(checker, input, Input::open(Path::new("-"))?, Some(answer));
    let text = judged
        .as_ref()
        .map_or_else(Trouble::to_string, |judged| judged.text("accepted", "presentation error: ", "wrong answer: "));
    save(&folder.join("judgemessage.txt"), &text)?;
    Ok(if matches!(judged?, Judged::Accepted) { Status::KATTIS_ACCEPTED } else { Status::KATTIS_REJECTED })
}

/// A verdict on the contestant, with its explanation.
enum Judged {
    Accepted,
    Presentation(String),
    Wrong(String),
}

impl Judged {
    fn text(&self, accepted: &str, presentation: &str, wrong: &str) -> String {
        match self {
            Self::Accepted => accepted.to_owned(),
            Self::Presentation(explanation) => format!("{presentation}{explanation}"),
            Self::Wrong(explanation) => format!("{wrong}{explanation}"),
        }
    }
}

fn checker(arguments: &Arguments) -> Result<Checker, Trouble> {
    Ok(Checker::new().format(arguments.format.optional()?).ignore_space(arguments.ignore_space))
}

/// Any fault but the contestant's is trouble.
fn judge(checker: Checker, input: &Path, output: Input, answer: Option<&PathBuf>) -> Result<Judged, Trouble> {
    let from_stdin = [is_standard(input), output.is_standard, answer.is_some_and(|answer| is_standard(answer))];
    if from_stdin.into_iter().filter(|&is_standard| is_standard).count() > 1 {
        return Err(Trouble::Other("only one of the files can be standard input".to_owned()));
    }
    let mut input = Input::open(input)?;
    let verdict = match answer {
        Some(answer) => checker.check_with_answer(&mut input, output, Input::open(answer)?),
        None => checker.check(&mut input, output),
    };
    match verdict.map_err(|error| Trouble::in_input(&input.name, &error))? {
        Verdict::Accepted => Ok(Judged::Accepted),
        Verdict::PresentationError(difference) => Ok(Judged::Presentation(explain(&difference))),
        Verdict::WrongAnswer(difference) => Ok(Judged::Wrong(explain(&difference))),
        Verdict::JudgeIsWrong(difference) => {
            Err(Trouble::Other(format!("the judge's ANSWER is itself wrong: {}", explain(&difference))))
        }
        other => Err(Trouble::Other(format!("unexpected verdict: {other:?}"))),
    }
}

fn explain(difference: &Difference) -> String {
    difference.picture().map_or_else(|| difference.to_string(), |picture| format!("{difference}\n\n{picture}"))
}

fn save(path: &Path, text: &str) -> Result<(), Trouble> {
    Ok(fs::write(path, format!("{text}\n")).map_err(failed("write", &name_of(path)))?)
}
