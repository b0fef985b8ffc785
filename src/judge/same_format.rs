//! Keeps inputs of different formats from being summed or joined.

use crate::error::Error;
use crate::format::Format;

/// What some inputs have shown of their format.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shown {
    /// An input with no fields may have none.
    pub format: Option<Format>,
    /// This matters only for bare grids.
    pub has_marks: bool,
}

impl Shown {
    /// What these inputs and the next one show together. A bare grid goes with the fields of any
    /// format that it could have its cells from.
    pub fn and(self, next: Self) -> Result<Self, Error> {
        let Some(format) = self.format else {
            return Ok(next);
        };
        let Some(next_format) = next.format else {
            return Ok(self);
        };
        if next.fits_unmarked(format) {
            return Ok(self);
        }
        if self.fits_unmarked(next_format) {
            return Ok(next);
        }
        if format.name() == next_format.name() {
            return Ok(self);
        }
        Err(Error::options(format!(
            "its format is {}, but the inputs before it are {}",
            next_format.name(),
            format.name()
        )))
    }

    /// Whether this is bare grids of nothing but the other format's empty cell. Dots are that in two.
    fn fits_unmarked(self, other: Format) -> bool {
        let fits = |own: Format| own.is_bare() && own.empty == other.empty;
        !self.has_marks && self.format.is_some_and(fits)
    }
}
