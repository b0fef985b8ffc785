//! The temporary folder that holds a race's workloads.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::io::interrupt::{Cleanup, Guard};
use crate::report::{failed, name_of};

/// The folder is deleted when this is dropped, or when the command is interrupted.
pub struct Scratch {
    folder: TempDir,
    _on_interrupt: Guard,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let make = || TempDir::with_prefix("nearcount-race-");
        let cleanup = |folder: &TempDir| Cleanup::DeleteFolder(folder.path().to_owned());
        let (folder, _on_interrupt) =
            Guard::make(make, cleanup).map_err(failed("make a temporary folder", "race"))?;
        Ok(Self {
            folder,
            _on_interrupt,
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(format!("{name}.in"))
    }

    /// Makes the file of this name, or empties it.
    pub fn create(&self, name: &str) -> io::Result<File> {
        let path = self.path(name);
        // A file that appeared while an interrupt was emptying the folder would keep the folder
        // there. Making it under a guard rules that out.
        let made = Guard::make(|| File::create(&path), |_| Cleanup::Delete(path.clone()));
        let (file, _guard) = made.map_err(failed("write", &name_of(&path)))?;
        Ok(file)
    }
}
