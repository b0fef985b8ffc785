//! What a reader holds its input to.

use std::ops::RangeInclusive;

use crate::error::Error;
use crate::format::{Format, MAX_COLUMNS, MAX_ROWS};
use crate::kernel::Kernel;

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub format: Format,
    pub kernel: Kernel,
    /// Whether `0 0` only ends one of several joined files.
    pub is_concatenated: bool,
    /// Whether reading stops at `0 0`, and does not look for text after it.
    pub is_interactive: bool,
    /// Whether only the clean layout is allowed, and only what the judge could give.
    pub is_strict: bool,
    /// Whether a strict reader goes on after a fault.
    pub reports_all: bool,
    /// In place of the judge's limits on each side.
    pub own_limits: [Option<[u64; 2]>; 2],
}

impl Rules {
    #[inline(always)]
    pub fn limits(&self) -> Limits {
        let [rows, columns] = self
            .own_limits
            .map(|own| own.unwrap_or([1, self.format.judge_side]));
        if self.is_strict {
            Limits { rows, columns }
        } else {
            Limits::WIDEST
        }
    }

    #[inline(always)]
    pub fn allows_one_field_only(&self) -> bool {
        let is_one_in_a_file =
            self.format.is_single || self.is_strict && self.format.judge_allows_one;
        self.format.is_bare() || is_one_in_a_file && !self.is_concatenated
    }
}

/// The least and the most of each side.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub rows: [u64; 2],
    pub columns: [u64; 2],
}

impl Limits {
    /// Checks ranges that a user gave.
    pub fn new(rows: &RangeInclusive<u64>, columns: &RangeInclusive<u64>) -> Result<Self, Error> {
        let check = |name: &str, range: &RangeInclusive<u64>, limit: u64| match (
            *range.start(),
            *range.end(),
        ) {
            (least, most) if least > most => {
                Err(format!("the range of {name}, {least}..{most}, is empty"))
            }
            (least, most) if least == 0 || most > limit => {
                Err(format!("a field has from 1 to {limit} {name}"))
            }
            (least, most) => Ok([least, most]),
        };
        let rows = check("rows", rows, MAX_ROWS).map_err(Error::options)?;
        Ok(Self {
            rows,
            columns: check("columns", columns, MAX_COLUMNS).map_err(Error::options)?,
        })
    }

    pub const WIDEST: Self = Self {
        rows: [1, MAX_ROWS],
        columns: [1, MAX_COLUMNS],
    };

    #[inline(always)]
    pub fn allow(self, rows: u64, columns: u64) -> bool {
        let is_within =
            |side: u64, [least, most]: [u64; 2]| side.wrapping_sub(least) <= most - least;
        is_within(rows, self.rows) && is_within(columns, self.columns)
    }
}
