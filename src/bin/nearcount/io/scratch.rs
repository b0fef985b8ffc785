//! A temporary file that has a name: the draft of an output, or a workload that many runs open.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

use tempfile::TempPath;

use crate::io::interrupt::{Cleanup, Guard};
use crate::report::name_of;

/// The file is deleted when this is dropped, or when the command is interrupted, unless it is kept.
pub struct Scratch {
    pub path: TempPath,
    on_interrupt: Guard,
}

impl Scratch {
    /// On Unix, `mode` gives the most rights that the file may have.
    #[cfg_attr(not(unix), expect(unused_variables))]
    pub fn create(folder: &Path, mode: u32) -> io::Result<(Self, File)> {
        let mut options = OpenOptions::new();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
        let mut builder = tempfile::Builder::new();
        builder.prefix("nearcount-").suffix(".partial");

        let make = || builder.make_in(folder, |path| options.open(path));
        let made = Guard::make(make, |file| Cleanup::Delete(file.path().to_owned()));
        // An output itself may well be writable, so the message names the folder.
        let (file, on_interrupt) = made.map_err(|error| {
            let folder = name_of(folder);
            let message = format!("no file can be made in the folder {folder}: {error}");
            io::Error::new(error.kind(), message)
        })?;
        let (file, path) = file.into_parts();
        let scratch = Self { path, on_interrupt };
        Ok((scratch, file))
    }

    /// Only its owner may open it.
    pub fn private() -> io::Result<(Self, File)> {
        Self::create(&std::env::temp_dir(), 0o600)
    }

    /// Opens it for reading.
    pub fn reopen(&self) -> io::Result<File> {
        let mut options = OpenOptions::new();
        options.read(true);
        // In a shared folder, someone could have put a link to a secret of ours in its place.
        #[cfg(unix)]
        {
            let no_link = rustix::fs::OFlags::NOFOLLOW.bits().cast_signed();
            std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, no_link);
        }
        options.open(&self.path)
    }

    /// Moves it to a place where it is to stay.
    pub fn rename(&mut self, target: &Path) -> io::Result<()> {
        fs::rename(&self.path, target)?;
        self.path.disable_cleanup(true);
        Ok(())
    }

    /// From now on only [`discard`](Self::discard) deletes it, and an interrupt shows this message.
    pub fn keep(&mut self, message: String) {
        self.path.disable_cleanup(true);
        self.on_interrupt.change(Cleanup::Tell(message));
    }

    /// Deletes it, even if it was to be kept.
    pub fn discard(mut self) {
        let delete = Cleanup::Delete(self.path.to_path_buf());
        self.on_interrupt.change(delete);
        self.path.disable_cleanup(false);
    }
}
