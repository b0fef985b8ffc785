//! What a reader holds its input to.

use std::ops::RangeInclusive;

use crate::error::Error;
use crate::format::Format;
use crate::framing::{Framing, MAX_COLUMNS, MAX_ROWS, Number, Tally};
use crate::kernel::Kernel;

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub format: Format,
    pub kernel: Kernel,
    /// Whether `0 0` only ends one of several joined files.
    pub is_concatenated: bool,
    /// Whether reading stops at the first `0 0`, with no look at what follows.
    pub ignores_rest: bool,
    /// Whether an input of nothing but blanks is a fault.
    pub refuses_blank_input: bool,
    /// Whether only what the judge could give is allowed: its limits, and its `0 0` at the end.
    pub is_strict: bool,
    /// Whether only the clean layout is allowed. Only a strict reader asks for that.
    pub needs_clean_layout: bool,
    /// Whether reading goes on after a fault. A strict reader lists the faults, and any other leaves gaps.
    pub reads_past_damage: bool,
    /// If the input is a drawing for a `Grid`: its own two cells, for which the format's stand in.
    pub drawn_cells: Option<[char; 2]>,
    /// The least and the most of each side, in place of the judge's limits. Only a strict reader heeds them.
    pub own_rows: Option<[u64; 2]>,
    pub own_columns: Option<[u64; 2]>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            format: Format::AUTO,
            kernel: Kernel::default(),
            is_concatenated: false,
            ignores_rest: false,
            refuses_blank_input: false,
            is_strict: false,
            needs_clean_layout: false,
            reads_past_damage: false,
            drawn_cells: None,
            own_rows: None,
            own_columns: None,
        }
    }
}

impl Rules {
    #[inline(always)]
    pub fn framing(&self) -> Framing {
        Framing {
            is_concatenated: self.is_concatenated,
            ..self.format.framing()
        }
    }

    #[inline(always)]
    pub fn limits(&self) -> Limits {
        if !self.is_strict {
            return Limits::WIDEST;
        }
        let judges = [1, self.format.longest_side()];
        Limits {
            rows: self.own_rows.unwrap_or(judges),
            columns: self.own_columns.unwrap_or(judges),
        }
    }

    /// How many more fields may begin. A strict reader adds the judge's rule to the framing's.
    pub fn fields_left(&self, tally: Tally) -> u64 {
        let by_framing = self.framing().fields_left(tally);
        // A list of all faults tells of the second field, and then reads the others as they come.
        if self.judge_allows_one_field() && tally.fields <= 1 {
            by_framing.min(1 - tally.fields)
        } else {
            by_framing
        }
    }

    pub fn judge_allows_one_field(&self) -> bool {
        self.is_strict && !self.format.judge().gives_many_fields && !self.is_concatenated
    }

    /// Whether the quick reader may take fused lines. In the clean layout they are faults to be worded.
    #[inline(always)]
    pub fn allows_quick_joints(&self) -> bool {
        self.framing().allows_fused_lines() && !self.needs_clean_layout
    }

    /// The reference takes no short cuts.
    pub fn allows_quick_reader(&self) -> bool {
        self.kernel != Kernel::SCALAR
    }
}

/// The least and the most of each side.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub rows: [u64; 2],
    pub columns: [u64; 2],
}

impl Limits {
    pub const WIDEST: Self = Self {
        rows: [1, MAX_ROWS],
        columns: [1, MAX_COLUMNS],
    };

    /// Checks ranges that a user gave.
    pub fn new(rows: &RangeInclusive<u64>, columns: &RangeInclusive<u64>) -> Result<Self, Error> {
        Ok(Self {
            rows: checked(rows, Number::Rows)?,
            columns: checked(columns, Number::Columns)?,
        })
    }

    #[inline(always)]
    pub fn allow(self, rows: u64, columns: u64) -> bool {
        is_within(rows, self.rows) && is_within(columns, self.columns)
    }
}

/// One comparison does for both ends, since a side below the least wraps round to a huge number.
#[inline(always)]
fn is_within(side: u64, [least, most]: [u64; 2]) -> bool {
    side.wrapping_sub(least) <= most - least
}

fn checked(range: &RangeInclusive<u64>, side: Number) -> Result<[u64; 2], Error> {
    let least = *range.start();
    let most = *range.end();
    let name = side.name();
    let limit = side.limit();
    if least > most {
        let message = format!("the range of {name}, {least}..{most}, is empty");
        return Err(Error::options(message));
    }
    if least == 0 || most > limit {
        let message = format!("a field has from 1 to {limit} {name}");
        return Err(Error::options(message));
    }
    Ok([least, most])
}
