//! `nearcount check` judges a solution's output. Each kind of caller has its own arguments, words
//! and exit statuses, and so its own module. `judgement` has what they share.

mod beside;
mod judgement;
mod kattis;
mod testlib;

use std::path::{Path, PathBuf};

use nearcount::Solver;

use crate::io::input::InputFile;
use crate::many::Job;
use crate::options::{Judge, JudgeOptions, ReadOptions, extension};
use crate::report::console::Lines;
use crate::report::{Outcome, Trouble, print, tell, tell_notes, with_details};
use judgement::{FaultList, Leniency, one_from_stdin_at_most, refuse_own_input};
pub use kattis::drop_unknown_flags;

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
    let judge = arguments.judge.judge;
    let solver = arguments.reading.solver_under(judge);
    let leniency = Leniency {
        space: arguments.ignore_space,
        case: false,
    };
    if let Some(extension) = &arguments.extension {
        let check = beside::Check {
            extension,
            leniency,
            lists_all: arguments.all,
        };
        return check.run(&arguments.files, solver?);
    }
    let Some(judge) = judge else {
        return check_one(&solver?, leniency, &files, arguments.all);
    };
    // To a judge, an input ends where the statement says that it does.
    let solver = solver.map(|solver| solver.ignore_rest(true));
    match judge {
        // Even trouble with the options must be told in testlib's words.
        Judge::Testlib => Ok(testlib::run(solver, leniency, &files, arguments.appes)),
        Judge::Kattis => kattis::run(&solver?, leniency, &files),
    }
}

fn check_one(solver: &Solver, leniency: Leniency, files: &[&Path], lists_all: bool) -> Outcome {
    let (input, output, answer) = match *files {
        [input, output] => (input, output, None),
        [input, output, answer] => (input, output, Some(answer)),
        _ => {
            let forms = "check takes INPUT OUTPUT [ANSWER], or --extension EXT FILE...";
            return Err(Trouble::Other(forms.to_owned()));
        }
    };
    one_from_stdin_at_most(files)?;
    refuse_own_input(input, output)?;
    let output = InputFile::open(output)?;

    let mut lines = Lines;
    let mut list = FaultList::new("", &mut lines);
    let listed = lists_all.then_some(&mut list);
    let judgement = leniency.judge(&Job::alone(input, solver)?, &output, answer, listed)?;
    if lists_all {
        tell_notes(&judgement.notes);
        print(list.last_line(&judgement))?;
    } else {
        print(with_details(judgement.in_full(), &judgement.notes))?;
    }
    if let Some(warning) = &judgement.warning {
        tell(warning);
    }
    Ok(judgement.status())
}
