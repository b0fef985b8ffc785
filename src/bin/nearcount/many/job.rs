//! The work on one of a command's inputs.

use std::path::Path;
use std::sync::Arc;

use nearcount::{Error, Input, Solver};

use crate::io::folders::Listed;
use crate::io::input::InputFile;
use crate::io::progress::Progress;
use crate::report::Trouble;

pub struct Job<'a> {
    pub path: &'a Path,
    pub input: InputFile,
    /// It has as many threads as this file may use.
    pub solver: Solver,
    /// This goes to standard error, after the file's results.
    pub message: Option<String>,
    pub progress: Arc<Progress>,
}

impl<'a> Job<'a> {
    /// For a command that has only this input.
    pub fn alone(path: &'a Path, solver: &Solver) -> Result<Self, Trouble> {
        let progress = Progress::of_files(&[Listed::at(path)]);
        Self::open(path, solver, &Arc::new(progress))
    }

    pub(super) fn open(
        path: &'a Path,
        solver: &Solver,
        progress: &Arc<Progress>,
    ) -> Result<Self, Trouble> {
        let input = InputFile::open(path)?;
        let mut solver = solver.clone();
        // A person who has typed `0 0` expects the run to end.
        if input.is_terminal() {
            solver = solver.ignore_rest(true);
        }
        Ok(Self {
            path,
            input,
            solver,
            message: None,
            progress: Arc::clone(progress),
        })
    }

    /// Hands the input to the library, and moves the bar as it is read.
    pub fn read<T>(&self, read: impl FnOnce(Input<'_>) -> Result<T, Error>) -> Result<T, Trouble> {
        let result = self.progress.read(&self.input, read);
        result.map_err(|error| Trouble::in_input(&self.input.name, &error))
    }
}
