//! A file beside its target that takes the target's place in one step, once it is complete.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::io::interrupt::{Cleanup, Guard};
use crate::report::name_of;

/// If this is dropped, or the command is interrupted, the file is deleted.
pub struct Draft {
    path: TempPath,
    target: PathBuf,
    _on_interrupt: Guard,
}

impl Draft {
    /// `old` is the file that it will replace.
    pub fn create(target: PathBuf, old: Option<&File>) -> io::Result<(Self, File)> {
        let folder = target.parent().unwrap_or(&target);
        let (temporary, on_interrupt) = Guard::make(
            || create_in(folder, old),
            |temporary| Cleanup::Delete(temporary.path().to_owned()),
        )?;
        let (file, path) = temporary.into_parts();
        #[cfg(unix)]
        if let Some(old) = old {
            super::rights::inherit(&file, old)?;
        }
        let draft = Self {
            path,
            target,
            _on_interrupt: on_interrupt,
        };
        Ok((draft, file))
    }

    pub fn replaces_a_file(&self) -> bool {
        self.target.exists()
    }

    pub fn persist(self) -> io::Result<()> {
        // On Windows a renamed draft would have its folder's rights, and not the old file's.
        #[cfg(windows)]
        if self.replaces_a_file() {
            let replaced = replace(&self.target, &self.path);
            // One kind of failure removes the old file. The draft must then still take its place.
            if self.replaces_a_file() {
                return replaced;
            }
        }
        let renamed = self.path.persist(self.target);
        renamed.map_err(|refusal| refusal.error)
    }
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn create_in(folder: &Path, old: Option<&File>) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.write(true).create_new(true);
    // No one else may open it before it has the old file's rights.
    #[cfg(unix)]
    if let Some(old) = old {
        let mode = super::rights::private_mode(old)?;
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    }
    let created = tempfile::Builder::new()
        .prefix("nearcount-")
        .suffix(".partial")
        .make_in(folder, |path| options.open(path));
    // The target itself may well be writable, so the message names the folder.
    created.map_err(|error| {
        let folder = name_of(folder);
        let message = format!("no file can be made in the folder {folder}: {error}");
        io::Error::new(error.kind(), message)
    })
}

#[cfg(windows)]
fn replace(old: &Path, new: &Path) -> io::Result<()> {
    let (Some(old), Some(new)) = (old.to_str(), new.to_str()) else {
        return Err(io::ErrorKind::InvalidFilename.into());
    };
    let replaced = winsafe::ReplaceFile(old, new, None, winsafe::co::REPLACEFILE::default());
    replaced.map_err(|error| io::Error::from_raw_os_error(error.raw().cast_signed()))
}
