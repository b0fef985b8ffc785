//! The quick reader: hops from header to header, and has the kernel pack and check the rows between.
//!
//! It guesses that rows are laid out like the last ones. When a guess fails it takes nothing, and
//! leaves the text to the careful reader.

use fearless_simd::Simd;
use memchr::memchr2;

use super::Progress;
use super::bander::Bander;
use super::batch::{Band, Batch, Marks, Piece, TinyRun};
use super::careful::CarefulReader;
use super::token::is_ascii_blank;
use crate::format::Format;
use crate::kernel::cycle::ByWidth;
use crate::kernel::layout::{Ending, Layout, Template};
use crate::kernel::pack::{PAIR, pack_rows};
use crate::kernel::tiny::{LONGEST_SIDE, Shape, TinyTemplate};
use crate::kernel::window::margin;
use crate::kernel::{Kernel, WORD, with_simd};

/// After a wrong guess, the rows to leave to the careful reader before the next. Text that is
/// irregular throughout then spends little on guesses.
const ROWS_BETWEEN_GUESSES: usize = 256;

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
    rows_until_guess: usize,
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
        Self { kernel, layout, templates: ByWidth::default(), tiny_templates: None, rows_until_guess: 0 }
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

    /// Takes as many of an open field's rows as the text holds. Returns their number.
    fn read_rows(&mut self, text: &[u8], field: Progress, bander: &mut Bander, batch: &mut Batch) -> Option<usize> {
        if self.rows_until_guess > 0 {
            self.rows_until_guess -= 1;
            return None;
        }
        let layout = layout_of(text, field.columns, self.layout)?;
        let rows_left = field.rows - field.rows_read;
        let rows = rows_left.min((text.len() / layout.pitch(field.columns)) as u64) as usize;
        if layout != self.layout {
            *self = Self { rows_until_guess: ROWS_BETWEEN_GUESSES, ..Self::with_layout(self.kernel, layout) };
        }
        let template = self.templates.get(field.columns, || layout.template(field.columns));
        let bits = bander.bits(field, batch);
        let before = bits.len();
        let words = bits.grow(rows * (field.columns + 1));
        if !with_simd!(self.kernel, simd => pack_rows(simd, text, rows, layout, template, words, before % WORD)) {
            bits.truncate(before);
            self.rows_until_guess = ROWS_BETWEEN_GUESSES.max(rows);
            return None;
        }
        bander.count_rows(rows, rows as u64 == rows_left, batch);
        Some(rows)
    }

    /// Takes whole fields for as long as they are regular.
    #[inline(always)]
    fn read_fields<'a, S: Simd>(&mut self, simd: S, mut hop: Hop<'a>, layout: Layout, batch: &mut Batch) -> Hop<'a> {
        let mut recent_sides = 0;
        while let Some((rows, columns, ending, body)) = read_header(hop.rest, layout.ending) {
            // A lone tiny field gains nothing from a register of four, and costs a wrong prediction.
            recent_sides = recent_sides << 1 | u32::from(rows.max(columns) > LONGEST_SIDE);
            if recent_sides % 8 == 0 && Shape::new(rows, columns).is_some() {
                let before = hop.field;
                hop = self.read_tiny_fields(simd, hop, layout, ending, batch);
                if hop.field > before {
                    continue;
                }
            }
            let Some(rest) = body.get(rows * layout.pitch(columns)..) else { break };
            let template = self.templates.get(columns, move || layout.template(columns));
            let (margin, len) = (margin(columns + 1), rows * (columns + 1) / WORD + 1);
            let words = &mut batch.bits.grow_words(margin + len + margin)[margin..];
            // What a failure leaves in these words belongs to no band, and does no harm.
            if !pack_rows(simd, body, rows, layout, template, words, 0) {
                break;
            }
            let marks = Marks::Top(batch.bits.len() / WORD - margin - len);
            hop = Hop { rest, field: hop.field + 1, lines: hop.lines + 1 + rows as u64 };
            batch.pieces.push(Piece::Band(Band {
                marks,
                field: hop.field,
                rows: rows as u32,
                columns: columns as u32,
            }));
        }
        hop
    }

    /// Takes tiny fields whose headers have this ending, with no branch that depends on their sides.
    #[inline(always)]
    fn read_tiny_fields<'a, S: Simd>(
        &mut self,
        simd: S,
        hop: Hop<'a>,
        layout: Layout,
        ending: Ending,
        batch: &mut Batch,
    ) -> Hop<'a> {
        const LOOKED_AT: usize = 8 + PAIR;
        let templates = self.tiny_templates.get_or_insert_with(|| tiny_templates(layout));
        let smallest_header = u64::from_le_bytes(*b"1 1\0\0\0\0\0") | u64::from(ending.bytes) << 24;
        let fixed_bytes = 0xff00 | u64::from(ending.mask) << 24;
        let header_len = 3 + ending.len.min(Ending::LONGEST);
        let (Hop { mut rest, mut lines, .. }, mut count) = (hop, 0);
        for (marks, shape) in batch.tiny.spare(LONGEST_RUN) {
            let Some(text) = rest.first_chunk::<LOOKED_AT>() else { break };
            let (rows, columns) = (usize::from(text[0]).wrapping_sub(48), usize::from(text[2]).wrapping_sub(48));
            let is_header = (bytemuck::pod_read_unaligned::<u64>(&text[..8]) ^ smallest_header) & fixed_bytes == 0;
            let Some(template) = templates.get(columns.wrapping_sub(1)) else { break };
            if !is_header || !(1..=LONGEST_SIDE).contains(&rows) {
                break;
            }
            let len = rows * layout.pitch(columns);
            let Some(sides) = Shape::new(rows, columns).filter(|_| len <= PAIR) else { break };
            let Some(word) = template.pack(simd, layout, &text[header_len..].as_chunks().0[0], len, sides) else {
                break;
            };
            (*marks, *shape) = (word, sides.0);
            (rest, lines, count) = (&rest[header_len + len..], lines + rows as u64, count + 1);
        }
        let start = batch.tiny.len;
        batch.tiny.len += count;
        batch.pieces.push(Piece::Tiny(TinyRun { field: hop.field + 1, start, end: start + count }));
        Hop { rest, field: hop.field + count as u64, lines: lines + count as u64 }
    }
}

#[cold]
fn tiny_templates(layout: Layout) -> Box<[TinyTemplate; LONGEST_SIDE]> {
    Box::new(std::array::from_fn(|index| TinyTemplate::new(layout, index + 1)))
}

/// Returns the rows, the columns, the header's ending and the text after it.
///
/// Both numbers are read at once in one word, since a loop over digits ends unpredictably. One with
/// more than four digits is left to the careful reader, which costs little beside such a field.
#[inline(always)]
fn read_header(text: &[u8], likely: Ending) -> Option<(usize, usize, Ending, &[u8])> {
    const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
    let front: &[u8; 16] = text.first_chunk()?;
    let values = bytemuck::pod_read_unaligned::<u64>(&front[..8]) ^ (u64::from(b'0') * EVERY_BYTE);
    // The top bit of each byte that is no digit.
    let others = (values.wrapping_add(0x76 * EVERY_BYTE) | values) & (0x80 * EVERY_BYTE);
    let space = others.trailing_zeros() as usize / 8;
    let end = (others & others.wrapping_sub(1)).trailing_zeros() as usize / 8;
    let (row_digits, column_digits) = (space, end.wrapping_sub(space + 1));
    if row_digits.wrapping_sub(1) | column_digits.wrapping_sub(1) >= 4 || front[space] != b' ' {
        return None;
    }
    // Each number goes to the top of its own half. Then digits join in twos, and those in fours.
    let rows = (values as u32) << (32 - 8 * row_digits);
    let columns = ((values >> (8 * space + 8)) as u32) << (32 - 8 * column_digits);
    let twos = (u64::from(columns) << 32 | u64::from(rows)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = twos.wrapping_mul(100 << 16 | 1);
    let (rows, columns) = (usize::from((fours >> 16) as u16), usize::from((fours >> 48) as u16));
    let next = *front[end..].first_chunk()?;
    let ending = if likely.opens(next) { likely } else { Some(Ending::LF).filter(|lf| lf.opens(next))? };
    (rows * columns > 0).then(|| (rows, columns, ending, &text[end + ending.len..]))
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
