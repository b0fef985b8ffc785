//! Finds the files that a command is to read. A folder stands for every `*.in` at any depth below it,
//! sorted by path, but for what other programs have left there.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::io::files::{is_standard, regular_metadata, standard};
use crate::report::{failed, name_of};

/// A file to be read. It has not been opened, and may not even exist.
pub struct Listed {
    pub path: PathBuf,
    /// Only a regular file has one.
    pub len: Option<u64>,
}

impl Listed {
    pub fn at(path: &Path) -> Self {
        let metadata = if is_standard(path) {
            let stdin = standard(io::stdin()).ok();
            stdin.as_ref().and_then(regular_metadata)
        } else {
            path.metadata().ok().filter(Metadata::is_file)
        };
        Self {
            path: path.to_owned(),
            len: metadata.map(|metadata| metadata.len()),
        }
    }
}

impl AsRef<Path> for Listed {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

/// The inputs below a folder, and an error for each part of it that cannot be read.
pub fn inputs_below(folder: &Path) -> Vec<io::Result<Listed>> {
    let mut found = Vec::new();
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    // A path that is named is always taken.
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry)) {
        match entry {
            Ok(entry) => found.extend(input_at(entry.path()).map(Ok)),
            Err(error) => found.push(Err(unreadable(folder, error))),
        }
    }
    if found.is_empty() {
        let name = name_of(folder);
        let message = format!(
            "{name}: the folder holds no *.in file; files with other names are read if you name them"
        );
        found.push(Err(io::Error::other(message)));
    }
    found
}

fn input_at(path: &Path) -> Option<Listed> {
    let file = is_named_as_test(path).then(|| Listed::at(path))?;
    // A broken link is listed, so that opening it reports the fault.
    (file.len.is_some() || !path.exists()).then_some(file)
}

/// Whether the name ends in `.in`, in any letter case.
pub fn is_named_as_test(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("in")
}

/// Jupyter keeps copies in a folder, macOS keeps attributes in `._x`, and Emacs locks with `.#x`.
fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    if entry.file_type().is_dir() {
        name == b".ipynb_checkpoints"
    } else {
        name.starts_with(b"._") || name.starts_with(b".#")
    }
}

fn unreadable(folder: &Path, error: walkdir::Error) -> io::Error {
    let name = name_of(error.path().unwrap_or(folder));
    // Only a loop has no cause of the system's, and without following links there can be none.
    let cause = error.into_io_error();
    let cause = cause.unwrap_or_else(|| io::ErrorKind::Other.into());
    failed("read", &name)(cause)
}
