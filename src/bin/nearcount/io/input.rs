//! A file or standard input, whose errors name it.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;

use crate::io::files::{is_standard, regular_metadata, standard, widen_pipe};
use crate::report::{failed, name_of};

/// What messages call the input at this path.
pub fn input_name(path: &Path) -> String {
    if is_standard(path) {
        "<stdin>".to_owned()
    } else {
        name_of(path)
    }
}

/// Copies a text to a file that has no name, and so cannot be left behind. It is ready to be read.
pub fn temporary_copy(mut text: impl Read, name: &str) -> io::Result<File> {
    let mut copy = || {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut text, &mut file)?;
        file.rewind()?;
        Ok(file)
    };
    copy().map_err(failed_to_copy(name))
}

/// Makes an error name the temporary folder, which may be full or missing.
pub fn failed_to_copy(name: &str) -> impl FnOnce(io::Error) -> io::Error {
    move |error| {
        let folder = name_of(&std::env::temp_dir());
        failed(&format!("make a temporary copy in {folder}"), name)(error)
    }
}

pub struct InputFile {
    pub name: String,
    /// Only a regular file has one.
    pub len: Option<u64>,
    file: File,
}

impl InputFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        let name = input_name(path);
        let opened = if is_standard(path) {
            standard(io::stdin())
        } else {
            File::open(path)
        };
        let file = opened.map_err(failed("open", &name))?;
        let len = regular_metadata(&file).map(|metadata| metadata.len());
        if len.is_none() {
            if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
                return Err(failed("read", &name)(io::ErrorKind::IsADirectory.into()));
            }
            widen_pipe(&file);
        }
        Ok(Self { name, len, file })
    }

    pub fn is_terminal(&self) -> bool {
        self.len.is_none() && self.file.is_terminal()
    }

    /// Returns its text for the library, which tells `progress` how many bytes it has dealt with.
    pub fn source<'a>(&'a self, progress: &'a (dyn Fn(u64) + Sync)) -> nearcount::Input<'a> {
        let source = if self.len.is_some() {
            (&self.file).into()
        } else {
            nearcount::Input::reader(Pipe(&self.file))
        };
        source.on_progress(progress)
    }

    /// Makes it possible to [`rewind`](Self::rewind), and returns the place to rewind to. A pipe
    /// or a device is first copied to a regular file. Rewind before the first reading too.
    pub fn rewindable(mut self) -> io::Result<(Self, u64)> {
        if self.len.is_some() {
            // Standard input may be a file that has been read in part.
            let start = self.file.stream_position()?;
            return Ok((self, start));
        }
        let file = temporary_copy(&self.file, &self.name)?;
        let len = Some(file.metadata()?.len());
        Ok((Self { file, len, ..self }, 0))
    }

    /// This reports no error, since a regular file can always go back to where it has been.
    pub fn rewind(&self, start: u64) {
        let _ = (&self.file).seek(SeekFrom::Start(start));
    }
}

impl Read for &InputFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = match self.len {
            Some(_) => (&self.file).read(buffer),
            None => Pipe(&self.file).read(buffer),
        };
        read.map_err(failed("read", &self.name))
    }
}

/// A pipe or a device. A read gives up after a moment, so that a worker at a silent pipe can see
/// that another has failed. Callers retry an interrupted read.
struct Pipe<'a>(&'a File);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // On macOS, `poll` never reports that a named pipe has been closed.
        #[cfg(target_os = "linux")]
        {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let moment = Timespec {
                tv_sec: 0,
                tv_nsec: 100_000_000,
            };
            if poll(&mut [PollFd::new(self.0, PollFlags::IN)], Some(&moment)) == Ok(0) {
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
        self.0.read(buffer)
    }
}
