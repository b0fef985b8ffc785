//! What a reader holds its input to.

use super::format::{Format, MAX_COLUMNS, MAX_ROWS};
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
}

impl Rules {
    #[inline(always)]
    pub fn limits(&self) -> Limits {
        let judges = [1, self.format.judge_side];
        if self.is_strict { Limits { rows: judges, columns: judges } } else { Limits::WIDEST }
    }

    pub fn allows_one_field_only(&self) -> bool {
        self.is_strict && self.format.single_field
    }
}

/// The least and the most of each side.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub rows: [u64; 2],
    pub columns: [u64; 2],
}

impl Limits {
    const WIDEST: Self = Self { rows: [1, MAX_ROWS], columns: [1, MAX_COLUMNS] };

    #[inline(always)]
    pub fn allow(self, rows: u64, columns: u64) -> bool {
        let is_within = |side: u64, [least, most]: [u64; 2]| side.wrapping_sub(least) <= most - least;
        is_within(rows, self.rows) && is_within(columns, self.columns)
    }
}
