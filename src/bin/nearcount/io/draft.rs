//! A file beside its target that takes the target's place in one step, once it is complete.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::io::interrupt::{Cleanup, Guard};
use crate::report::name_of;

/// If dropped, the file is deleted.
pub struct Draft {
    path: TempPath,
    target: PathBuf,
    _on_interrupt: Guard,
}

impl Draft {
    /// `old` describes the file that it will replace.
    pub fn create(target: PathBuf, old: Option<&Metadata>) -> io::Result<(Self, File)> {
        let mut options = File::options();
        options.write(true).create_new(true);
        // No one else may open it before it has the old file's permissions.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if old.is_some() { 0o600 } else { 0o666 },
        );
        let (mut builder, folder) = (tempfile::Builder::new(), target.parent().unwrap_or(&target));
        let create = || {
            builder
                .prefix("nearcount-")
                .suffix(".partial")
                .make_in(folder, |path| options.open(path))
        };
        let (draft, _on_interrupt) =
            Guard::make(create, |draft| Cleanup::Delete(draft.path().to_owned()))
                .map_err(in_folder(folder))?;
        let (file, path) = draft.into_parts();
        old.map_or(Ok(()), |old| inherit(&file, old))?;
        Ok((
            Self {
                path,
                target,
                _on_interrupt,
            },
            file,
        ))
    }

    pub fn replaces_a_file(&self) -> bool {
        self.target.exists()
    }

    pub fn persist(self) -> io::Result<()> {
        self.path
            .persist(self.target)
            .map_err(|refusal| refusal.error)
    }
}

/// The target itself may well be writable, so the message names the folder.
fn in_folder(folder: &Path) -> impl FnOnce(io::Error) -> io::Error {
    |error| {
        io::Error::new(
            error.kind(),
            format!(
                "no file can be made in the folder {}: {error}",
                name_of(folder)
            ),
        )
    }
}

/// Copies the owner and the group where that is allowed, and the permissions but for the set-ID bits.
#[cfg(unix)]
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let keeps_group = fchown(file, None, Some(old.gid())).is_ok();
    // Another group gets no more than everyone had.
    let allowed = if keeps_group {
        0o777
    } else {
        0o707 | (old.mode() & 0o7) << 3
    };
    file.set_permissions(std::fs::Permissions::from_mode(old.mode() & allowed))?;
    let _ = fchown(file, Some(old.uid()), None);
    Ok(())
}

#[cfg(not(unix))]
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}
