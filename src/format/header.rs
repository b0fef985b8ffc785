//! Parses whole header lines of two numbers. Nothing here reports an error: the careful reader has a
//! parser of its own for that.
//!
//! [`HeaderLine`] takes any ordinary spelling. [`short`] and [`one_digit_each`] take less, and are
//! faster: the next field cannot be found until its header is parsed, so on small fields they set the pace.

use std::hint::select_unpredictable;

use crate::format::Format;
use crate::format::layout::Ending;
use crate::format::token::{BYTE_ORDER_MARK, Kind, line_end_len};
use crate::framing::Framing;

/// A header must take fewer bytes than this here, with the blank lines before it. Without a bound, a long
/// run of blank lines would be looked through again from each of them.
pub const LONGEST: usize = 128;

/// This many digits are enough for any side, and cannot overflow.
const MOST_DIGITS: usize = 13;

/// The `0 0` that ends a file, as nearly all files spell it.
pub const TERMINATOR: &[u8; 3] = b"0 0";

/// A header with any ASCII blanks and any line end, after any byte order mark and any blank lines.
pub struct HeaderLine {
    pub numbers: [u64; 2],
    pub blank_lines: u64,
    /// Where its own line starts, where its second number ends, and where the next line starts.
    pub start: usize,
    pub numbers_end: usize,
    pub end: usize,
}

impl HeaderLine {
    #[inline(always)]
    pub fn parse(text: &[u8], format: Format) -> Option<Self> {
        let text = &text[..text.len().min(LONGEST)];
        let mut blank_lines = 0;
        let mut start = 0;
        let mut first_at = past_blanks(text, past_mark(text), format);
        while let Some(len) = line_end_len(&text[first_at..]) {
            blank_lines += 1;
            start = first_at + len;
            first_at = past_blanks(text, start, format);
        }
        // A number takes all its digits, so a second one can only come after a blank.
        let (first, first_end) = number_at(text, first_at)?;
        let second_at = past_blanks(text, first_end, format);
        let (second, numbers_end) = number_at(text, second_at)?;
        let line_end_at = past_blanks(text, numbers_end, format);
        let end = line_end_at + line_end_len(&text[line_end_at..])?;
        // The bound may have cut the line end.
        (end < LONGEST).then_some(Self {
            numbers: [first, second],
            blank_lines,
            start,
            numbers_end,
            end,
        })
    }

    /// Parses a `0 0` that more text follows on its line. It ends where that text begins.
    pub fn fused_terminator(text: &[u8]) -> Option<Self> {
        let start = past_mark(text);
        let end = start + TERMINATOR.len();
        text[start..].starts_with(TERMINATOR).then_some(Self {
            numbers: [0, 0],
            blank_lines: 0,
            start,
            numbers_end: end,
            end,
        })
    }

    /// Whether it has a line end, and so is not fused with what follows.
    #[inline(always)]
    pub fn ends_line(&self) -> bool {
        self.end > self.numbers_end
    }

    /// Whether the text that it was parsed from has only its numbers, one space and LF.
    #[inline(always)]
    pub fn is_clean(&self, text: &[u8]) -> bool {
        let [first_len, second_len] = self.numbers.map(|number| number.max(1).ilog10() + 1);
        let has_no_spare_bytes = self.end == (first_len + second_len + 2) as usize;
        has_no_spare_bytes && text[first_len as usize] == b' ' && text[self.end - 1] == b'\n'
    }
}

/// The two numbers of a line that has lost its line end, and may have any blanks. This is in no hurry.
pub fn numbers_of(line: &[u8], format: Format) -> Option<[u64; 2]> {
    let mut text = Vec::new();
    for token in format.tokens(line) {
        match token.kind {
            Kind::Blank => text.push(b' '),
            _ => text.extend_from_slice(token.bytes),
        }
    }
    text.push(b'\n');
    HeaderLine::parse(&text, format).map(|header| header.numbers)
}

/// Whether a header is also a row of two cells, as `1 1` is in `cheese-bread`.
pub fn may_be_row(numbers: [u64; 2], format: Format) -> bool {
    let is_cell = |number: u64| number < 10 && format.is_cell(b'0' + number as u8);
    numbers.into_iter().all(is_cell)
}

/// Where a text goes on after the byte order mark that may open it.
#[inline(always)]
pub fn past_mark(text: &[u8]) -> usize {
    if text.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        BYTE_ORDER_MARK.len()
    } else {
        0
    }
}

/// Where the ASCII blanks that begin at `at` end.
#[inline(always)]
pub fn past_blanks(text: &[u8], mut at: usize, format: Format) -> usize {
    while at < text.len() && format.is_ascii_blank(text[at]) {
        at += 1;
    }
    at
}

/// Returns the number that begins at `start`, and where it ends.
#[inline(always)]
fn number_at(text: &[u8], start: usize) -> Option<(u64, usize)> {
    let mut number = 0;
    let mut end = start;
    while end < text.len() && text[end].is_ascii_digit() {
        if end - start == MOST_DIGITS {
            return None;
        }
        number = number * 10 + digit(text[end]) as u64;
        end += 1;
    }
    (end > start).then_some((number, end))
}

/// A header whose numbers are from 1 to 99.
#[derive(Clone, Copy)]
pub struct ShortHeader {
    pub rows: usize,
    pub columns: usize,
    /// Its bytes, with its line end.
    pub len: usize,
}

/// Takes a header of two such numbers, one space and this ending.
#[inline(always)]
pub fn short(front: &[u8; 16], ending: Ending, framing: Framing) -> Option<ShortHeader> {
    let (first, first_end) = short_number_at(front, 0)?;
    let (second, end) = short_number_at(front, first_end + 1)?;
    if front[first_end] != b' ' || !ending.opens(&front[end..]) {
        return None;
    }
    let [rows, columns] = framing.in_order([first, second]);
    let len = end + ending.len;
    Some(ShortHeader { rows, columns, len })
}

/// Returns the number of one or two digits that begins at `start`, and where it ends.
#[inline(always)]
fn short_number_at(front: &[u8; 16], start: usize) -> Option<(usize, usize)> {
    let first = digit(front[start]);
    if !(1..10).contains(&first) {
        return None;
    }
    // One digit or two is a toss-up, so a branch would often be mispredicted.
    let second = digit(front[start + 1]);
    let has_two = second < 10;
    let number = select_unpredictable(has_two, (first * 10).wrapping_add(second), first);
    Some((number, start + 1 + usize::from(has_two)))
}

/// Takes a header of two characters, one space and this ending, and returns the rows and the columns.
/// The rows are at byte `rows_at`, which is 0 or 2. The caller must see that both are below 10.
#[inline(always)]
pub fn one_digit_each(front: &[u8], ending: Ending, rows_at: usize) -> Option<[usize; 2]> {
    if front[1] != b' ' || !ending.opens(&front[3..]) {
        return None;
    }
    // The mask changes nothing, but shows the compiler that both places are in bounds.
    let rows_at = rows_at & 2;
    let columns_at = rows_at ^ 2;
    Some([digit(front[rows_at]), digit(front[columns_at])])
}

/// A character that is no digit gives 10 or more.
#[inline(always)]
fn digit(byte: u8) -> usize {
    usize::from(byte).wrapping_sub(usize::from(b'0'))
}
