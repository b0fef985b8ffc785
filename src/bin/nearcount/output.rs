//! A file or standard output, whose errors name it. A regular file is replaced only when complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::files::{is_standard, standard, widen_pipe};
use crate::interrupt::{Cleanup, Guard};
use crate::report::{failed, name_of};

/// A file system takes whole chunks, at multiples of their size, about 10% faster than ragged writes.
const CHUNK: usize = 64 << 10;

pub struct Output {
    name: String,
    file: BufWriter<File>,
    is_regular: bool,
    holds_back: bool,
    draft: Option<Draft>,
}

/// A file beside the target that takes its place in one step. If dropped, it is deleted.
struct Draft {
    path: TempPath,
    target: PathBuf,
    _on_interrupt: Guard,
}

impl Output {
    pub fn create(path: &Path) -> io::Result<Self> {
        let name = if is_standard(path) { "<stdout>".to_owned() } else { name_of(path) };
        let (file, draft) = open(path).map_err(failed("write", &name))?;
        let is_regular = file.metadata().is_ok_and(|metadata| metadata.is_file());
        if !is_regular {
            widen_pipe(&file);
        }
        Ok(Self { name, file: BufWriter::with_capacity(CHUNK, file), is_regular, holds_back: false, draft })
    }

    pub fn is_terminal(&self) -> bool {
        !self.is_regular && self.file.get_ref().is_terminal()
    }

    /// Whether what is written is thrown away unless committed.
    pub fn is_draft(&self) -> bool {
        self.draft.is_some()
    }

    /// Runs `write`, and gives a regular file whole chunks meanwhile. What is left over is written at the
    /// end. If `write` may stall, nothing is held back, so that answers appear as they come.
    pub fn in_chunks<T>(&mut self, may_stall: bool, write: impl FnOnce(&mut Self) -> T) -> io::Result<T> {
        self.holds_back = self.is_regular && !may_stall;
        let outcome = write(self);
        self.holds_back = false;
        self.file.flush().map(|()| outcome).map_err(failed("write", &self.name))
    }

    /// Declares the output complete.
    pub fn commit(self) -> io::Result<()> {
        drop(self.file);
        let persist = |draft: Draft| draft.path.persist(draft.target).map_err(|refusal| refusal.error);
        self.draft.map_or(Ok(()), persist).map_err(failed("write", &self.name))
    }

    /// Reserving the space for a large write in one call spares the file system doing so page by
    /// page. Only bytes that are about to be written are reserved, so none are left over.
    #[cfg(target_os = "linux")]
    fn reserve(&self, len: usize) {
        let (file, held) = (self.file.get_ref(), self.file.buffer().len());
        if self.is_regular
            && len >= CHUNK
            && let Ok(metadata) = file.metadata()
        {
            let _ =
                rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, metadata.len(), (held + len) as u64);
        }
    }
}

fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    if is_standard(path) {
        return Ok((standard(io::stdout())?, None));
    }
    let old = path.metadata().ok();
    // These name a descriptor that the caller opened, perhaps to append to a regular file.
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name));
    if let Some(old) = &old {
        let file = File::options().append(true).open(path)?;
        if !old.is_file() || is_descriptor {
            return Ok((file, None));
        }
    }
    let target = follow_links(path)?;
    let mut builder = tempfile::Builder::new();
    builder.prefix("nearcount-").suffix(".partial");
    let folder = target.parent().unwrap_or(&target);
    let create = || builder.make_in(folder, |path| File::create_new(path));
    let (draft, _on_interrupt) = Guard::make(create, |draft| Cleanup::Delete(draft.path().to_owned()))?;
    let (file, path) = draft.into_parts();
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    Ok((file, Some(Draft { path, target, _on_interrupt })))
}

/// A symbolic link stays, and the file that it names is replaced or made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    match (path.canonicalize(), fs::read_link(path)) {
        (Err(error), link) if error.kind() == io::ErrorKind::NotFound => {
            link.map_or(Ok(path.to_owned()), |link| follow_links(&path.with_file_name("").join(link)))
        }
        (resolved, _) => resolved,
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        #[cfg(target_os = "linux")]
        self.reserve(bytes.len());
        let written = if self.holds_back {
            // The first part fills the buffer, the second passes it by, and the third stays in it.
            let (first, rest) = bytes.split_at(bytes.len().min((CHUNK - self.file.buffer().len()) % CHUNK));
            let (second, third) = rest.split_at(rest.len() / CHUNK * CHUNK);
            [first, second, third].into_iter().try_for_each(|part| self.file.write_all(part)).map(|()| bytes.len())
        } else {
            self.file.get_mut().write(bytes)
        };
        written.map_err(failed("write", &self.name))
    }

    /// Leaves what is held back to [`Output::in_chunks`]: the solver flushes after every block.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
