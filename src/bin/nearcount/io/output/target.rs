//! Finds out what the path of an output leads to, and so whether it can be replaced.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::io::files::{is_standard, regular_metadata, standard};

pub enum Target {
    /// Standard output, a device or a pipe. It can only be written in place, and is open already.
    Stream(File),
    /// A regular file, or the place for a new one.
    File {
        /// This has no symbolic link in it, so that a link stays and its file is replaced.
        path: PathBuf,
        old: Option<File>,
    },
}

impl Target {
    pub fn at(path: &Path) -> io::Result<Self> {
        if is_standard(path) {
            return Ok(Self::Stream(standard(io::stdout())?));
        }
        // Opening the old file also shows that it may be written.
        match File::options().append(true).open(path) {
            Ok(file) => Self::existing(path, file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::missing(path),
            Err(error) => Err(error),
        }
    }

    fn existing(path: &Path, file: File) -> io::Result<Self> {
        if regular_metadata(&file).is_none() {
            return Ok(Self::Stream(file));
        }
        let path = follow_links(path)?;
        if is_descriptor(&path) {
            return Ok(Self::Stream(file));
        }
        let old = Some(file);
        Ok(Self::File { path, old })
    }

    fn missing(path: &Path) -> io::Result<Self> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let path = follow_links(path)?;
        Ok(Self::File { path, old: None })
    }
}

/// Whether the path names a descriptor that the caller opened, perhaps to append to a regular file.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// Unlike `canonicalize`, this follows a link to a file that is yet to be made, and stops at a
/// descriptor. Opening the path has ruled out a loop.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = with_real_folder(std::path::absolute(path)?);
    while !is_descriptor(&path)
        && let Ok(link) = fs::read_link(&path)
    {
        // A relative link starts from the folder that holds it.
        path.pop();
        path = with_real_folder(path.join(link));
    }
    Ok(path)
}

/// Follows the links in all of the path but its last part, if that folder exists.
fn with_real_folder(path: PathBuf) -> PathBuf {
    if let Some(folder) = path.parent()
        && let Some(name) = path.file_name()
        && let Ok(folder) = folder.canonicalize()
    {
        return folder.join(name);
    }
    path
}
