//! The one loop over a command's inputs: it lists them, shares them among the cores, shows their
//! progress, and counts how they fared.
//!
//! Small files are worked on side by side, each on one thread. A large file, or a stream, is
//! worked on alone, and the library gives it every thread. Either way, results and messages come
//! in the files' order.

mod job;
mod order;
mod share;
mod tally;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use nearcount::Solver;
use nearcount::command::{Turns, threads};

use crate::io::files::is_standard;
use crate::io::folders::{Listed, inputs_below};
use crate::io::progress::Progress;
use crate::report::{Outcome, Trouble};
pub use job::Job;
use order::{Conclusion, Waiting};
pub use tally::Tally;

/// Where a job writes its results.
pub type Results<'a> = &'a mut (dyn Write + Send);

pub struct Inputs {
    pub files: Vec<Listed>,
    pub has_folder: bool,
    /// How the run stands before any file is opened.
    pub tally: Tally,
    pub solver: Solver,
    pub progress: Arc<Progress>,
}

impl Inputs {
    /// Lists the files that the paths stand for, and reports each folder that gives none.
    pub fn list(paths: &[PathBuf], solver: Solver) -> Self {
        let mut files = Vec::new();
        let mut has_folder = false;
        let mut tally = Tally::default();
        for path in paths {
            let file = Listed::at(path);
            if file.len.is_some() || is_standard(path) || !path.is_dir() {
                files.push(file);
                continue;
            }
            has_folder = true;
            for found in inputs_below(path) {
                match found {
                    Ok(file) => files.push(file),
                    Err(error) => tally.add_bad_folder(error),
                }
            }
        }
        Self {
            progress: Arc::new(Progress::of_files(&files)),
            files,
            has_folder,
            tally,
            solver,
        }
    }

    /// Opens the files one after another, for work that cannot be shared.
    pub fn one_by_one(&self) -> impl Iterator<Item = Result<Job<'_>, Trouble>> {
        let files = self.files.iter();
        files.map(|file| Job::open(&file.path, &self.solver, &self.progress))
    }

    /// Runs `work` on every file, on any thread. Then, in the files' order, `conclude` turns what
    /// it found into the file's status. Trouble with a file is reported, and the rest are still done.
    ///
    /// Only a failure to write the results ends the run early, and that is reported too.
    pub fn for_each<Finding: Send>(
        &self,
        results: Results<'_>,
        work: impl Fn(&mut Job<'_>, Results<'_>) -> Result<Finding, Trouble> + Sync,
        mut conclude: impl FnMut(Finding) -> Outcome + Send,
    ) -> Tally {
        let mut conclusion = Conclusion::new(results, &mut conclude, self.tally);
        for stretch in share::stretches(&self.files) {
            let bundles = share::bundles(stretch);
            let helpers = share::helpers(&bundles, &self.solver);
            let mut solver = self.solver.clone();
            if helpers > 0 {
                solver = solver.threads(1);
            }

            let turns = Turns::new(conclusion);
            threads::for_each(helpers, (0..).zip(bundles), |(number, bundle)| {
                let mut waiting = Waiting::for_bundle(number, &turns);
                let wait_for_turn = || _ = turns.wait(number);
                for file in bundle {
                    if turns.is_closed() {
                        return;
                    }
                    match Job::open(&file.path, &solver, &self.progress) {
                        Ok(mut job) => {
                            if helpers > 0 {
                                job.wait_for_turn = Some(&wait_for_turn);
                            }
                            let finding = work(&mut job, &mut waiting);
                            waiting.end_file(job.message, finding);
                        }
                        Err(trouble) => waiting.end_file(None, Err(trouble)),
                    }
                }
                waiting.end_bundle();
            });
            conclusion = turns.into_inner();
            if conclusion.has_failed() {
                break;
            }
        }
        conclusion.into_tally()
    }
}
