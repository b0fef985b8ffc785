//! Keeps inputs of different formats from being summed or joined.

use crate::error::Error;
use crate::format::Format;

/// Returns the format of some inputs and the next one together. An input with no fields may have
/// none, and a bare grid goes with the fields of the format that it has its cells from.
pub fn same_format(so_far: Option<Format>, next: Option<Format>) -> Result<Option<Format>, Error> {
    if let (Some(so_far), Some(next)) = (so_far, next)
        && so_far.name() != next.name()
    {
        return Err(Error::options(format!(
            "its format is {}, but the inputs before it are {}",
            next.name(),
            so_far.name()
        )));
    }
    Ok(so_far.or(next))
}
