//! The quick reader's inner loops, for narrow fields that follow one another.

use fearless_simd::Simd;

use super::batch::{NarrowWords, Run};
use super::header::{self, Header, Hop};
use crate::kernel::narrow::Shape;
use crate::kernel::{Kernel, inlined, with_simd};
use crate::text::layout::{Ending, Layout, with_kind};
use crate::text::pack::Packer;
use crate::text::pack::narrow::{REACH, Templates};

/// The most words in a run. Room for them is made before it begins.
const LONGEST_RUN: usize = 2048;

/// Takes narrow fields for as long as their headers have this ending, and hops past them.
#[inline(never)]
pub fn read(
    kernel: Kernel,
    packer: &mut Packer,
    hop: &mut Hop<'_>,
    ending: Ending,
    words: &mut NarrowWords,
) -> Option<Run> {
    let (layout, field) = (packer.layout(), hop.field + 1);
    let (templates, [marks, line_ends, shapes]) = (packer.narrow_templates(), words.spare());
    let len = with_simd!(kernel, simd => with_kind!(layout => {
        // These lines change nothing, but let the compiler drop bounds checks and compare with a constant.
        let len = ending.len.min(Ending::LONGEST);
        let ending = if layout.is_padded { Ending { len, ..ending } } else { Ending::LF };
        let mut reader = Reader { simd, layout, ending, templates, marks, line_ends, shapes, len: 0, hop: *hop };
        reader.read_tiny_fields();
        while reader.read_field().is_some() {
            reader.read_tiny_fields();
        }
        *hop = reader.hop;
        reader.len
    }));
    (len > 0).then(|| words.close_run(field, len))
}

struct Reader<'a, 'text, S: Simd> {
    simd: S,
    layout: Layout,
    ending: Ending,
    templates: &'a Templates,
    marks: &'a mut [u64; LONGEST_RUN],
    line_ends: &'a mut [u64; LONGEST_RUN],
    shapes: &'a mut [u64; LONGEST_RUN],
    len: usize,
    hop: Hop<'text>,
}

impl<S: Simd> Reader<'_, '_, S> {
    #[inline(always)]
    fn read_field(&mut self) -> Option<()> {
        let header @ Header { rows, columns, .. } = header::up_to_two_digits(self.hop.rest, self.ending)?;
        let (body_len, mut end) = (rows * self.layout.row_len(columns), self.len);
        let template = *self.templates.get(columns - 1).filter(|_| end + rows <= LONGEST_RUN)?;
        let text = self.hop.rest[header.len..].get(..body_len + REACH)?;
        let store = inlined!(|word: u64, shape: Shape| {
            (self.marks[end], self.line_ends[end], self.shapes[end]) = (word, template.line_ends, shape.0);
            end += 1;
        });
        template.pack(self.simd, self.layout, text, rows * (columns + 1), store).then_some(())?;
        (self.hop, self.len) = (self.hop.past(header, body_len), end);
        Some(())
    }

    /// A tiny field has one-digit sides and fits in a word. It is mostly header, so these get a loop of their own.
    #[inline(always)]
    fn read_tiny_fields(&mut self) {
        let (first, mut rest) = (self.len, self.hop.rest);
        while self.len < LONGEST_RUN
            && let Some(text) = rest.first_chunk::<{ 8 + REACH }>()
            && let Some(Header { rows, columns, len }) = header::one_digit(&text.as_chunks().0[0], self.ending)
            && let (template, body_len) = (&self.templates[columns - 1], rows * self.layout.row_len(columns))
            && let Some((word, shape)) =
                template.pack_one_word(self.simd, self.layout, &text[len..], body_len, rows * (columns + 1))
        {
            (self.marks[self.len], self.line_ends[self.len], self.shapes[self.len]) =
                (word, template.line_ends, shape.0);
            (rest, self.len) = (&rest[len + body_len..], self.len + 1);
            self.hop.rows += rows as u64;
        }
        (self.hop.rest, self.hop.field) = (rest, self.hop.field + (self.len - first) as u64);
    }
}
