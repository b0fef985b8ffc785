//! A temporary file that has a name: the draft of an output, or a workload that many runs open.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

use tempfile::TempPath;

use crate::io::interrupt::{Cleanup, Guard};
use crate::report::name_of;

/// The file is deleted when this is dropped, or when the command is interrupted.
pub struct Scratch {
    pub path: TempPath,
    _on_interrupt: Guard,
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
        let (file, _on_interrupt) = made.map_err(|error| {
            let folder = name_of(folder);
            let message = format!("no file can be made in the folder {folder}: {error}");
            io::Error::new(error.kind(), message)
        })?;
        let (file, path) = file.into_parts();
        let scratch = Self {
            path,
            _on_interrupt,
        };
        Ok((scratch, file))
    }

    /// Only its owner may open it.
    pub fn private() -> io::Result<(Self, File)> {
        Self::create(&std::env::temp_dir(), 0o600)
    }
}
