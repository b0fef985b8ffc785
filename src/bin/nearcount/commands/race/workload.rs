//! A file that a race is run on. It is the user's own, or `recipe` has generated it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use nearcount::Solver;

use crate::io::files::is_standard;
use crate::io::input::{InputFile, failed_to_copy};
use crate::io::scratch::Scratch;
use crate::report::{Trouble, failed, fit_to_time, name_of};

pub struct Workload {
    pub name: String,
    /// The sides of generated fields, in words. The user's own input has none.
    pub sides: Option<String>,
    pub bytes: u64,
    /// Reads the file in the right format.
    pub solver: Solver,
    path: PathBuf,
    modified: Option<SystemTime>,
    _scratch: Option<Scratch>,
}

impl Workload {
    /// The file must be complete, and closed.
    pub fn new(
        name: String,
        solver: Solver,
        path: PathBuf,
        scratch: Option<Scratch>,
    ) -> io::Result<Self> {
        let metadata = path.metadata().map_err(failed("open", &name_of(&path)))?;
        Ok(Self {
            name,
            sides: None,
            bytes: metadata.len(),
            solver,
            path,
            modified: metadata.modified().ok(),
            _scratch: scratch,
        })
    }

    /// Reads the input through, so that a fault in it is not blamed on an entrant.
    ///
    /// The user's programs get a copy, since one can open its standard input anew, and empty it.
    pub fn own(path: &Path, solver: Solver, has_programs: bool) -> Result<Self, Trouble> {
        let input = InputFile::open(path)?;
        let name = input.name.clone();
        // Each run opens the file anew, which cannot be done with a pipe or standard input.
        let is_stream = is_standard(path) || input.len.is_none();
        let workload = if is_stream || has_programs {
            let (scratch, mut copy) = Scratch::private()?;
            io::copy(&mut &input, &mut copy).map_err(failed_to_copy(&name))?;
            drop(copy);
            Self::new(name, solver, scratch.path.to_path_buf(), Some(scratch))?
        } else {
            Self::new(name, solver, path.to_owned(), None)?
        };

        let solved = workload.solver.solve_from(&workload.open()?, io::sink());
        fit_to_time(&input.name, solved)?;
        Ok(workload)
    }

    pub fn open(&self) -> io::Result<File> {
        File::open(&self.path).map_err(failed("open", &name_of(&self.path)))
    }

    pub fn has_changed(&self) -> bool {
        let Ok(metadata) = self.path.metadata() else {
            return true;
        };
        metadata.len() != self.bytes || metadata.modified().ok() != self.modified
    }

    /// Names the workload in a sentence on what went wrong there.
    pub fn place(&self) -> String {
        match self.sides {
            Some(_) => format!("on the {} workload", self.name),
            None => format!("on {}", self.name),
        }
    }
}
