//! A file that a race is run on. It is the user's own, or `recipe` has generated it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use nearcount::Solver;

use crate::commands::race::scratch::Scratch;
use crate::io::files::is_standard;
use crate::io::input::InputFile;
use crate::report::{Trouble, failed, name_of, warn_of_ignored_text};

pub struct Workload {
    pub name: String,
    /// The sides of generated fields, in words. The user's own input has none.
    pub sides: Option<String>,
    pub bytes: u64,
    /// Reads the file in the right format.
    pub solver: Solver,
    pub path: PathBuf,
}

impl Workload {
    /// Reads the input through, so that a fault in it is not blamed on an entrant.
    pub fn own(path: &Path, solver: Solver, scratch: &Scratch) -> Result<Self, Trouble> {
        let input = InputFile::open(path)?;
        let mut path = path.to_owned();
        // Each run opens the file anew, which cannot be done with a pipe or standard input.
        if is_standard(&path) || input.len.is_none() {
            path = scratch.path("input");
            let mut copy = scratch.create("input")?;
            io::copy(&mut &input, &mut copy).map_err(failed("copy", &input.name))?;
        }

        let name = input.name;
        let file = File::open(&path).map_err(failed("open", &name))?;
        let summary = solver
            .solve_from(&file, io::sink())
            .map_err(|error| Trouble::in_input(&name, &error))?;
        warn_of_ignored_text(&name, summary);
        if summary.fields == 0 {
            let message = format!("{name}: there are no fields to time");
            return Err(Trouble::Other(message));
        }
        Ok(Self {
            name,
            sides: None,
            bytes: file.metadata()?.len(),
            solver,
            path,
        })
    }

    pub fn open(&self) -> io::Result<File> {
        File::open(&self.path).map_err(failed("open", &name_of(&self.path)))
    }

    /// Names the workload in a sentence on what went wrong there.
    pub fn place(&self) -> String {
        match self.sides {
            Some(_) => format!("on the {} workload", self.name),
            None => format!("on {}", self.name),
        }
    }
}
