//! A file or standard input, whose errors name it.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;

use crate::io::files::{is_standard, standard, widen_pipe};
use crate::report::{failed, name_of};

pub struct Input {
    pub name: String,
    /// Only a regular file has one.
    pub len: Option<u64>,
    pub is_standard: bool,
    file: File,
}

impl Input {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (name, file) = if is_standard(path) {
            ("<stdin>".to_owned(), standard(io::stdin()))
        } else {
            (name_of(path), File::open(path))
        };
        let file = file.map_err(failed("open", &name))?;
        let len = file
            .metadata()
            .ok()
            .filter(Metadata::is_file)
            .map(|metadata| metadata.len());
        if len.is_none() {
            widen_pipe(&file);
        }
        Ok(Self {
            name,
            len,
            is_standard: is_standard(path),
            file,
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.len.is_none() && self.file.is_terminal()
    }

    /// For the library, with whatever bar the run has.
    pub fn source<'a>(&'a self, progress: &'a (dyn Fn(u64) + Sync)) -> nearcount::Input<'a> {
        let source = if self.len.is_some() {
            (&self.file).into()
        } else {
            nearcount::Input::reader(self)
        };
        source.on_progress(progress)
    }

    /// Makes it possible to [`rewind`](Self::rewind): what is no regular file is first copied to one.
    pub fn rewindable(mut self) -> io::Result<(Self, u64)> {
        if self.len.is_some() {
            return self.file.stream_position().map(|start| (self, start));
        }
        let mut file = tempfile::tempfile().map_err(failed("make a temporary copy", &self.name))?;
        let len = Some(io::copy(&mut &self, &mut file)?);
        Ok((Self { file, len, ..self }, 0))
    }

    pub fn rewind(&self, start: u64) {
        let _ = (&self.file).seek(SeekFrom::Start(start));
    }

    /// Gives up after a moment, so that a worker waiting on a silent pipe can see that another has
    /// failed. Callers retry an interrupted read. On macOS, `poll` would never report that the writer of a
    /// named pipe has closed it.
    #[cfg(target_os = "linux")]
    fn wait(&self) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let moment = Timespec {
            tv_sec: 0,
            tv_nsec: 100_000_000,
        };
        match poll(&mut [PollFd::new(&self.file, PollFlags::IN)], Some(&moment)) {
            Ok(0) => Err(io::ErrorKind::Interrupted.into()),
            _ => Ok(()),
        }
    }
}

impl Read for &Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(target_os = "linux")]
        if self.len.is_none() {
            self.wait()?;
        }
        (&self.file)
            .read(buffer)
            .map_err(failed("read", &self.name))
    }
}
