//! The quick reader: hops from header to header, and has the kernel pack and check the rows between.
//!
//! It guesses that rows are laid out like the last ones. When a guess fails it takes nothing, and
//! leaves the text to the careful reader.

use fearless_simd::Simd;
use memchr::memchr2;

use super::Progress;
use super::bander::Bander;
use super::batch::{Band, Batch, Marks, Piece};
use super::careful::CarefulReader;
use super::header::{self, Header, Hop};
use super::run;
use super::token::is_ascii_blank;
use crate::kernel::bits::SLACK_WORDS;
use crate::kernel::narrow::MOST_COLUMNS;
use crate::kernel::window::margin;
use crate::kernel::{Kernel, WORD, with_simd};
use crate::text::format::Format;
use crate::text::layout::{Ending, Layout, with_kind};
use crate::text::pack::Packer;

/// After a wrong guess, the bytes to leave to the careful reader before the next. Text that is
/// irregular throughout then spends little on guesses.
const PAUSE: usize = 4096;

/// A run begins after this many narrow fields in a row. A short one would cost more than it saves.
const LEAD_IN: usize = 4;

/// No row of a regular layout is longer.
pub fn longest_row(columns: usize) -> usize {
    2 * columns + Ending::LONGEST
}

pub struct QuickReader {
    kernel: Kernel,
    packer: Packer,
    narrow_in_a_row: usize,
    pause: usize,
}

impl QuickReader {
    pub fn new(kernel: Kernel, format: Format) -> Self {
        Self { kernel, packer: Packer::new(Layout::clean(format)), narrow_in_a_row: 0, pause: 0 }
    }

    /// Takes what it can from the start of a line. Returns the bytes used.
    pub fn read(&mut self, text: &[u8], careful: &mut CarefulReader, bander: &mut Bander, batch: &mut Batch) -> usize {
        let mut hop = Hop { rest: text, field: careful.field_number(), rows: 0 };
        if let Some(field) = careful.open_field()
            && let Some(rows) = self.read_rows(text, field, bander, batch)
        {
            careful.skip_rows(rows as u64);
            hop.rest = &text[rows * self.packer.layout().row_len(field.columns)..];
        }
        if careful.open_field().is_none() {
            let layout = self.packer.layout();
            hop = with_simd!(self.kernel, simd => with_kind!(layout => self.read_fields(simd, hop, layout, batch)));
            careful.skip_fields(hop.field - careful.field_number(), hop.rows);
        }
        text.len() - hop.rest.len()
    }

    /// How many bytes the careful reader should take before this one tries again.
    pub fn take_pause(&mut self) -> usize {
        std::mem::take(&mut self.pause)
    }

    /// Takes as many of an open field's rows as the text holds. Returns their number.
    fn read_rows(&mut self, text: &[u8], field: Progress, bander: &mut Bander, batch: &mut Batch) -> Option<usize> {
        let Some(layout) = layout_of(text, field.columns, self.packer.layout()) else {
            // The row may only be cut short by the end of the block.
            self.pause = if text.len() < longest_row(field.columns) { 0 } else { PAUSE };
            return None;
        };
        let rows_left = field.rows - field.rows_read;
        let rows = rows_left.min((text.len() / layout.row_len(field.columns)) as u64) as usize;
        if layout != self.packer.layout() {
            (self.packer, self.pause) = (Packer::new(layout), PAUSE);
        }
        let (bits, sides) = (bander.bits(field, batch), (rows, field.columns));
        let before = bits.len();
        let (words, at) = (bits.grow(rows * (field.columns + 1)), before % WORD);
        if !self.packer.pack(self.kernel, text, sides, words, at) {
            bits.truncate(before);
            self.pause = PAUSE.max(rows * layout.row_len(field.columns));
            return None;
        }
        bander.count_rows(rows, rows as u64 == rows_left, batch);
        Some(rows)
    }

    /// Takes whole fields for as long as they are regular.
    #[inline(always)]
    fn read_fields<'a, S: Simd>(&mut self, simd: S, mut hop: Hop<'a>, layout: Layout, batch: &mut Batch) -> Hop<'a> {
        let Batch { pieces, bits, narrow } = batch;
        // Should the margins of many small fields use this up, the next call makes more room.
        let mut start = bits.len().div_ceil(WORD);
        let words = bits.words_with_room(hop.rest.len() / 32 + 8);
        while let Some((header @ Header { rows, columns, .. }, ending)) =
            header::up_to_two_digits(hop.rest, layout.ending)
                .map(|header| (header, layout.ending))
                .or_else(|| header::up_to_three_digits(hop.rest, layout.ending))
        {
            let field = hop.field + 1;
            self.narrow_in_a_row = (self.narrow_in_a_row + 1) * usize::from(columns <= MOST_COLUMNS);
            if self.narrow_in_a_row > LEAD_IN
                && let Some(run) = run::read(self.kernel, &mut self.packer, &mut hop, ending, narrow)
            {
                pieces.push(Piece::Run(run));
                continue;
            }
            let (body, body_len) = (&hop.rest[header.len..], rows * layout.row_len(columns));
            let first = start + margin(columns + 1);
            let end = first + rows * (columns + 1) / WORD + 1 + margin(columns + 1);
            if body_len > body.len() || end + SLACK_WORDS > words.len() {
                break;
            }
            // What a failure leaves in these words belongs to no band, and does no harm.
            start = end;
            if !self.packer.pack_inline(simd, layout, body, (rows, columns), &mut words[first..], 0) {
                break;
            }
            hop = hop.past(header, body_len);
            let (marks, rows, columns) = (Marks::Top(first), rows as u32, columns as u32);
            pieces.push(Piece::Band(Band { marks, field, rows, columns }));
        }
        bits.grow(start * WORD - bits.len());
        hop
    }
}

/// Guesses the layout from the first line of the text.
fn layout_of(text: &[u8], columns: usize, last: Layout) -> Option<Layout> {
    let separator =
        if columns == 1 { last.separator } else { Some(*text.get(1)?).filter(|&byte| is_ascii_blank(byte)) };
    let after_cells = text.get(last.spaced(separator, Ending::LF).row_len(columns) - 1..)?;
    let blanks = memchr2(b'\n', b'\r', &after_cells[..after_cells.len().min(Ending::LONGEST)])?;
    let ending = after_cells.get(..blanks + 1 + usize::from(after_cells[blanks] == b'\r'))?;
    let is_regular = ending.len() <= Ending::LONGEST
        && ending.ends_with(b"\n")
        && ending[..blanks].iter().all(|&byte| is_ascii_blank(byte));
    is_regular.then(|| last.spaced(separator, Ending::new(ending)))
}
