//! The work on one of a command's inputs.

use std::path::Path;
use std::sync::Arc;

use nearcount::command::before_wide_rows;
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
    progress: Arc<Progress>,
    /// If files are worked on side by side, this waits until those before this one are done.
    pub(super) wait_for_turn: Option<&'a (dyn Fn() + Sync)>,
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
            wait_for_turn: None,
        })
    }

    /// Hands the input to the library, and moves the bar as it is read.
    pub fn with_source<T>(&self, read: impl FnOnce(Input<'_>) -> T) -> T {
        // Memory goes with a row's width, so only one file at a time may have wide rows.
        self.progress
            .read(&self.input, |source| match self.wait_for_turn {
                Some(wait) => read(before_wide_rows(source, wait)),
                None => read(source),
            })
    }

    /// Does what [`Self::with_source`] does, and names the input in an error.
    pub fn read<T>(&self, read: impl FnOnce(Input<'_>) -> Result<T, Error>) -> Result<T, Trouble> {
        let result = self.with_source(read);
        result.map_err(|error| Trouble::in_input(&self.input.name, &error))
    }
}
