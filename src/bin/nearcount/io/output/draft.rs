//! A file beside its target that takes the target's place in one step, once it is complete.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use crate::io::matching::holds;
use crate::io::scratch::Scratch;

/// If this is dropped, or the command is interrupted, the file is deleted.
pub struct Draft {
    scratch: Scratch,
    target: PathBuf,
}

impl Draft {
    /// `old` is the file that it will replace.
    pub fn create(target: PathBuf, old: Option<&File>) -> io::Result<(Self, File)> {
        let mode = match old {
            #[cfg(unix)]
            Some(old) => super::rights::private_mode(old)?,
            _ => 0o666,
        };
        let (scratch, file) = Scratch::create(target.parent().unwrap_or(&target), mode)?;
        #[cfg(unix)]
        if let Some(old) = old {
            super::rights::inherit(&file, old)?;
        }
        Ok((Self { scratch, target }, file))
    }

    pub fn replaces_a_file(&self) -> bool {
        self.target.exists()
    }

    pub fn is_same_as_old(&self) -> io::Result<bool> {
        let mut draft = File::open(&self.scratch.path)?;
        holds(&self.target, |old| io::copy(&mut draft, old))
    }

    pub fn persist(self) -> io::Result<()> {
        // On Windows a renamed draft would have its folder's rights, and not the old file's.
        #[cfg(windows)]
        if self.replaces_a_file() {
            let replaced = replace(&self.target, &self.scratch.path);
            // One kind of failure removes the old file. The draft must then still take its place.
            if self.replaces_a_file() {
                return replaced;
            }
        }
        let renamed = self.scratch.path.persist(self.target);
        renamed.map_err(|refusal| refusal.error)
    }
}

#[cfg(windows)]
fn replace(old: &std::path::Path, new: &std::path::Path) -> io::Result<()> {
    let (Some(old), Some(new)) = (old.to_str(), new.to_str()) else {
        return Err(io::ErrorKind::InvalidFilename.into());
    };
    let replaced = winsafe::ReplaceFile(old, new, None, winsafe::co::REPLACEFILE::default());
    replaced.map_err(|error| io::Error::from_raw_os_error(error.raw().cast_signed()))
}
