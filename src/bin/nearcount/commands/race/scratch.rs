//! A temporary file that holds a workload. It has a name, so that each run can open it for itself.

use std::env;
use std::fs::File;
use std::io;

use tempfile::{NamedTempFile, TempPath};

use crate::io::interrupt::{Cleanup, Guard};
use crate::report::{failed, name_of};

/// The file is deleted when this is dropped, or when the command is interrupted.
pub struct Scratch {
    pub path: TempPath,
    _on_interrupt: Guard,
}

impl Scratch {
    pub fn create() -> io::Result<(Self, File)> {
        let make = || NamedTempFile::with_prefix("nearcount-race-");
        let made = Guard::make(make, |file| Cleanup::Delete(file.path().to_owned()));
        let folder = name_of(&env::temp_dir());
        let (file, _on_interrupt) = made.map_err(failed("make a temporary file", &folder))?;
        let (file, path) = file.into_parts();
        let scratch = Self {
            path,
            _on_interrupt,
        };
        Ok((scratch, file))
    }
}
