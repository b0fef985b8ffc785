//! What a format's judge allows, for those who make inputs for a solution.

use crate::format::Format;

impl Format {
    /// The most rows, and the most columns, that the judge allows in a field.
    pub fn longest_side(self) -> u64 {
        self.judge_side
    }

    /// Whether a solution must expect more than one field in an input.
    pub fn allows_many_fields(self) -> bool {
        !self.judge_allows_one && !self.is_one_field()
    }
}
