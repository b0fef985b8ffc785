//! Packs a run of [narrow](crate::kernel::narrow) fields, hopping from header to header.
//!
//! A word takes as many whole rows as fit. So every word of a field has the same template, and the
//! same bytes to squeeze out. In bands, `adjacent-30` would take 40% longer, and `mines-tiny` five times as long.

use fearless_simd::Simd;

use super::compare::{Matcher, leading_ones};
use super::squeeze::squeeze;
use crate::format::Format;
use crate::format::header;
use crate::format::layout::{Ending, Layout};
use crate::format::rules::{Limits, Rules};
use crate::kernel::WORD;
use crate::kernel::bits::low_bits;
use crate::kernel::buffer::{ROOM, Text};
use crate::kernel::narrow::{MOST_COLUMNS, Shape, Words};

/// A field of more words is as quick in a band.
const MOST_WORDS: usize = 16;

/// The most words in a run. Room for them is made before it begins.
const LONGEST_RUN: usize = 1024;

pub struct Templates {
    format: Format,
    by_width: Vec<Template>,
}

/// What the rows of a full word look like.
#[repr(align(256))]
struct Template {
    unmarked: [[u8; WORD]; 2],
    /// The bytes that have a place in the answer: the cells and the last of each row.
    kept: [u64; 2],
    line_ends: u64,
    /// The bits in use.
    cells: u64,
    shape: Shape,
    text_len: u8,
    answer_len: u8,
    /// A field may have `least_rows`, and fewer than `heights` more.
    least_rows: usize,
    heights: usize,
    /// The same for a field of one word, with sides of one digit.
    tiny_heights: usize,
}

impl Templates {
    #[cold]
    pub fn new(layout: Layout, rules: &Rules) -> Self {
        let by_width = (0..=MOST_COLUMNS)
            .map(|columns| Template::new(layout, rules.limits(), columns))
            .collect();
        Self {
            format: rules.format,
            by_width,
        }
    }

    #[inline(always)]
    pub fn take(&self, rows: usize, columns: usize) -> bool {
        self.by_width
            .get(columns)
            .is_some_and(|template| template.takes(rows))
    }

    /// Appends whole fields, for as long as they fit the layout and their headers have this ending.
    /// Returns the bytes used.
    #[inline(always)]
    pub fn pack<S: Simd>(
        &self,
        simd: S,
        layout: Layout,
        mut text: Text<'_>,
        ending: Ending,
        words: &mut Words,
    ) -> usize {
        let (first, templates) = (words.marks.len(), &self.by_width[..=MOST_COLUMNS]);
        let [marks, line_ends, shapes]: [&mut [u64; LONGEST_RUN]; 3] = words.spare();
        let rows_at = self.format.in_order([0, 2])[0];
        loop {
            let (mut matcher, mut rest, mut len) =
                (Matcher::new(simd, layout), text.with_room(), 0);
            while len < LONGEST_RUN - MOST_WORDS
                && let Some(([rows, columns], header_len)) =
                    header::short(&rest[..ROOM].as_chunks().0[0], ending, &self.format)
                && let Some(template) = templates
                    .get(columns)
                    .filter(|template| template.takes(rows))
                && let mut text_len = rows * layout.row_len(columns)
                && header_len + text_len + ROOM <= rest.len()
            {
                let (mut body, mut shape, mut answer_len) =
                    (&rest[header_len..], template.shape, rows * (columns + 1));
                let (step, full) = (
                    usize::from(template.text_len),
                    usize::from(template.answer_len),
                );
                rest = &body[text_len..];
                while text_len > step {
                    let at = len % LONGEST_RUN;
                    marks[at] = template.word(&mut matcher, layout, body, None) & template.cells;
                    (line_ends[at], shapes[at]) = (template.line_ends, shape.with_len(full).0);
                    (shape, len) = (shape.linked(), len + 1);
                    (body, text_len, answer_len) =
                        (&body[step..], text_len - step, answer_len - full);
                }
                // Without padding the two are equal, and the loop need keep only one.
                let (at, answer_len) = (
                    len % LONGEST_RUN,
                    if layout.is_padded {
                        answer_len
                    } else {
                        text_len
                    },
                );
                marks[at] =
                    template.word(&mut matcher, layout, body, Some(text_len)) & up_to(answer_len);
                (line_ends[at], shapes[at]) = (
                    template.line_ends,
                    shape.with_len(answer_len).ending_field(rows).0,
                );
                len += 1;
                // `mines-tiny` gains 7% to 25% by this loop, for fields with sides of one digit that fit in a word.
                while len < LONGEST_RUN
                    && let Some(front) = rest.first_chunk::<{ 2 * ROOM }>()
                    && let Some([rows, columns]) = header::one_digit_each(front, ending, rows_at)
                    && let Some(template) = templates.get(columns)
                    && rows.wrapping_sub(template.least_rows) < template.tiny_heights
                {
                    let (body, text_len) =
                        (&rest[3 + ending.len..], rows * layout.row_len(columns));
                    let answer_len = rows * (columns + 1);
                    marks[len] = template.word(&mut matcher, layout, body, Some(text_len))
                        & up_to(answer_len);
                    line_ends[len] = template.line_ends;
                    shapes[len] = template.shape.with_len(answer_len).ending_field(rows).0;
                    (rest, len) = (&body[text_len..], len + 1);
                }
            }
            let used = text.with_room().len() - rest.len();
            if matcher.all_fitted() {
                words.set_len(first + len);
                return used;
            }
            // Halving the run leaves out the fault in the end.
            text = text.before(used / 2);
        }
    }
}

impl Template {
    fn new(layout: Layout, limits: Limits, columns: usize) -> Self {
        let (row, pitch) = (layout.unmarked_row(columns.max(1)), columns.max(1) + 1);
        let rows = (WORD / pitch).min(WORD * layout.cell_len() / row.len());
        let is_kept = |at: usize| row[at] == layout.empty || at + 1 == row.len();
        let kept_in_row = (0..row.len())
            .rev()
            .fold(0, |kept, at| kept << 1 | u128::from(is_kept(at)));
        let mut unmarked = [0; 2 * WORD];
        unmarked
            .chunks_mut(row.len())
            .for_each(|place| place.copy_from_slice(&row[..place.len()]));
        let [least_rows, most_rows] = limits.rows.map(|limit| limit.min(100) as usize);
        let most_rows = if limits.allow(limits.rows[0], columns as u64) {
            most_rows.min(99).min(MOST_WORDS * rows)
        } else {
            0
        };
        Self {
            unmarked: bytemuck::cast(unmarked),
            kept: bytemuck::cast::<u128, _>(
                (0..rows)
                    .map(|index| kept_in_row << (index * row.len()))
                    .sum(),
            ),
            line_ends: (1..=rows).map(|rows| 1 << (rows * pitch - 1)).sum(),
            cells: low_bits(rows * pitch),
            shape: Shape::new(pitch, rows),
            text_len: (rows * row.len()) as u8,
            answer_len: (rows * pitch) as u8,
            least_rows,
            heights: (most_rows + 1).saturating_sub(least_rows),
            tiny_heights: if columns > 9 {
                0
            } else {
                (most_rows.min(rows).min(9) + 1).saturating_sub(least_rows)
            },
        }
    }

    #[inline(always)]
    fn takes(&self, rows: usize) -> bool {
        rows.wrapping_sub(self.least_rows) < self.heights
    }

    /// Packs the start of a text that has room after it: a field's last so many bytes, or else a full word.
    /// Then the first 64 bytes are all the field's own, and those past the word do no harm.
    #[inline(always)]
    fn word<S: Simd>(
        &self,
        matcher: &mut Matcher<S>,
        layout: Layout,
        text: &[u8],
        last: Option<usize>,
    ) -> u64 {
        let (simd, text) = (matcher.simd, text[..2 * WORD].as_chunks().0);
        let inside = leading_ones::<2>(last.unwrap_or(self.text_len.into()));
        let mut marks = match last {
            Some(_) => matcher.marks_checking(&text[0], &self.unmarked[0], &inside[0]),
            None => matcher.marks(&text[0], &self.unmarked[0]),
        };
        if layout.is_padded {
            marks = squeeze(simd, marks, self.kept[0]);
        }
        if layout.separator.is_some() {
            let more = squeeze(
                simd,
                matcher.marks_checking(&text[1], &self.unmarked[1], &inside[1]),
                self.kept[1],
            );
            // If the first half fills the word, the shift wraps around, but then there is no more.
            marks |= more.wrapping_shl(self.kept[0].count_ones());
        }
        marks
    }
}

/// A mask of the bits before the last line end, which is from 1 to 64 bits in.
#[inline(always)]
fn up_to(answer_len: usize) -> u64 {
    !(!0 << (answer_len.wrapping_sub(1) % WORD))
}
