//! The `nearcount` command: arguments, files and folders, child programs, races and messages.
//! Reading, counting and judging are in the library.

mod commands;
mod io;
mod many;
mod options;
mod report;
mod statistics;
mod words;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use nearcount::Kernel;

use commands::{
    bench, check, generate, race, selftest, solve, split, stats, stress, tidy, validate,
};
use report::{Outcome, Status};

/// Counts the marked neighbours of every cell in text grids.
#[derive(Parser)]
#[command(
    name = "nearcount",
    // Most runs are short, so clap builds the arguments of only the subcommand that is named.
    defer = true,
    max_term_width = 80,
    after_help = "\
Example:
  nearcount solve cases.in > cases.ans

Exit status: 0 fine, 1 the thing being judged is wrong, 2 trouble."
)]
enum Command {
    /// Write the answer to every field
    Solve(solve::Arguments),
    /// Write a random test file
    Gen(generate::Arguments),
    /// Hold inputs to the exact layout and the judge's limits
    Validate(validate::Arguments),
    /// Judge a solution's output
    Check(check::Arguments),
    /// Test a solution, and show a small input that it fails on
    Stress(stress::Arguments),
    /// Say what an input holds, and which edge cases it lacks
    Stats(stats::Arguments),
    /// Rewrite an input, or some of its fields, in the clean layout
    Tidy(tidy::Arguments),
    /// Take joined files apart into tests, and go on past damage
    Split(split::Arguments),
    /// Compare every kernel of this CPU with the scalar reference
    Selftest(selftest::Arguments),
    /// Measure each kernel's throughput, in memory
    Bench(bench::Arguments),
    /// Time whole programs against each other and against nearcount
    Race(race::Arguments),
    /// Write a shell's completion script
    #[command(after_help = "Example:\n  nearcount completions bash > nearcount.bash")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    #[cfg(unix)]
    io::interrupt::unix::survive_file_size_limit();
    let outcome = match parse() {
        Ok(Command::Solve(arguments)) => solve::run(&arguments),
        Ok(Command::Gen(arguments)) => generate::run(&arguments),
        Ok(Command::Validate(arguments)) => validate::run(&arguments),
        Ok(Command::Check(arguments)) => check::run(&arguments),
        Ok(Command::Stress(arguments)) => stress::run(&arguments),
        Ok(Command::Stats(arguments)) => stats::run(&arguments),
        Ok(Command::Tidy(arguments)) => tidy::run(&arguments),
        Ok(Command::Split(arguments)) => split::run(&arguments),
        Ok(Command::Selftest(arguments)) => selftest::run(&arguments),
        Ok(Command::Bench(arguments)) => bench::run(&arguments),
        Ok(Command::Race(arguments)) => race::run(&arguments),
        Ok(Command::Completions { shell }) => completions(shell),
        Err(error) => Ok(explain(&error)),
    };
    let Status(code) = outcome.unwrap_or_else(|trouble| trouble.report());
    ExitCode::from(code)
}

fn command() -> clap::Command {
    let version = env!("CARGO_PKG_VERSION");
    let kernel = Kernel::default();
    Command::command().version(format!("{version} (kernel: {kernel})"))
}

fn parse() -> Result<Command, clap::Error> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if words.get(1).is_some_and(|name| name == "check") {
        // testlib spells this flag with one dash, which clap would take for five flags.
        for word in &mut words {
            if word.eq_ignore_ascii_case("-appes") {
                *word = "--appes".into();
            }
        }
        check::drop_unknown_flags(&mut words);
    }
    let matches = command().try_get_matches_from(words)?;
    let mut command = Command::from_arg_matches(&matches)?;
    if let Command::Tidy(arguments) = &mut command
        && let Some((_, matches)) = matches.subcommand()
    {
        arguments.note_order(matches);
    }
    Ok(command)
}

/// Prints the help, the version, or what is wrong with the arguments.
fn explain(error: &clap::Error) -> Status {
    let is_help_or_version = !error.use_stderr();
    if is_help_or_version {
        let _ = error.print();
        return Status::FINE;
    }

    let words: Vec<String> = std::env::args_os()
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    if words.iter().any(|word| word.contains(report::needs_escape)) {
        // clap would repeat the arguments as they are.
        for line in error.to_string().split_terminator('\n') {
            report::tell(report::escape(line));
        }
    } else {
        let _ = error.print();
    }

    // To testlib, status 2 would blame the contestant. Parsing has failed, so the words are
    // searched. Joining them with `=` makes `--judge testlib` look like `--judge=testlib`.
    if words.join("=").contains("--judge=testlib") {
        Status::TESTLIB_FAIL
    } else {
        Status::TROUBLE
    }
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "nearcount", &mut script);
    report::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Status::FINE)
}
