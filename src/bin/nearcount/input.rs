//! A file or standard input, whose errors name it.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use crate::files::{is_standard, standard, widen_pipe};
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
        let len = file.metadata().ok().filter(Metadata::is_file).map(|metadata| metadata.len());
        if len.is_none() {
            widen_pipe(&file);
        }
        Ok(Self { name, len, is_standard: is_standard(path), file })
    }

    pub fn is_terminal(&self) -> bool {
        self.len.is_none() && self.file.is_terminal()
    }

    /// Gives up after a moment, so that a worker waiting on a silent pipe can see that another has
    /// failed. Callers retry an interrupted read. On macOS, `poll` would never report that the writer of a
    /// named pipe has closed it.
    #[cfg(target_os = "linux")]
    fn wait(&self) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let moment = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
        match poll(&mut [PollFd::new(&self.file, PollFlags::IN)], Some(&moment)) {
            Ok(0) => Err(io::ErrorKind::Interrupted.into()),
            _ => Ok(()),
        }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(target_os = "linux")]
        if self.len.is_none() {
            self.wait()?;
        }
        self.file.read(buffer).map_err(failed("read", &self.name))
    }
}
