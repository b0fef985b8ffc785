//! A file beside its target that takes the target's place in one step, once it is complete.

use std::fs::{File, Metadata};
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
    /// `old` describes the file that it will replace.
    pub fn create(target: PathBuf, old: Option<&Metadata>) -> io::Result<(Self, File)> {
        let folder = target.parent().unwrap_or(&target);
        let (temporary, on_interrupt) = Guard::make(
            || create_in(folder, old.is_some()),
            |temporary| Cleanup::Delete(temporary.path().to_owned()),
        )?;
        let (file, path) = temporary.into_parts();
        if let Some(old) = old {
            inherit(&file, old)?;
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
        let renamed = self.path.persist(self.target);
        renamed.map_err(|refusal| refusal.error)
    }
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn create_in(folder: &Path, will_inherit: bool) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.write(true).create_new(true);
    // No one else may open it before it has the old file's permissions.
    #[cfg(unix)]
    if will_inherit {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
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

/// Copies the owner and the group where that is allowed, and the permissions but for the set-ID bits.
#[cfg(unix)]
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let mut mode = old.mode() & 0o777;
    let keeps_group = fchown(file, None, Some(old.gid())).is_ok();
    if !keeps_group {
        // Another group gets no more than everyone had.
        let everyones = mode & 0o007;
        mode &= 0o707 | (everyones << 3);
    }
    file.set_permissions(std::fs::Permissions::from_mode(mode))?;
    // The owner comes last, since only a file's owner may set its permissions.
    let _ = fchown(file, Some(old.uid()), None);
    Ok(())
}

#[cfg(not(unix))]
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}
