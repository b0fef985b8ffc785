//! Plain headers: two numbers, one space, and an expected line end. Nothing here reports an error.
//!
//! The next field's place depends on its header, so the shorter ones have faster readers.

use std::hint::select_unpredictable;

use crate::text::layout::Ending;

/// More bytes than any header here takes.
const FRONT: usize = 16;

#[derive(Clone, Copy)]
pub struct Header {
    pub rows: usize,
    pub columns: usize,
    /// Its bytes, line end included.
    pub len: usize,
}

/// How far hopping from header to header has come.
#[derive(Clone, Copy)]
pub struct Hop<'a> {
    pub rest: &'a [u8],
    /// The number in the last field's title.
    pub field: u64,
    pub rows: u64,
}

impl Hop<'_> {
    #[inline(always)]
    pub fn past(self, header: Header, body_len: usize) -> Self {
        Self { rest: &self.rest[header.len + body_len..], field: self.field + 1, rows: self.rows + header.rows as u64 }
    }
}

/// When both sides have one digit, all the other bytes are fixed.
#[inline(always)]
pub fn one_digit(front: &[u8; 8], ending: Ending) -> Option<Header> {
    let fixed = u64::from(b' ') << 8 | u64::from(ending.bytes) << 24;
    if u64::from_le_bytes(*front) & (0xff << 8 | u64::from(ending.mask) << 24) != fixed {
        return None;
    }
    Some(Header { rows: first_digit(front[0])?, columns: first_digit(front[2])?, len: 3 + ending.len })
}

#[inline(always)]
pub fn up_to_two_digits(text: &[u8], ending: Ending) -> Option<Header> {
    let front: &[u8; FRONT] = text.first_chunk()?;
    let (rows, columns, end) = short_sides(front)?;
    ending.opens(*front[end..].first_chunk()?).then_some(Header { rows, columns, len: end + ending.len })
}

/// Returns the rows, the columns and their bytes. One digit or two is a toss-up, so it is no branch.
#[inline(always)]
pub fn short_sides(front: &[u8; FRONT]) -> Option<(usize, usize, usize)> {
    let side = |at: usize| {
        let (first, second) = (first_digit(front[at])?, digit(front[at + 1]));
        let side = select_unpredictable(second < 10, (first * 10).wrapping_add(second), first);
        Some((side, at + 1 + usize::from(second < 10)))
    };
    let (rows, space) = side(0)?;
    let (columns, end) = side(space + 1)?;
    (front[space] == b' ').then_some((rows, columns, end))
}

/// Also takes a plain line end, and returns the one it found. A side of more digits is left to the
/// careful reader, which costs little beside such a field.
#[inline(never)]
pub fn up_to_three_digits(text: &[u8], likely: Ending) -> Option<(Header, Ending)> {
    let front: &[u8; FRONT] = text.first_chunk()?;
    let side = |at: usize| {
        let digits = front[at..at + 3].iter().map_while(|&byte| Some(digit(byte)).filter(|&digit| digit < 10));
        Some(digits.fold((0, at), |(side, end), digit| (side * 10 + digit, end + 1))).filter(|&(side, _)| side > 0)
    };
    let (rows, space) = side(0).filter(|&(_, space)| front[space] == b' ')?;
    let (columns, end) = side(space + 1)?;
    let next = *front[end..].first_chunk()?;
    let ending = [likely, Ending::LF].into_iter().find(|ending| ending.opens(next))?;
    Some((Header { rows, columns, len: end + ending.len }, ending))
}

#[inline(always)]
fn first_digit(byte: u8) -> Option<usize> {
    Some(digit(byte)).filter(|digit| (1..10).contains(digit))
}

/// Any other character gives 10 or more.
#[inline(always)]
fn digit(byte: u8) -> usize {
    usize::from(byte).wrapping_sub(usize::from(b'0'))
}
