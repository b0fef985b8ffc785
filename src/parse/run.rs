//! The quick reader's inner loop, for narrow fields that follow one another.

use fearless_simd::Simd;

use super::batch::NarrowWords;
use super::header::{self, Header};
use super::quick::Hop;
use crate::kernel::inlined;
use crate::kernel::layout::{Ending, Layout};
use crate::kernel::narrow::Shape;
use crate::kernel::pack::narrow::{REACH, Templates};

/// The words to make room for at a time.
const LONGEST_RUN: usize = 2048;

/// Takes fields whose headers have this ending, into the spare words. Also returns how many they fill.
#[inline(always)]
pub fn read_run<'a, S: Simd>(
    simd: S,
    mut hop: Hop<'a>,
    layout: Layout,
    ending: Ending,
    templates: &Templates,
    words: &mut NarrowWords,
) -> (Hop<'a>, usize) {
    let ([marks, line_ends, shapes], mut len) = (words.spare::<LONGEST_RUN>(), 0);
    let ending = Ending { len: ending.len.min(Ending::LONGEST), ..ending };
    loop {
        // A field that fits in a word is mostly header, so these get a loop with nothing else in it.
        while len < LONGEST_RUN
            && let Some(text) = hop.rest.first_chunk::<{ 8 + REACH }>()
            && let Some(header @ Header { rows, columns, .. }) = header::one_digit(&text.as_chunks().0[0], ending)
            && let body_len = rows * layout.pitch(columns)
            && let Some((word, shape)) =
                templates[columns - 1].pack_tiny(simd, layout, &text[header.len..], body_len, rows * (columns + 1))
        {
            (marks[len], line_ends[len], shapes[len]) = (word, templates[columns - 1].line_ends, shape.0);
            (hop, len) = (hop.past(header, body_len), len + 1);
        }
        let Some(header @ Header { rows, columns, .. }) = header::two_digits(hop.rest, ending) else { break };
        let body_len = rows * layout.pitch(columns);
        let Some(&template) = templates.get(columns - 1).filter(|_| len + rows <= LONGEST_RUN) else { break };
        let Some(text) = hop.rest[header.len..].get(..body_len + REACH) else { break };
        let mut end = len;
        let store = inlined!(|word: u64, shape: Shape| {
            (marks[end], line_ends[end], shapes[end]) = (word, template.line_ends, shape.0);
            end += 1;
        });
        if !template.pack(simd, layout, text, rows * (columns + 1), store) {
            break;
        }
        (hop, len) = (hop.past(header, body_len), end);
    }
    (hop, len)
}
