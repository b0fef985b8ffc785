//! `nearcount check`

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use nearcount::Summary;
use nearcount::judge::{CheckReport, Checker, Difference, Verdict};

use crate::io::files::is_standard;
use crate::io::input::Input;
use crate::io::output::Output;
use crate::io::progress::with_progress;
use crate::io::protected::Protected;
use crate::options::{Judge, JudgeOptions, ReadOptions};
use crate::report::{
    Outcome, Status, Trouble, count_of_faulty, name_of, print, tell, warn_of_ignored_text,
};

#[derive(clap::Args)]
#[command(
    override_usage = "\
nearcount check [OPTIONS] INPUT OUTPUT [ANSWER]
       nearcount check [OPTIONS] --judge testlib INPUT OUTPUT ANSWER [REPORT [-appes]]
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
    /// List every faulty field, and then count them
    #[arg(long, conflicts_with = "judge")]
    all: bool,
    /// testlib's `-appes`, which asks for the report as XML
    #[arg(long, hide = true, requires = "judge")]
    appes: bool,
    #[command(flatten)]
    judge: JudgeOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut check = Check {
        arguments,
        read: None,
        count: None,
    };
    let usage = |form: &str| Trouble::Other(format!("check takes {form}"));
    let outcome = match (arguments.judge.judge, &arguments.files[..]) {
        (None, [input, output, answer @ ..]) if answer.len() <= 1 => {
            check.plain(input, output, answer.first())
        }
        (None, _) => Err(usage("INPUT OUTPUT [ANSWER]")),
        (Some(Judge::Testlib), [input, output, rest @ ..]) if rest.len() <= 2 => {
            let protected = Protected::inputs([input, output].into_iter().chain(rest.first()));
            let report = rest.get(1).map(|path| Report {
                path,
                protected,
                is_xml: arguments.appes,
            });
            Ok(tell_testlib(
                check.testlib(input, output, rest.first()),
                report,
            ))
        }
        (Some(Judge::Testlib), _) => Ok(tell_testlib(
            Err(usage("INPUT OUTPUT ANSWER [REPORT] under testlib")),
            None,
        )),
        (Some(Judge::Kattis), [input, answer, folder, flags @ ..]) => {
            check.kattis(input, answer, folder, flags)
        }
        (Some(Judge::Kattis), _) => Err(usage("INPUT ANSWER FEEDBACK_DIR [FLAG]... under Kattis")),
    };
    // It comes last, since testlib reads the first word.
    if let Some((name, summary)) = check.read {
        warn_of_ignored_text(&name, summary);
    }
    outcome
}

/// A verdict on the contestant, with its explanation.
enum Judged {
    Accepted,
    Presentation(String),
    Wrong(String),
}

impl Judged {
    fn text(&self) -> String {
        match self {
            Self::Accepted => "accepted".to_owned(),
            Self::Presentation(explanation) => format!("presentation error: {explanation}"),
            Self::Wrong(explanation) => format!("wrong answer: {explanation}"),
        }
    }
}

struct Check<'a> {
    arguments: &'a Arguments,
    /// The name of the input, and what it held.
    read: Option<(String, Summary)>,
    /// What ends a list of all the faults.
    count: Option<String>,
}

impl Check<'_> {
    fn plain(&mut self, input: &Path, output: &Path, answer: Option<&PathBuf>) -> Outcome {
        let judged = self.judge(self.checker()?, input, Input::open(output)?, answer)?;
        print(self.count.take().unwrap_or_else(|| judged.text()))?;
        Ok(if matches!(judged, Judged::Accepted) {
            Status::FINE
        } else {
            Status::WRONG
        })
    }

    /// A missing output is the contestant's fault, but only if the judge's own files are good.
    fn testlib(
        &mut self,
        input: &Path,
        output: &Path,
        answer: Option<&PathBuf>,
    ) -> Result<Judged, Trouble> {
        match Input::open(output) {
            Ok(output) => self.judge(self.checker()?, input, output, answer),
            Err(error) => self
                .read(self.checker()?, input, io::empty(), answer)
                .map(|_| Judged::Presentation(error.to_string())),
        }
    }

    fn kattis(
        &mut self,
        input: &Path,
        answer: &PathBuf,
        folder: &Path,
        flags: &[PathBuf],
    ) -> Outcome {
        const KNOWN: [&str; 2] = ["space_change_sensitive", "case_sensitive"];
        for flag in flags
            .iter()
            .filter(|flag| !KNOWN.iter().any(|known| flag.as_os_str() == *known))
        {
            tell(format_args!(
                "nearcount: warning: the flag '{}' means nothing here",
                name_of(flag)
            ));
        }
        let [minds_space, minds_case] =
            KNOWN.map(|known| flags.iter().any(|flag| flag.as_os_str() == known));
        let checker = self
            .checker()?
            .ignore_space(self.arguments.ignore_space || !minds_space)
            .ignore_case(!minds_case);
        let judged = self.judge(checker, input, Input::open(Path::new("-"))?, Some(answer));
        let message = judged
            .as_ref()
            .map_or_else(Trouble::to_string, Judged::text);
        Output::report(
            &folder.join("judgemessage.txt"),
            &Protected::inputs([input, answer, Path::new("-")]),
            &message,
        )?;
        Ok(if matches!(judged?, Judged::Accepted) {
            Status::KATTIS_ACCEPTED
        } else {
            Status::KATTIS_REJECTED
        })
    }

    fn checker(&self) -> Result<Checker, Trouble> {
        Ok(Checker::from(
            self.arguments
                .reading
                .solver_under(self.arguments.judge.judge)?,
        )
        .ignore_space(self.arguments.ignore_space))
    }

    fn judge(
        &mut self,
        checker: Checker,
        input: &Path,
        output: Input,
        answer: Option<&PathBuf>,
    ) -> Result<Judged, Trouble> {
        let from_stdin = [
            is_standard(input),
            output.name == "<stdin>",
            answer.is_some_and(|answer| is_standard(answer)),
        ];
        if from_stdin
            .into_iter()
            .filter(|&is_standard| is_standard)
            .count()
            > 1
        {
            return Err(Trouble::Other(
                "only one of the files can be standard input".to_owned(),
            ));
        }
        self.read(checker, input, &output, answer)
    }

    /// Any fault but the contestant's is trouble.
    fn read(
        &mut self,
        checker: Checker,
        input: &Path,
        mut output: impl Read + Send,
        answer: Option<&PathBuf>,
    ) -> Result<Judged, Trouble> {
        let (input, answer) = (
            Input::open(input)?,
            answer.map(|answer| Input::open(answer)).transpose()?,
        );
        let mut answer = answer.as_ref();
        let answer = answer
            .as_mut()
            .map(|answer| answer as &mut (dyn Read + Send));
        let mut faulty = 0;
        let list = |verdict: Verdict| {
            faulty += 1;
            match verdict {
                Verdict::WrongAnswer(difference) => {
                    print(Judged::Wrong(difference.to_string()).text())
                }
                Verdict::PresentationError(difference) => {
                    print(Judged::Presentation(difference.to_string()).text())
                }
                _ => Ok(()),
            }
        };
        let report = with_progress(&input, false, |source| match self.arguments.all {
            true => checker.check_all(source, &mut output, answer, list),
            false => checker.check_from(source, &mut output, answer),
        });
        let report = report.map_err(|error| Trouble::in_input(&input.name, &error))?;
        self.count = self.arguments.all.then(|| count(&report, faulty));
        self.read = Some((input.name, report.input));
        match report.verdict {
            Verdict::Accepted => Ok(Judged::Accepted),
            Verdict::PresentationError(difference) => {
                Ok(Judged::Presentation(explain(&difference)))
            }
            Verdict::WrongAnswer(difference) => Ok(Judged::Wrong(explain(&difference))),
            Verdict::JudgeIsWrong(difference) => Err(Trouble::Other(format!(
                "the judge's ANSWER is itself wrong: {}",
                explain(&difference)
            ))),
            other => Err(Trouble::Other(format!("unexpected verdict: {other:?}"))),
        }
    }
}

fn count(report: &CheckReport, faulty: u64) -> String {
    let Some(lost) = &report.lost else {
        return count_of_faulty(faulty, report.input.fields);
    };
    let compared = lost
        .position()
        .joined_field
        .or(lost.position().field)
        .unwrap_or(0);
    format!(
        "stopped at {lost}\n{}, and the rest were not compared",
        count_of_faulty(faulty, compared)
    )
}

/// testlib's REPORT.
struct Report<'a> {
    path: &'a Path,
    protected: Protected,
    is_xml: bool,
}

fn tell_testlib(judged: Result<Judged, Trouble>, report: Option<Report<'_>>) -> Status {
    let (status, opening, outcome, message) = match judged {
        Ok(Judged::Accepted) => (
            Status::FINE,
            "ok",
            "accepted",
            "the output is right".to_owned(),
        ),
        Ok(Judged::Wrong(why)) => (Status::WRONG, "wrong answer", "wrong-answer", why),
        Ok(Judged::Presentation(why)) => (
            Status::TESTLIB_WRONG_FORMAT,
            "wrong output format",
            "presentation-error",
            why,
        ),
        Err(trouble) => (Status::TESTLIB_FAIL, "FAIL", "fail", trouble.to_string()),
    };
    let text = format!("{opening} {message}");
    if let Some(Report {
        path,
        protected,
        is_xml,
    }) = report
    {
        let escaped = message
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace('"', "&quot;");
        let xml = format!(
            r#"<?xml version="1.0" encoding="utf-8"?><result outcome = "{outcome}">{escaped}</result>"#
        );
        if let Err(error) = Output::report(path, &protected, if is_xml { &xml } else { &text }) {
            return tell_testlib(Err(error.into()), None);
        }
    }
    tell(text);
    status
}

fn explain(difference: &Difference) -> String {
    difference.picture().map_or_else(
        || difference.to_string(),
        |picture| format!("{difference}\n\n{picture}"),
    )
}
