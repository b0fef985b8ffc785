//! `nearcount split` writes the sound fields of joined files to a folder of tests, and lists the damage.

use std::fs;
use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use nearcount::Format;
use nearcount::command::split::{Folder, LeftOut, Totals, split};

use crate::io::files::is_standard;
use crate::io::output::Output;
use crate::many::Job;
use crate::options::ReadOptions;
use crate::report::{
    Outcome, Status, Trouble, counted, failed, grouped, name_of, print, warn_of_end,
};

/// Names have six digits, so that their order is that of the tests.
const MOST_TESTS: u64 = 999_999;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  zstd -dc archive.zst | nearcount split -f minesweeper -o tests
  nearcount split -f cheese-bread --fields 100 archive.in -o tests")]
#[command(mut_arg("concatenated", |flag| flag.hide(true)))]
#[command(mut_arg("ignore_rest", |flag| flag.hide(true)))]
pub struct Arguments {
    /// Files that were joined, as by cat; '-' is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// Write 000001.in and on in this folder, which must be new or empty
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// End a test after this many fields [default: where its file ended, if that shows]
    #[arg(long, value_name = "N")]
    fields: Option<NonZero<u64>>,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    if arguments.reading.rest.ignore_rest {
        let message = "split reads all of an input, so it takes no --ignore-rest";
        return Err(Trouble::Other(message.to_owned()));
    }
    if arguments.file.is_dir() {
        let name = name_of(&arguments.file);
        let message = format!("{name}: a folder's tests are apart already; give it to solve");
        return Err(Trouble::Other(message));
    }
    let job = Job::alone(&arguments.file, &arguments.reading.solver()?)?;
    make_empty_folder(&arguments.output)?;
    let input_name = &job.input.name;
    let mut tests = Tests {
        folder: &arguments.output,
        input_name,
    };
    let totals = job.read(|source| split(&job.solver, source, arguments.fields, &mut tests))?;

    // An input of nothing but `0 0` has no field, and is a test all the same.
    let is_whole = totals.tests > 0 && totals.stretches == 0;
    if totals.sound_fields == 0 && !is_whole {
        let format = totals.input.format.unwrap_or(Format::AUTO);
        let message = format!("{input_name}: read as {format}, the input has no sound field");
        return Err(Trouble::Other(message));
    }
    warn_of_end(input_name, totals.input);
    // The bar goes with the job.
    drop(job);
    print(last_line(totals))?;
    Ok(if is_whole {
        Status::FINE
    } else {
        Status::WRONG
    })
}

fn make_empty_folder(folder: &Path) -> Result<(), Trouble> {
    if is_standard(folder) {
        let message = "split needs a folder to write in, not standard output";
        return Err(Trouble::Other(message.to_owned()));
    }
    let name = name_of(folder);
    fs::create_dir_all(folder).map_err(failed("make the folder", &name))?;
    let mut entries = fs::read_dir(folder).map_err(failed("read", &name))?;
    if entries.next().is_some() {
        let message = format!("{name}: the folder is not empty; name a new one, or empty it");
        return Err(Trouble::Other(message));
    }
    Ok(())
}

fn last_line(totals: Totals) -> String {
    let tests = counted(totals.tests, "test", "tests");
    let stretches = counted(totals.stretches, "stretch", "stretches");
    format!("{tests} written, {stretches} left out")
}

fn test_name(number: u64) -> String {
    format!("{number:06}.in")
}

struct Tests<'a> {
    folder: &'a Path,
    input_name: &'a str,
}

impl Folder for Tests<'_> {
    type Draft = Output;

    fn begin_test(&mut self, number: u64) -> io::Result<Output> {
        Output::create_new(self.folder.join(test_name(number)))
    }

    fn cut(&mut self, draft: &mut Output, len: u64) -> io::Result<()> {
        draft.cut(len)
    }

    fn finish_test(&mut self, number: u64, draft: Output) -> io::Result<()> {
        if number > MOST_TESTS {
            let name = name_of(self.folder);
            let most = grouped(MOST_TESTS);
            return Err(io::Error::other(format!(
                "{name}: a folder gets at most {most} tests; put more fields in each with --fields"
            )));
        }
        draft.commit()
    }

    fn leave_out(&mut self, stretch: LeftOut) -> io::Result<()> {
        let fault = Trouble::in_input(self.input_name, &stretch.first_fault);
        let lines = match (stretch.first_line, stretch.last_line) {
            (first, last) if first == last => format!("line {first}"),
            (first, last) => format!("lines {first} to {last}"),
        };
        let before = stretch.test_before.map(test_name);
        let after = stretch.test_after.map(test_name);
        let place = match (before, after) {
            (Some(before), Some(after)) => format!(", between {before} and {after}"),
            (Some(before), None) => format!(", after {before}"),
            (None, Some(after)) => format!(", before {after}"),
            (None, None) => String::new(),
        };
        print(format_args!("{fault}; left out {lines}{place}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_millionth_test_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let mut tests = Tests {
            folder: folder.path(),
            input_name: "archive",
        };
        let mut write = |number| {
            let draft = tests.begin_test(number).unwrap();
            tests.finish_test(number, draft)
        };
        write(999_999).unwrap();
        let refusal = write(1_000_000).unwrap_err();
        assert!(refusal.to_string().ends_with("--fields"), "{refusal}");

        let entries = fs::read_dir(folder.path()).unwrap();
        let names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        assert_eq!(names, ["999999.in"]);
    }
}
