//! The files that a run needs, and so must not write. Each is known by its identity on the disk,
//! so no link and no other spelling of its path gets past.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::Path;

use crate::io::files::{is_standard, regular_metadata, standard};
use crate::report::name_of;

/// No output can be made without one of these.
#[derive(Default)]
pub struct Protected {
    /// What each file is to the run, in the words of a refusal.
    roles: HashMap<Identity, &'static str>,
}

impl Protected {
    pub fn inputs(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut protected = Self::default();
        protected.add("an input", paths);
        protected
    }

    /// Here `-` is standard input.
    pub fn add(&mut self, role: &'static str, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        for path in paths {
            let identity = if is_standard(path.as_ref()) {
                Identity::of_opened(standard(io::stdin()))
            } else {
                Identity::at(path.as_ref())
            };
            if let Some(identity) = identity {
                self.roles.insert(identity, role);
            }
        }
    }

    /// Refuses a target that is protected. Here `-` is standard output.
    pub fn permit(&self, target: &Path) -> io::Result<()> {
        let identity = if is_standard(target) {
            Identity::of_opened(standard(io::stdout()))
        } else {
            Identity::at(target)
        };
        match identity.and_then(|identity| self.roles.get(&identity)) {
            Some(role) => Err(refusal(target, &format!("it is also {role}"))),
            None => Ok(()),
        }
    }
}

/// The error for an output that must not be written.
pub fn refusal(target: &Path, reason: &str) -> io::Error {
    let name = if is_standard(target) {
        "standard output".to_owned()
    } else {
        name_of(target)
    };
    io::Error::other(format!("will not write to {name}: {reason}"))
}

/// This is the same for all the names of one regular file. Nothing else has one.
///
/// The `same-file` crate compares these two numbers as well, but it keeps each file open, and a
/// folder may hold more files than a process may open.
#[derive(PartialEq, Eq, Hash)]
pub struct Identity {
    device: u64,
    number: u64,
}

#[cfg(unix)]
impl Identity {
    pub fn at(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        metadata.is_file().then(|| Self::described_by(&metadata))
    }

    fn of_opened(opened: io::Result<File>) -> Option<Self> {
        let metadata = regular_metadata(&opened.ok()?)?;
        Some(Self::described_by(&metadata))
    }

    fn described_by(metadata: &std::fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self {
            device: metadata.dev(),
            number: metadata.ino(),
        }
    }
}

#[cfg(windows)]
impl Identity {
    pub fn at(path: &Path) -> Option<Self> {
        use std::os::windows::fs::OpenOptionsExt;
        // Asking for no access opens even a file that another program has locked.
        Self::of_opened(File::options().access_mode(0).open(path))
    }

    fn of_opened(opened: io::Result<File>) -> Option<Self> {
        let file = opened.ok()?;
        regular_metadata(&file)?;
        let information = winapi_util::file::information(&file).ok()?;
        Some(Self {
            device: information.volume_serial_number(),
            number: information.file_index(),
        })
    }
}
