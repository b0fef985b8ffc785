//! The scalar reference: the plain loop over neighbours that every kernel is held against.
//!
//! It shares no counting code with the kernel.

use crate::format::Format;
use crate::kernel::Neighbours;

/// Counts the marked neighbours of one cell. `is_marked` is also asked about the cells just
/// outside the field.
#[inline(always)]
pub fn count(
    is_marked: impl Fn(isize, isize) -> bool,
    row: isize,
    column: isize,
    neighbours: Neighbours,
) -> u8 {
    let mut count = 0;
    for down in -1..=1_isize {
        for right in -1..=1_isize {
            let steps = down.abs() + right.abs();
            let is_neighbour = match neighbours {
                Neighbours::Four => steps == 1,
                Neighbours::Eight => steps != 0,
                Neighbours::Nine => true,
            };
            if is_neighbour && is_marked(row + down, column + right) {
                count += 1;
            }
        }
    }
    count
}

/// Appends the answer to some rows, one line each.
pub fn answer(
    format: Format,
    rows: usize,
    columns: usize,
    is_marked: impl Fn(isize, isize) -> bool,
    text: &mut Vec<u8>,
) {
    for row in 0..rows as isize {
        for column in 0..columns as isize {
            if format.is_spaced && column > 0 {
                text.push(b' ');
            }
            let count = count(&is_marked, row, column, format.neighbours);
            text.push(match format.marked_symbol() {
                Some(symbol) if is_marked(row, column) => symbol,
                _ if count == 0 => format.zero,
                _ => b'0' + count,
            });
        }
        text.push(b'\n');
    }
}

/// Appends the title of the field with this number, and the empty line before it.
pub fn title(format: Format, number: u64, text: &mut Vec<u8>) {
    if format.has_titles() {
        let gap = if number > 1 { "\n" } else { "" };
        text.extend(format!("{gap}Field #{number}:\n").bytes());
    }
}
