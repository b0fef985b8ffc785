//! Packs a strip of [narrow](crate::kernel::narrow) fields, hopping from header to header.
//!
//! In bands, `adjacent-30` would take 40% longer, and `mines-tiny` five times as long.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::compare::Matcher;
use super::narrow::MOST_WORDS;
use super::template::Template;
use crate::format::header::{self, ShortHeader, TERMINATOR};
use crate::format::layout::{Ending, Layout};
use crate::framing::Framing;
use crate::kernel::WORD;
use crate::kernel::buffer::{ROOM, Text};
use crate::kernel::narrow::{MOST_COLUMNS, Shape, Words};

/// The most words that are packed at once. Room for them is made first.
const LONGEST_STRIP: usize = 1024;

const LONGEST_TERMINATOR: usize = TERMINATOR.len() + Ending::LONGEST;

/// A template for each width.
pub type Templates = [Template; MOST_COLUMNS + 1];

/// How the fields of a strip are written.
#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    pub layout: Layout,
    pub templates: &'a Templates,
    pub framing: Framing,
    pub header_ending: Ending,
    /// Whether a header may be fused with the line before, or follow a byte order mark.
    pub takes_joints: bool,
}

impl Pattern<'_> {
    /// The same, with what follows from an input of one file restated as constants.
    #[inline(always)]
    pub fn of_one_file(mut self) -> Self {
        self.framing.is_concatenated = false;
        self.takes_joints = false;
        self
    }
}

/// The text of a strip.
#[derive(Clone, Copy, Default)]
pub struct Taken {
    pub bytes: usize,
    /// How many of its lines lack their line end.
    pub fused_lines: u64,
}

/// Appends whole fields, for as long as their headers fit the pattern. If any of their rows does not
/// fit, it appends none of them and returns nothing.
#[inline(always)]
pub fn pack<S: Simd>(
    simd: S,
    pattern: Pattern<'_>,
    text: Text<'_>,
    words: &mut Words,
) -> Option<Taken> {
    let words_before = words.marks.len();
    let [marks, line_ends, shapes] = words.spare();
    let mut strip = Strip {
        pattern,
        matcher: Matcher::new(simd, pattern.layout),
        rest: text.with_room(),
        marks,
        line_ends,
        shapes,
        len: 0,
        fused_lines: 0,
    };
    while strip.take_field() || strip.take_joint() {
        while strip.take_tiny_field() {}
    }
    let taken = Taken {
        bytes: text.with_room().len() - strip.rest.len(),
        fused_lines: strip.fused_lines,
    };
    let has_fitted = strip.matcher.all_fitted();
    let appended = if has_fitted { strip.len } else { 0 };
    words.set_len(words_before + appended);
    has_fitted.then_some(taken)
}

/// A strip that is being packed.
struct Strip<'a, S: Simd> {
    pattern: Pattern<'a>,
    matcher: Matcher<S>,
    /// The text from the next header on, and the room after it.
    rest: &'a [u8],
    marks: &'a mut [u64; LONGEST_STRIP],
    line_ends: &'a mut [u64; LONGEST_STRIP],
    shapes: &'a mut [u64; LONGEST_STRIP],
    /// The words so far.
    len: usize,
    fused_lines: u64,
}

impl<'a, S: Simd> Strip<'a, S> {
    /// Takes the next field, unless it cannot be part of the strip. Its rows are checked only at the end.
    #[inline(always)]
    fn take_field(&mut self) -> bool {
        let Some((header, template)) = self.header_of(self.rest) else {
            return false;
        };
        let layout = self.pattern.layout;
        let mut text_left = header.rows * layout.row_len(header.columns);
        let mut answer_left = header.rows * (header.columns + 1);
        let len = header.len + text_left;
        if self.len >= LONGEST_STRIP - MOST_WORDS
            || len + LONGEST_TERMINATOR + ROOM > self.rest.len()
        {
            return false;
        }
        let is_fused = self.lacks_line_end(&self.rest[..len]);
        if is_fused {
            if !self.may_be_fused_before(&self.rest[len - 1..]) {
                return false;
            }
            text_left -= 1;
            self.fused_lines += 1;
        }
        let mut body = &self.rest[header.len..];
        self.rest = &body[text_left..];

        let text_in_word = usize::from(template.text_len);
        let answer_in_word = usize::from(template.answer_len);
        let mut shape = template.shape;
        while text_left > text_in_word {
            let marks = template.full_word(&mut self.matcher, layout, body) & template.full_mask;
            self.push(marks, template, shape.with_len(answer_in_word));
            shape = shape.linked();
            body = &body[text_in_word..];
            text_left -= text_in_word;
            answer_left -= answer_in_word;
        }
        // This changes nothing, but frees the loop above from keeping two equal counts.
        if !layout.is_padded {
            answer_left = text_left + usize::from(is_fused);
        }
        let marks = template.last_word(&mut self.matcher, layout, body, text_left);
        let shape = shape.with_len(answer_left).ending_field(header.rows);
        let shape = self.take_terminator(shape);
        self.push(marks & before_last_line_end(answer_left), template, shape);
        true
    }

    #[inline(always)]
    fn header_of(&self, text: &[u8]) -> Option<(ShortHeader, &'a Template)> {
        let pattern = self.pattern;
        let header = header::short(text.first_chunk()?, pattern.header_ending, pattern.framing)?;
        let template = pattern.templates.get(header.columns)?;
        template
            .heights
            .contain(header.rows)
            .then_some((header, template))
    }

    /// Takes what `cat` may leave before a file's first header: a fused `0 0`, and a byte order mark.
    #[inline(always)]
    fn take_joint(&mut self) -> bool {
        let Some(last) = self
            .len
            .checked_sub(1)
            .filter(|_| self.pattern.takes_joints)
        else {
            return false;
        };
        // A word has a flag for only one `0 0`.
        let shape = Shape(self.shapes[last % LONGEST_STRIP]);
        let may_end_file = self.pattern.framing.has_terminator && !shape.ends_file();
        let after_zeros = self.rest.strip_prefix(TERMINATOR).filter(|_| may_end_file);
        let Some(next_file) = self.next_file(after_zeros.unwrap_or(self.rest)) else {
            return false;
        };
        if after_zeros.is_some() {
            self.shapes[last % LONGEST_STRIP] = shape.ending_file().0;
            self.fused_lines += 1;
        }
        let has_moved = next_file.len() < self.rest.len();
        self.rest = next_file;
        has_moved
    }

    /// A text past its byte order mark, if a header follows that the quick reader is sure to take. Only
    /// there may a strip end inside a line.
    #[inline(always)]
    fn next_file(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let text = &text[header::past_mark(text)..];
        let is_whole = text.len() >= 2 * ROOM;
        (is_whole && self.header_of(text).is_some()).then_some(text)
    }

    /// Whether a field may be fused with the next header. Taken for whole, it would spoil the strip.
    #[inline(always)]
    fn lacks_line_end(&self, field: &[u8]) -> bool {
        self.pattern.takes_joints && !field.ends_with(b"\n")
    }

    /// Whether a last row may lack its LF before this text. An archive of `adjacent-count` tests that were
    /// all saved so gains 3 times by it.
    #[inline(always)]
    fn may_be_fused_before(&self, text: &'a [u8]) -> bool {
        let layout = self.pattern.layout;
        // Where cells are digits, each fused line must be on the trail.
        !layout.is_padded && !layout.has_digit_cell() && self.next_file(text).is_some()
    }

    /// Does what [`Self::take_field`] does, for a field that has sides of one digit and fits in a word.
    /// `mines-tiny` gains 27% by it.
    #[inline(always)]
    fn take_tiny_field(&mut self) -> bool {
        let Pattern {
            layout,
            templates,
            framing,
            header_ending,
            ..
        } = self.pattern;
        // With twice the room ahead, such a field cannot run past the end of the text.
        let Some(front) = self.rest.first_chunk::<{ 2 * ROOM }>() else {
            return false;
        };
        // The header's two digits are its bytes 0 and 2.
        let [rows_at, _] = framing.in_order([0, 2]);
        let Some([rows, columns]) = header::one_digit_each(front, header_ending, rows_at) else {
            return false;
        };
        let Some(template) = templates.get(columns) else {
            return false;
        };
        if self.len >= LONGEST_STRIP || !template.tiny_heights.contain(rows) {
            return false;
        }
        let body = &self.rest["1 1".len() + header_ending.len..];
        let text_len = rows * layout.row_len(columns);
        if self.lacks_line_end(&body[..text_len]) {
            return false;
        }
        let answer_len = rows * (columns + 1);
        let marks = template.last_word(&mut self.matcher, layout, body, text_len);
        let shape = template.shape.with_len(answer_len).ending_field(rows);
        self.rest = &body[text_len..];
        let shape = self.take_terminator(shape);
        self.push(marks & before_last_line_end(answer_len), template, shape);
        true
    }

    /// Takes a `0 0` and its line end, if they follow the field that has this last word. Among small files
    /// that is a toss-up, so there is no branch on it.
    #[inline(always)]
    fn take_terminator(&mut self, shape: Shape) -> Shape {
        let pattern = self.pattern;
        if !pattern.framing.goes_on_after_terminator() {
            return shape;
        }
        let ending = pattern.header_ending;
        let is_there = ending.follows(*TERMINATOR, self.rest);
        let after = &self.rest[TERMINATOR.len() + ending.len..];
        self.rest = select_unpredictable(is_there, after, self.rest);
        select_unpredictable(is_there, shape.ending_file(), shape)
    }

    #[inline(always)]
    fn push(&mut self, marks: u64, template: &Template, shape: Shape) {
        // The remainder changes nothing, but spares a check of the bounds.
        let at = self.len % LONGEST_STRIP;
        self.marks[at] = marks;
        self.line_ends[at] = template.line_ends;
        self.shapes[at] = shape.0;
        self.len += 1;
    }
}

/// A mask that cuts off whatever follows a field in its last word, which has from 1 to 64 bits in use.
///
/// The last of those is a line end, and never marked. Leaving it out keeps the shift below a word.
#[inline(always)]
fn before_last_line_end(answer_len: usize) -> u64 {
    !(!0 << (answer_len.wrapping_sub(1) % WORD))
}
