//! Packs a strip of [narrow](crate::kernel::narrow) fields, hopping from header to header.
//!
//! In bands, `adjacent-30` would take 40% longer, and `mines-tiny` five times as long.

use fearless_simd::Simd;

use super::compare::Matcher;
use super::narrow::MOST_WORDS;
use super::template::Template;
use crate::format::header::{self, Joint, ShortHeader};
use crate::format::layout::{Ending, Layout};
use crate::framing::Framing;
use crate::kernel::WORD;
use crate::kernel::buffer::{ROOM, Text};
use crate::kernel::narrow::{MOST_COLUMNS, Shape, Words};

/// The most words that are packed at once. Room for them is made first.
const LONGEST_STRIP: usize = 1024;

/// A template for each width.
pub type Templates = [Template; MOST_COLUMNS + 1];

/// How the fields of a strip are written.
#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    pub layout: Layout,
    pub templates: &'a Templates,
    pub framing: Framing,
    pub header_ending: Ending,
    /// Whether a `0 0` must have its line end, and no byte order mark may follow it.
    pub needs_clean_layout: bool,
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
    };
    let mut fused_lines = 0;
    loop {
        // A `0 0` is taken only with the field after it, so that a strip never ends inside a line.
        let (rest_before, words_before) = (strip.rest, strip.len);
        let joint = strip.skip_joint();
        if !strip.take_field() {
            strip.rest = rest_before;
            break;
        }
        if let Some(joint) = joint {
            strip.end_file_before(words_before);
            fused_lines += u64::from(joint.is_fused);
        }
        while strip.take_tiny_field() {}
    }
    let bytes = text.with_room().len() - strip.rest.len();
    let has_fitted = strip.matcher.all_fitted();
    let appended = if has_fitted { strip.len } else { 0 };
    words.set_len(words_before + appended);
    has_fitted.then_some(Taken { bytes, fused_lines })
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
}

impl<'a, S: Simd> Strip<'a, S> {
    /// Moves past what lies between two joined files, if that comes next. In an archive of tests with sides
    /// up to 10, ending the strip there would take twice as long.
    #[inline(always)]
    fn skip_joint(&mut self) -> Option<Joint> {
        let pattern = self.pattern;
        if !pattern.framing.goes_on_after_terminator() {
            return None;
        }
        let joint = header::joint(self.rest.first_chunk()?, pattern.header_ending)?;
        if pattern.needs_clean_layout && (joint.is_fused || joint.has_mark) {
            return None;
        }
        self.rest = &self.rest[joint.len..];
        Some(joint)
    }

    /// A strip opens with a field, so a `0 0` always has a word before it.
    #[inline(always)]
    fn end_file_before(&mut self, word: usize) {
        let shape = &mut self.shapes[word.wrapping_sub(1) % LONGEST_STRIP];
        *shape = Shape(*shape).ending_file().0;
    }

    /// Takes the next field, unless it cannot be part of the strip. Its rows are checked only at the end.
    #[inline(always)]
    fn take_field(&mut self) -> bool {
        let Some((header, template)) = self.next_header() else {
            return false;
        };
        let layout = self.pattern.layout;
        let mut text_left = header.rows * layout.row_len(header.columns);
        let mut answer_left = header.rows * (header.columns + 1);
        if self.len >= LONGEST_STRIP - MOST_WORDS || header.len + text_left + ROOM > self.rest.len()
        {
            return false;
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
            answer_left = text_left;
        }
        let marks = template.last_word(&mut self.matcher, layout, body, text_left);
        let shape = shape.with_len(answer_left).ending_field(header.rows);
        self.push(marks & before_last_line_end(answer_left), template, shape);
        true
    }

    #[inline(always)]
    fn next_header(&self) -> Option<(ShortHeader, &'a Template)> {
        let pattern = self.pattern;
        let header = header::short(
            self.rest.first_chunk()?,
            pattern.header_ending,
            pattern.framing,
        )?;
        let template = pattern.templates.get(header.columns)?;
        template
            .heights
            .contain(header.rows)
            .then_some((header, template))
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
        let answer_len = rows * (columns + 1);
        let marks = template.last_word(&mut self.matcher, layout, body, text_len);
        let shape = template.shape.with_len(answer_len).ending_field(rows);
        self.push(marks & before_last_line_end(answer_len), template, shape);
        self.rest = &body[text_len..];
        true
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
