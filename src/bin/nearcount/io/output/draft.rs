//! A file beside its target that takes the target's place once it is complete.
//!
//! An old file must keep its owner, its group and its rights. A draft that could be given all three
//! is renamed over it, in one step. Any other is copied into it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::disk;
use crate::io::matching::holds;
use crate::io::scratch::Scratch;
use crate::report::name_of;

/// If this is dropped, or the command is interrupted, the file is deleted.
pub struct Draft {
    scratch: Scratch,
    target: PathBuf,
    has_old_rights: bool,
}

impl Draft {
    /// `old` is the file that it will replace.
    pub fn create(target: PathBuf, old: Option<&File>) -> io::Result<(Self, File)> {
        // An old answer may be secret. This mode also masks whatever the folder's default ACL adds.
        let mode = if old.is_some() { 0o600 } else { 0o666 };
        let (scratch, file) = Scratch::create(target.parent().unwrap_or(&target), mode)?;
        let has_old_rights = match old {
            #[cfg(target_os = "linux")]
            Some(old) => super::rights::inherit(&file, old).is_ok(),
            _ => false,
        };
        let draft = Self {
            scratch,
            target,
            has_old_rights,
        };
        Ok((draft, file))
    }

    pub fn replaces_a_file(&self) -> bool {
        self.target.exists()
    }

    pub fn is_same_as_old(&self) -> io::Result<bool> {
        let mut draft = self.scratch.reopen()?;
        holds(&self.target, |old| io::copy(&mut draft, old))
    }

    /// `name` is what messages call the target.
    pub fn persist(mut self, name: &str) -> io::Result<()> {
        if !self.replaces_a_file() {
            return self.scratch.rename(&self.target);
        }
        // Even so a rename may be refused, as for a file that is mounted into a container.
        if self.has_old_rights && self.scratch.rename(&self.target).is_ok() {
            return Ok(());
        }

        let draft_name = name_of(&self.scratch.path);
        let way_out = format!("the complete text is in {draft_name}");
        self.scratch.keep(format!(
            "{name}: interrupted while it was written; {way_out}"
        ));
        match self.overwrite_old_file() {
            Ok(()) => {
                self.scratch.discard();
                Ok(())
            }
            Err(error) => Err(io::Error::other(format!("{error}; {way_out}"))),
        }
    }

    /// If this fails or is interrupted, the draft may be the only complete text.
    fn overwrite_old_file(&self) -> io::Result<()> {
        #[cfg(windows)]
        if replace_file(&self.target, &self.scratch.path) {
            return Ok(());
        }
        // Two of `ReplaceFile`'s failures take the old file away.
        if !self.replaces_a_file() {
            return fs::rename(&self.scratch.path, &self.target);
        }
        copy_into(self.scratch.reopen()?, &self.target)
    }
}

fn copy_into(mut draft: File, target: &Path) -> io::Result<()> {
    let mut old = File::options().write(true).open(target)?;
    old.set_len(0)?;
    io::copy(&mut draft, &mut old)?;
    disk::sync(&old)?;
    disk::close(old)
}

/// Has Windows give the new file the old one's rights and name. It refuses on WSL's paths, and on a
/// share where we may not set rights.
#[cfg(windows)]
fn replace_file(old: &Path, new: &Path) -> bool {
    let (Some(old), Some(new)) = (old.to_str(), new.to_str()) else {
        return false;
    };
    winsafe::ReplaceFile(old, new, None, winsafe::co::REPLACEFILE::default()).is_ok()
}
