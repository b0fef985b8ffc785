//! Makes sure that what was written has reached the disk.

use std::fs::File;
use std::io;

/// On macOS, `sync_all` asks the drive to empty its cache too, which SMB and FUSE volumes refuse.
/// Only a refusal gets a plain `fsync`: after a failure, a second try may succeed with data lost.
#[cfg(unix)]
pub fn sync(file: &File) -> io::Result<()> {
    use rustix::io::Errno;
    const REFUSALS: [Errno; 5] = [
        Errno::NOTSUP,
        Errno::OPNOTSUPP,
        Errno::NOSYS,
        Errno::NOTTY,
        Errno::INVAL,
    ];

    let Err(error) = file.sync_all() else {
        return Ok(());
    };
    match Errno::from_io_error(&error) {
        Some(cause) if REFUSALS.contains(&cause) => Ok(rustix::fs::fsync(file)?),
        _ => Err(error),
    }
}

#[cfg(not(unix))]
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// A network file system may report a full disk only now.
#[cfg(unix)]
pub fn close(file: File) -> io::Result<()> {
    close_err::Closable::close(file)
}

#[cfg(not(unix))]
pub fn close(_: File) -> io::Result<()> {
    Ok(())
}
