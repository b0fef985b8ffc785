//! The files that a run needs, and so must not write.

use std::collections::HashMap;
use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

use crate::io::files::{is_standard, standard};
use crate::report::name_of;

/// Each file has its role, for the message. No output can be made without one of these.
#[derive(Default)]
pub struct Protected(HashMap<Identity, &'static str>);

impl Protected {
    /// `-` is standard input.
    pub fn add(&mut self, role: &'static str, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        let identities = paths
            .into_iter()
            .filter_map(|path| Identity::of(path.as_ref(), || standard(io::stdin())));
        self.0.extend(identities.map(|identity| (identity, role)));
    }

    pub fn inputs(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut protected = Self::default();
        protected.add("an input", paths);
        protected
    }

    /// `-` is standard output.
    pub fn permit(&self, target: &Path) -> io::Result<()> {
        let Some(role) =
            Identity::of(target, || standard(io::stdout())).and_then(|file| self.0.get(&file))
        else {
            return Ok(());
        };
        let name = if is_standard(target) {
            "standard output".to_owned()
        } else {
            name_of(target)
        };
        Err(io::Error::other(format!(
            "will not write to {name}: it is also {role}"
        )))
    }
}

/// The same for all the names of one regular file.
#[derive(PartialEq, Eq, Hash)]
struct Identity(
    #[cfg(unix)] (u64, u64),
    #[cfg(not(unix))] std::path::PathBuf,
);

impl Identity {
    /// `stream` is what `-` stands for.
    fn of(path: &Path, stream: impl FnOnce() -> io::Result<File>) -> Option<Self> {
        let metadata = if is_standard(path) {
            stream().and_then(|file| file.metadata())
        } else {
            path.metadata()
        };
        Self::new(path, &metadata.ok().filter(Metadata::is_file)?)
    }

    #[cfg(unix)]
    fn new(_: &Path, metadata: &Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        Some(Self((metadata.dev(), metadata.ino())))
    }

    #[cfg(not(unix))]
    fn new(path: &Path, _: &Metadata) -> Option<Self> {
        path.canonicalize().ok().map(Self)
    }
}
