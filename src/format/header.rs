//! Plain headers, for the quick reader: two numbers, one space and a line's ending. Nothing here reports an error.

use std::hint::select_unpredictable;

use crate::format::Format;
use crate::format::layout::Ending;

/// More bytes than any plain header takes.
pub const LONGEST: usize = 32;

/// Returns the two numbers and their bytes.
#[inline(always)]
pub fn numbers(text: &[u8]) -> Option<([u64; 2], usize)> {
    let number = |start: usize| {
        // 13 digits are enough for any side, and cannot overflow.
        let digits = text
            .get(start..)?
            .iter()
            .take(13)
            .map(|&byte| digit(byte))
            .take_while(|&digit| digit < 10);
        let (number, end) = digits.fold((0, start), |(number, end), digit| {
            (number * 10 + digit as u64, end + 1)
        });
        (end == start + 1 || end > start && text[start] != b'0').then_some((number, end))
    };
    let (first, space) = number(0)?;
    let (second, end) = number(space + 1)?;
    (text[space] == b' ').then_some(([first, second], end))
}

/// Takes a whole header whose numbers are from 1 to 99. Returns the rows and columns, and its bytes.
///
/// The next field cannot be found until this is done, so on small fields its latency sets the pace.
#[inline(always)]
pub fn short(front: &[u8; 16], ending: Ending, format: &Format) -> Option<([usize; 2], usize)> {
    let first_digit = |at: usize| Some(digit(front[at])).filter(|digit| (1..10).contains(digit));
    // One digit or two is a toss-up, so it is no branch.
    let number = |at: usize| {
        let (first, second) = (first_digit(at)?, digit(front[at + 1]));
        let number = select_unpredictable(second < 10, (first * 10).wrapping_add(second), first);
        Some((number, at + 1 + usize::from(second < 10)))
    };
    let (first, space) = number(0)?;
    let (second, end) = number(space + 1)?;
    (front[space] == b' ' && ending.opens(&front[end..]))
        .then_some((format.in_order([first, second]), end + ending.len))
}

/// Takes a header of two characters parted by a space, and returns them as the rows and the columns.
/// The caller must see that they are digits: any other gives 10 or more.
#[inline(always)]
pub fn one_digit_each(front: &[u8], ending: Ending, rows_at: usize) -> Option<[usize; 2]> {
    (front[1] == b' ' && ending.opens(&front[3..]))
        .then(|| [digit(front[rows_at & 2]), digit(front[!rows_at & 2])])
}

/// Any other character gives 10 or more.
#[inline(always)]
fn digit(byte: u8) -> usize {
    usize::from(byte).wrapping_sub(usize::from(b'0'))
}
