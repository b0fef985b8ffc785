//! `nearcount check` judges a solution's output. Each kind of caller has its own arguments, words
//! and exit statuses, and so its own module. `judgement` has what they share.

mod beside;
mod judgement;
mod kattis;
mod testlib;

use std::path::{Path, PathBuf};

use nearcount::judge::Checker;

use crate::io::input::InputFile;
use crate::options::{Judge, JudgeOptions, ReadOptions, extension};
use crate::report::console::Lines;
use crate::report::{Outcome, Trouble, print, tell};
use judgement::{Case, FaultList, one_from_stdin_at_most, refuse_own_input};

#[derive(clap::Args)]
#[command(
    override_usage = "\
nearcount check [OPTIONS] INPUT OUTPUT [ANSWER]
       nearcount check [OPTIONS] --extension EXT FILE...
       nearcount check --judge testlib INPUT OUTPUT ANSWER [REPORT [-appes]]
       nearcount check --judge kattis INPUT ANSWER FEEDBACK [FLAG]... < OUTPUT",
    after_help = "\
Examples:
  ./solution < cases.in | nearcount check cases.in -
  nearcount check -f minesweeper --extension out cases"
)]
pub struct Arguments {
    /// The input, the solution's output, and perhaps the judge's answer, which is checked too; '-' is
    /// standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Judge x.EXT beside each input x.in. Every FILE is then an input, or a folder of them
    #[arg(long, value_name = "EXT", conflicts_with = "judge", value_parser = extension)]
    extension: Option<String>,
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
    let files: Vec<&Path> = arguments.files.iter().map(PathBuf::as_path).collect();
    if let Some(extension) = &arguments.extension {
        let check = beside::Check {
            extension,
            ignore_space: arguments.ignore_space,
            lists_all: arguments.all,
        };
        return check.run(&arguments.files, &arguments.reading);
    }
    let mut solver = arguments.reading.solver_under(arguments.judge.judge);
    // To a judge, an input ends where the statement says that it does.
    if arguments.judge.judge.is_some() {
        solver = solver.map(|solver| solver.ignore_rest(true));
    }
    let checker = solver.map(|solver| Checker::from(solver).ignore_space(arguments.ignore_space));
    match arguments.judge.judge {
        None => check_one(&checker?, &files, arguments.all),
        // Even trouble with the options must be told in testlib's words.
        Some(Judge::Testlib) => Ok(testlib::run(checker, &files, arguments.appes)),
        Some(Judge::Kattis) => kattis::run(checker?, &files),
    }
}

fn check_one(checker: &Checker, files: &[&Path], lists_all: bool) -> Outcome {
    let (input, output, answer) = match *files {
        [input, output] => (input, output, None),
        [input, output, answer] => (input, output, Some(answer)),
        _ => return Err(usage()),
    };
    one_from_stdin_at_most(files)?;
    refuse_own_input(input, output)?;
    let output = InputFile::open(output)?;

    let mut lines = Lines;
    let mut list = FaultList::new("", &mut lines);
    let listed = lists_all.then_some(&mut list);
    let judgement = Case::judge_alone(input, answer, checker, &output, listed)?;
    if lists_all {
        print(list.last_line(&judgement))?;
    } else {
        print(judgement.in_full())?;
    }
    if let Some(warning) = &judgement.warning {
        tell(warning);
    }
    Ok(judgement.status())
}

fn usage() -> Trouble {
    let forms = "check takes INPUT OUTPUT [ANSWER], or --extension EXT FILE...";
    Trouble::Other(forms.to_owned())
}
