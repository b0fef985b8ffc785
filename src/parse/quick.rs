//! The quick reader: hops from header to header, and has the kernel pack and check the rows between.
//!
//! It guesses that rows are laid out like the last ones. When a guess fails it takes nothing, and
//! leaves the text to the careful reader.

use std::hint::select_unpredictable;

use fearless_simd::Simd;
use memchr::memchr2;

use super::Progress;
use super::bander::Bander;
use super::batch::{Band, Batch, Marks, Piece, TinyFields, TinyRun};
use super::careful::CarefulReader;
use super::token::is_ascii_blank;
use crate::format::Format;
use crate::kernel::bits::SLACK_WORDS;
use crate::kernel::cycle::ByWidth;
use crate::kernel::layout::{Ending, Layout, Template};
use crate::kernel::pack::{PAIR, pack_rows};
use crate::kernel::tiny::{LONGEST_SIDE, Shape, TinyTemplate};
use crate::kernel::window::margin;
use crate::kernel::{Kernel, WORD, with_simd};

/// After a wrong guess, the bytes to leave to the careful reader before the next. Text that is
/// irregular throughout then spends little on guesses.
const PAUSE: usize = 4096;

/// The most tiny fields to make room for at a time.
const LONGEST_RUN: usize = 256;

/// No row of a regular layout is longer.
pub fn longest_row(columns: usize) -> usize {
    2 * columns + Ending::LONGEST
}

pub struct QuickReader {
    kernel: Kernel,
    layout: Layout,
    templates: ByWidth<Template>,
    tiny_templates: Option<Box<[TinyTemplate; LONGEST_SIDE]>>,
    pause: usize,
}

/// How far hopping has come.
#[derive(Clone, Copy)]
struct Hop<'a> {
    rest: &'a [u8],
    /// The number in the last field's title.
    field: u64,
    lines: u64,
}

impl QuickReader {
    pub fn new(kernel: Kernel, format: Format) -> Self {
        Self::with_layout(kernel, Layout::clean(format))
    }

    fn with_layout(kernel: Kernel, layout: Layout) -> Self {
        Self { kernel, layout, templates: ByWidth::default(), tiny_templates: None, pause: 0 }
    }

    /// Takes what it can from the start of a line. Returns the bytes used.
    pub fn read(&mut self, text: &[u8], careful: &mut CarefulReader, bander: &mut Bander, batch: &mut Batch) -> usize {
        let mut hop = Hop { rest: text, field: careful.field_number(), lines: 0 };
        if let Some(field) = careful.open_field()
            && let Some(rows) = self.read_rows(text, field, bander, batch)
        {
            careful.skip_rows(rows as u64);
            hop.rest = &text[rows * self.layout.pitch(field.columns)..];
        }
        if careful.open_field().is_none() {
            // With the layout's shape a constant, the loops lose all that deals with padding.
            hop = if self.layout.has_padding() {
                with_simd!(self.kernel, simd => self.read_fields(simd, hop, self.layout, batch))
            } else {
                with_simd!(self.kernel, simd => self.read_fields(simd, hop, self.layout.without_padding(), batch))
            };
            careful.skip_fields(hop.field - careful.field_number(), hop.lines);
        }
        text.len() - hop.rest.len()
    }

    /// How many bytes the careful reader should take before this one tries again.
    pub fn take_pause(&mut self) -> usize {
        std::mem::take(&mut self.pause)
    }

    /// Takes as many of an open field's rows as the text holds. Returns their number.
    fn read_rows(&mut self, text: &[u8], field: Progress, bander: &mut Bander, batch: &mut Batch) -> Option<usize> {
        let Some(layout) = layout_of(text, field.columns, self.layout) else {
            // The row may only be cut short by the end of the block.
            self.pause = if text.len() < longest_row(field.columns) { 0 } else { PAUSE };
            return None;
        };
        let rows_left = field.rows - field.rows_read;
        let rows = rows_left.min((text.len() / layout.pitch(field.columns)) as u64) as usize;
        if layout != self.layout {
            *self = Self { pause: PAUSE, ..Self::with_layout(self.kernel, layout) };
        }
        let template = self.templates.get(field.columns, || layout.template(field.columns));
        let bits = bander.bits(field, batch);
        let before = bits.len();
        let words = bits.grow(rows * (field.columns + 1));
        if !with_simd!(self.kernel, simd => pack_rows(simd, text, rows, layout, template, words, before % WORD)) {
            bits.truncate(before);
            self.pause = PAUSE.max(rows * layout.pitch(field.columns));
            return None;
        }
        bander.count_rows(rows, rows as u64 == rows_left, batch);
        Some(rows)
    }

    /// Takes whole fields for as long as they are regular.
    #[inline(always)]
    fn read_fields<'a, S: Simd>(&mut self, simd: S, mut hop: Hop<'a>, layout: Layout, batch: &mut Batch) -> Hop<'a> {
        let Batch { pieces, bits, tiny } = batch;
        // Should the margins of many small fields use this up, the next call makes more room.
        let mut start = bits.len().div_ceil(WORD);
        let words = bits.words_with_room(hop.rest.len() / 32 + 8);
        let mut recent_cells = 0;
        while let Some((rows, columns, ending, body)) = read_header(hop.rest, layout.ending) {
            // A lone tiny field gains nothing from a register of four, and costs a wrong prediction.
            let cells = rows * (columns + 1);
            recent_cells = recent_cells / 2 + cells;
            if recent_cells < 2 * WORD {
                let (field, start) = (hop.field + 1, tiny.len);
                let templates = self.tiny_templates.get_or_insert_with(|| tiny_templates(&self.layout));
                hop = read_tiny_fields(simd, hop, layout, ending, templates, tiny);
                if tiny.len > start {
                    pieces.push(Piece::Tiny(TinyRun { field, start, end: tiny.len }));
                    continue;
                }
            }
            let (margin, len) = (margin(columns + 1), cells / WORD + 1);
            let Some(rest) = body.get(rows * layout.pitch(columns)..) else { break };
            if start + margin + len + margin + SLACK_WORDS > words.len() {
                break;
            }
            let template = self.templates.get(columns, || self.layout.template(columns));
            let first = start + margin;
            // What a failure leaves in these words belongs to no band, and does no harm.
            start = first + len + margin;
            if !pack_rows(simd, body, rows, layout, template, &mut words[first..], 0) {
                break;
            }
            hop = Hop { rest, field: hop.field + 1, lines: hop.lines + 1 + rows as u64 };
            let (marks, rows, columns) = (Marks::Top(first), rows as u32, columns as u32);
            pieces.push(Piece::Band(Band { marks, field: hop.field, rows, columns }));
        }
        bits.grow(start * WORD - bits.len());
        hop
    }
}

/// Takes tiny fields whose headers have this ending, with no branch that depends on their sides.
#[inline(always)]
fn read_tiny_fields<'a, S: Simd>(
    simd: S,
    mut hop: Hop<'a>,
    layout: Layout,
    ending: Ending,
    templates: &[TinyTemplate; LONGEST_SIDE],
    fields: &mut TinyFields,
) -> Hop<'a> {
    // All of a header but its two digits is fixed.
    let fixed = u64::from(b' ') << 8 | u64::from(ending.bytes) << 24;
    let fixed_mask = 0xff << 8 | u64::from(ending.mask) << 24;
    let (header_len, mut count) = (3 + ending.len.min(Ending::LONGEST), 0);
    for (marks, shape) in fields.spare(LONGEST_RUN) {
        let Some(text) = hop.rest.first_chunk::<{ 8 + PAIR }>() else { break };
        let [rows, columns] = [text[0], text[2]].map(|digit| usize::from(digit).wrapping_sub(usize::from(b'0')));
        let is_header = bytemuck::pod_read_unaligned::<u64>(&text[..8]) & fixed_mask == fixed;
        if !is_header || !(1..=LONGEST_SIDE).contains(&rows) || !(1..=LONGEST_SIDE).contains(&columns) {
            break;
        }
        let (body, len) = (&text[header_len..].as_chunks().0[0], rows * layout.pitch(columns));
        let Some(sides) = Shape::new(rows, columns).filter(|_| len <= PAIR) else { break };
        let Some(word) = templates[columns - 1].pack(simd, layout, body, len) else { break };
        (*marks, *shape) = (word, sides.0);
        (hop.rest, hop.lines, count) = (&hop.rest[header_len + len..], hop.lines + rows as u64, count + 1);
    }
    fields.len += count;
    Hop { field: hop.field + count as u64, lines: hop.lines + count as u64, ..hop }
}

#[cold]
fn tiny_templates(layout: &Layout) -> Box<[TinyTemplate; LONGEST_SIDE]> {
    Box::new(std::array::from_fn(|index| TinyTemplate::new(*layout, index + 1)))
}

/// Returns the rows, the columns, the header's ending and the text after it.
#[inline(always)]
fn read_header(text: &[u8], likely: Ending) -> Option<(usize, usize, Ending, &[u8])> {
    let front: &[u8; 16] = text.first_chunk()?;
    let (rows, space) = read_side(*front.first_chunk()?)?;
    let (columns, digits) = read_side(*front[space + 1..].first_chunk()?).filter(|_| front[space] == b' ')?;
    let end = space + 1 + digits;
    let next = *front[end..].first_chunk()?;
    let ending = if likely.opens(next) { likely } else { Some(Ending::LF).filter(|lf| lf.opens(next))? };
    Some((rows, columns, ending, &text[end + ending.len..]))
}

/// Returns a number of up to three digits, and their count. A longer one is left to the careful
/// reader, which costs little beside such a field.
#[inline(always)]
fn read_side(text: [u8; 3]) -> Option<(usize, usize)> {
    let digit = |at: usize| usize::from(text[at]).wrapping_sub(usize::from(b'0'));
    let (first, second) = (digit(0), digit(1));
    // One digit or two is a toss-up, so it is no branch. A third is rare, or the rule.
    let (side, len) = select_unpredictable(second < 10, (first.wrapping_mul(10).wrapping_add(second), 2), (first, 1));
    match (first, digit(len)) {
        (1..10, 10..) => Some((side, len)),
        (1..10, third) => Some((side * 10 + third, 3)),
        _ => None,
    }
}

/// Guesses the layout from the first line of the text.
fn layout_of(text: &[u8], columns: usize, last: Layout) -> Option<Layout> {
    let separator =
        if columns == 1 { last.separator } else { Some(*text.get(1)?).filter(|&byte| is_ascii_blank(byte)) };
    let after_cells = text.get(Layout { separator, ending: Ending::LF, ..last }.pitch(columns) - 1..)?;
    let blanks = memchr2(b'\n', b'\r', &after_cells[..after_cells.len().min(Ending::LONGEST)])?;
    let ending = after_cells.get(..blanks + 1 + usize::from(after_cells[blanks] == b'\r'))?;
    let is_regular = ending.len() <= Ending::LONGEST
        && ending.ends_with(b"\n")
        && ending[..blanks].iter().all(|&byte| is_ascii_blank(byte));
    is_regular.then(|| Layout { separator, ending: Ending::new(ending), ..last })
}
