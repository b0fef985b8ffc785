//! A file or standard output, whose errors name it. A regular file is replaced only when complete.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::io::chunks::Chunks;
use crate::io::draft::Draft;
use crate::io::files::{is_standard, standard, widen_pipe};
use crate::io::protected::Protected;
use crate::report::{failed, name_of};

pub struct Output {
    name: String,
    file: File,
    /// For a regular file.
    chunks: Option<Chunks>,
    holds_back: bool,
    draft: Option<Draft>,
}

impl Output {
    pub fn create(path: &Path, protected: &Protected) -> io::Result<Self> {
        Self::open(path, protected, |target, old| {
            Draft::create(target, old).map(|(draft, file)| (file, Some(draft)))
        })
    }

    /// Writes a judge's report in place: the judge may have made the file, in a folder that is closed to us.
    pub fn report(path: &Path, protected: &Protected, text: &str) -> io::Result<()> {
        let mut output = Self::open(path, protected, |target, _| {
            Ok((File::create(target)?, None))
        })?;
        output.write_all(format!("{text}\n").as_bytes())?;
        output.commit()
    }

    /// `replace` opens what stands for a regular file, given its path and what is there now.
    fn open(
        path: &Path,
        protected: &Protected,
        replace: impl FnOnce(PathBuf, Option<&Metadata>) -> io::Result<(File, Option<Draft>)>,
    ) -> io::Result<Self> {
        protected.permit(path)?;
        let name = if is_standard(path) {
            "<stdout>".to_owned()
        } else {
            name_of(path)
        };
        let open = || {
            if is_standard(path) {
                return Ok((standard(io::stdout())?, None));
            }
            // Opening the old file also shows that it may be written.
            let old = match File::options().append(true).open(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                opened => Some(opened?),
            };
            if old.is_none() && path.to_string_lossy().ends_with(std::path::is_separator) {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let metadata = old.as_ref().map(File::metadata).transpose()?;
            let target = follow_links(path)?;
            match old {
                Some(old)
                    if is_descriptor(&target)
                        || !metadata.as_ref().is_some_and(Metadata::is_file) =>
                {
                    Ok((old, None))
                }
                _ => replace(target, metadata.as_ref()),
            }
        };
        let (file, draft) = open().map_err(failed("write", &name))?;
        let is_regular = file.metadata().is_ok_and(|metadata| metadata.is_file());
        if !is_regular {
            widen_pipe(&file);
        }
        Ok(Self {
            name,
            file,
            chunks: is_regular.then(Chunks::default),
            holds_back: false,
            draft,
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.chunks.is_none() && self.file.is_terminal()
    }

    /// Whether what is written is thrown away unless committed.
    pub fn is_draft(&self) -> bool {
        self.draft.is_some()
    }

    /// Runs `write`, and gives a regular file whole chunks meanwhile. What is left over is written at the
    /// end. If `write` may stall, nothing is held back, so that answers appear as they come.
    pub fn in_chunks<T>(
        &mut self,
        may_stall: bool,
        write: impl FnOnce(&mut Self) -> T,
    ) -> io::Result<T> {
        self.holds_back = !may_stall;
        let outcome = write(self);
        self.holds_back = false;
        let finished = self
            .chunks
            .as_mut()
            .map_or(Ok(()), |chunks| chunks.finish(&self.file));
        finished
            .map(|()| outcome)
            .map_err(failed("write", &self.name))
    }

    /// Declares the output complete.
    pub fn commit(self) -> io::Result<()> {
        let commit = || {
            let file = self.file;
            // A power cut must leave the old file or the new one. Where there is no old one, nothing can be lost.
            if self.draft.as_ref().is_some_and(Draft::replaces_a_file) {
                file.sync_all()?;
            }
            // A network file system may report a full disk only now.
            #[cfg(unix)]
            close_err::Closable::close(file)?;
            #[cfg(not(unix))]
            drop(file);
            self.draft.map_or(Ok(()), Draft::persist)
        };
        commit().map_err(failed("write", &self.name))
    }
}

/// Whether the path names a descriptor that the caller opened, perhaps to append to a regular file.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// A symbolic link stays, and the file that it names is replaced or made. Opening the path has ruled out a loop.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let path = folder
        .zip(path.file_name())
        .map_or(path.clone(), |(folder, name)| folder.join(name));
    match fs::read_link(&path) {
        Ok(link) if !is_descriptor(&path) => follow_links(&path.with_file_name("").join(link)),
        _ => Ok(path),
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.chunks {
            Some(chunks) if self.holds_back => {
                chunks.write(&self.file, bytes).map(|()| bytes.len())
            }
            Some(chunks) => chunks.write_now(&self.file, bytes).map(|()| bytes.len()),
            None => self.file.write(bytes),
        };
        written.map_err(failed("write", &self.name))
    }

    /// Leaves what is held back to [`Output::in_chunks`]: the solver flushes after every block.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
