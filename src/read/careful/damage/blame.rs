//! Says which fields that seemed sound are lost with a faulty one.
//!
//! That happens only where cells are digits. There the parser may have taken part of a field for a
//! header, or part of a header for a field, and that shows only when the next field fails.
//!
//! ```text
//! 1 1           a header, or a row too many in a field of two columns
//! 12 3          a header, or a row too many in a field of one column and `2 3`
//! 1 0 12 3      a last row and `2 3`, or a row that was cut short and `12 3`
//! 1 0 1 12 3    a last row and `12 3`, or a row with a cell too many and `2 3`
//! ```

use crate::format::{Format, header};
use crate::read::trail::Footprint;

/// What is wrong with a field, as far as that casts doubt on its header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    FirstRow,
    RowTooMany,
    /// Its last row may have taken a digit of the next header, or lost a cell to it.
    FusedRow,
    LaterRow,
}

/// Of fields that are listed from the faulty one back, how many are lost. It is at least that one.
pub fn fields_lost(mut flaw: Flaw, footprints: &[Footprint], format: Format) -> usize {
    let mut lost = 1;
    if !format.has_digit_cell() {
        return lost;
    }
    for pair in footprints.windows(2) {
        let (field, before) = (pair[0], pair[1]);
        let sides = [field.rows, field.columns as u64];
        let may_be_row = before.columns == 2 && header::may_be_row(sides, format);
        let [first_number, _] = format.framing().in_order(sides);
        let first_digit = first_number.to_string().as_bytes()[0];
        let may_open_with_cell = first_number >= 10 && format.is_cell(first_digit);
        flaw = match flaw {
            Flaw::FirstRow | Flaw::RowTooMany if field.is_fused => Flaw::FusedRow,
            Flaw::LaterRow if may_open_with_cell && field.is_fused => Flaw::FusedRow,
            Flaw::FirstRow | Flaw::LaterRow if may_open_with_cell && before.columns == 1 => {
                Flaw::RowTooMany
            }
            Flaw::FirstRow | Flaw::FusedRow if may_be_row && !field.is_fused => Flaw::RowTooMany,
            _ => break,
        };
        lost += 1;
    }
    lost
}
