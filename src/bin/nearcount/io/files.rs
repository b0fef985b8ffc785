//! What input and output both need of the operating system.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// `-` stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A standard stream as a file, free of its lock and its buffer.
#[cfg(unix)]
pub fn standard(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub fn standard(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Describes a regular file, and returns nothing for a pipe, a terminal or a device.
pub fn regular_metadata(file: &File) -> Option<Metadata> {
    // Windows may describe a pipe as a file, and only the handle's type tells them apart.
    #[cfg(windows)]
    if !winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk()) {
        return None;
    }
    file.metadata().ok().filter(Metadata::is_file)
}

/// Makes a pipe hold several blocks, so that its two ends need not run in lockstep. Any other file
/// is left as it is.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn widen_pipe(file: &File) {
    #[cfg(target_os = "linux")]
    {
        /// By default, Linux grants no more than this.
        const WIDE: usize = 1 << 20;
        if rustix::pipe::fcntl_getpipe_size(file).is_ok_and(|size| size < WIDE) {
            let _ = rustix::pipe::fcntl_setpipe_size(file, WIDE);
        }
    }
}
