//! A file or standard output, whose errors name it. A regular file is replaced only when complete.

mod disk;
mod draft;
#[cfg(target_os = "linux")]
mod reserve;
#[cfg(target_os = "linux")]
mod rights;
mod target;

use std::fs::File;
use std::io::{self, IsTerminal, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use nearcount::Solver;

use crate::io::files::{is_standard, widen_pipe};
use crate::io::matching::holds;
use crate::io::protected::Protected;
use crate::io::test_file::{is_test, refusal_of_test};
use crate::report::{failed, name_of};
use draft::Draft;
use target::Target;

pub struct Output {
    name: String,
    file: File,
    /// Without one, the output is written in place.
    draft: Option<Draft>,
}

impl Output {
    pub fn create(path: &Path, protected: &Protected) -> io::Result<Self> {
        protected.permit(path)?;
        let name = output_name(path);
        match Target::at(path).map_err(failed("write", &name))? {
            Target::Stream(file) => Ok(Self::new(name, file, None)),
            Target::File { path, old } => {
                let created = Draft::create(path, old.as_ref());
                let (draft, file) = created.map_err(failed("write", &name))?;
                Ok(Self::new(name, file, Some(draft)))
            }
        }
    }

    /// This is for a folder that is known to be empty. It spares the many system calls that find out what a
    /// path leads to.
    pub fn create_new(path: PathBuf) -> io::Result<Self> {
        let name = name_of(&path);
        let (draft, file) = Draft::create(path, None).map_err(failed("write", &name))?;
        Ok(Self::new(name, file, Some(draft)))
    }

    /// Writes a judge's report in place. The judge may have made the file for us, in a folder
    /// where we can make no draft. The solver tells whether that file is a test.
    pub fn write_report(
        path: &Path,
        protected: &Protected,
        solver: &Solver,
        text: &str,
    ) -> io::Result<()> {
        protected.permit(path)?;
        let name = output_name(path);
        let line = format!("{text}\n");
        let file = match Target::at(path).map_err(failed("write", &name))? {
            Target::Stream(file) => file,
            Target::File { .. } if is_test(path, solver) => {
                return match holds(path, |old| old.write_all(line.as_bytes())) {
                    Ok(true) => Ok(()),
                    _ => Err(refusal_of_test(path)),
                };
            }
            Target::File { path, .. } => File::create(path).map_err(failed("write", &name))?,
        };
        let mut output = Self::new(name, file, None);
        output.write_all(line.as_bytes())?;
        output.commit()
    }

    fn new(name: String, file: File, draft: Option<Draft>) -> Self {
        if draft.is_none() {
            widen_pipe(&file);
        }
        Self { name, file, draft }
    }

    pub fn is_terminal(&self) -> bool {
        self.draft.is_none() && self.file.is_terminal()
    }

    /// Whether what is written is thrown away unless committed.
    pub fn is_draft(&self) -> bool {
        self.draft.is_some()
    }

    /// Writes and commits the whole of a file that goes with a verdict. A closed pipe is no error
    /// here, since it would end the run with status 0 whatever the verdict was.
    pub fn attach(mut self, text: &[u8]) -> io::Result<()> {
        match self.write_all(text) {
            Ok(()) => self.commit(),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Keeps only the first bytes of a draft, and has the next ones follow them.
    pub fn cut(&mut self, len: u64) -> io::Result<()> {
        let mut cut = || {
            self.file.set_len(len)?;
            self.file.seek(SeekFrom::Start(len))
        };
        cut().map_err(failed("write", &self.name))?;
        Ok(())
    }

    /// Declares the output complete.
    pub fn commit(self) -> io::Result<()> {
        self.close()?.commit()
    }

    /// Does the slow half of [`commit`](Self::commit), which touches no old file.
    pub fn close(self) -> io::Result<ClosedOutput> {
        // A power cut must leave the old file or the new one. With no old one, nothing can be lost.
        if self.draft.as_ref().is_some_and(Draft::replaces_a_file) {
            disk::sync(&self.file).map_err(failed("write", &self.name))?;
        }
        disk::close(self.file).map_err(failed("write", &self.name))?;
        Ok(ClosedOutput {
            name: self.name,
            draft: self.draft,
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        #[cfg(target_os = "linux")]
        reserve::for_write(&self.file, bytes.len());
        let written = self.file.write_all(bytes);
        written.map_err(failed("write", &self.name))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// An output that is complete, and has yet to take its place. If dropped, it is thrown away.
pub struct ClosedOutput {
    name: String,
    draft: Option<Draft>,
}

impl ClosedOutput {
    /// Whether it would take the place of an old file.
    pub fn replaces_a_file(&self) -> bool {
        self.draft.as_ref().is_some_and(Draft::replaces_a_file)
    }

    /// Whether the old file is known to hold just the same bytes.
    pub fn is_same_as_old(&self) -> bool {
        let is_same = |draft: &Draft| draft.is_same_as_old().unwrap_or(false);
        self.draft.as_ref().is_some_and(is_same)
    }

    pub fn commit(self) -> io::Result<()> {
        match self.draft {
            Some(draft) => draft
                .persist(&self.name)
                .map_err(failed("write", &self.name)),
            None => Ok(()),
        }
    }
}

fn output_name(path: &Path) -> String {
    if is_standard(path) {
        "<stdout>".to_owned()
    } else {
        name_of(path)
    }
}
