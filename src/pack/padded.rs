//! Packs rows that have bytes which their answers lack: a blank between cells, or a longer line end.
//!
//! Such rows are taken one by one, 32 cells at a step. Each cell is subtracted from the empty one, so a
//! good cell leaves either zero or the distance to a marked one.

use fearless_simd::{i16x32, prelude::*, u8x32};

use super::compare::leading_ones;
use crate::format::layout::{Ending, Layout};
use crate::kernel::buffer::{ROOM, Text};
use crate::kernel::inlined;

/// The cells that one step takes, and the bytes that their bits fill.
const STEP: usize = 32;
const STEP_BYTES: usize = STEP / 8;

/// Packs `text` into zeroed words, from bit `used` of the first on. Returns whether it fits the layout.
#[inline(always)]
pub fn pack<S: Simd>(
    simd: S,
    layout: Layout,
    text: Text<'_>,
    columns: usize,
    words: &mut [u64],
    used: usize,
) -> bool {
    // Each arm restates the spacer, so that its copy of the loop is compiled for that case alone.
    let with = |spacer: Option<u8>| Layout { spacer, ..layout };
    match layout.spacer {
        None => pack_unrolled(simd, with(None), text, columns, words, used),
        Some(blank) => pack_unrolled(simd, with(Some(blank)), text, columns, words, used),
    }
}

/// A row is some full steps, and a last one of from 1 to 32 cells. A loop of so few turns costs as
/// much as its work, so the judges' widths get copies without one. `mines-100` with CRLF gains 14%.
#[inline(always)]
fn pack_unrolled<S: Simd>(
    simd: S,
    layout: Layout,
    text: Text<'_>,
    columns: usize,
    words: &mut [u64],
    used: usize,
) -> bool {
    match (columns - 1) / STEP {
        0 => pack_rows(simd, layout, 0, text, columns, words, used),
        1 => pack_rows(simd, layout, 1, text, columns, words, used),
        2 => pack_rows(simd, layout, 2, text, columns, words, used),
        3 => pack_rows(simd, layout, 3, text, columns, words, used),
        full_steps => pack_rows(simd, layout, full_steps, text, columns, words, used),
    }
}

#[inline(always)]
fn pack_rows<S: Simd>(
    simd: S,
    layout: Layout,
    full_steps: usize,
    text: Text<'_>,
    columns: usize,
    words: &mut [u64],
    used: usize,
) -> bool {
    let last_cells = (columns - 1) % STEP + 1;
    let row_len = layout.row_len(columns);
    let step_len = STEP * layout.cell_len();
    let full_len = full_steps * step_len;
    // The bound changes nothing, but spares a check in the loop.
    let ending_in_last = (row_len - layout.ending.len - full_len).min(step_len);

    let mut matcher = CellMatcher::new(simd, layout, last_cells);
    let mut wrong_endings = 0;
    let output: &mut [u8] = bytemuck::cast_slice_mut(words);
    let mut next_bit = used;
    // Bits are stored from the start of a byte, so each row's store repeats those of the unfinished byte.
    let mut unfinished = u64::from(output[used / 8]);
    let mut rest = text.with_room();
    while rest.len() > ROOM {
        let (full, last) = rest[..full_len + step_len + Ending::LONGEST].split_at(full_len);
        let row_output = &mut output[next_bit / 8..next_bit / 8 + full_steps * STEP_BYTES + 8];
        let (slots, last_slot) = row_output.split_at_mut(full_steps * STEP_BYTES);
        let shift = next_bit % 8;
        let mut bits = unfinished;
        for (step, slot) in full.chunks_exact(step_len).zip(slots.as_chunks_mut().0) {
            bits |= matcher.full_step(step) << shift;
            *slot = (bits as u32).to_le_bytes();
            bits >>= STEP;
        }
        bits |= matcher.last_step(last) << shift;
        last_slot.copy_from_slice(&bits.to_le_bytes());
        wrong_endings |= layout.ending.differences(&last[ending_in_last..]);

        let finished_bytes = (shift + last_cells + 1) / 8;
        unfinished = bits >> (8 * finished_bytes);
        next_bit += columns + 1;
        rest = &rest[row_len..];
    }
    wrong_endings == 0 && matcher.faults.simd_eq(0).all_true()
}

/// Finds the marks of 32 cells at a time, and remembers whether any byte was wrong.
struct CellMatcher<S: Simd> {
    layout: Layout,
    /// With a spacer, a cell and the byte after it are one number. These are those of empty cells.
    pairs: i16x32<S>,
    /// The same in a row's last step, where the line's ending follows the last cell.
    last_pairs: i16x32<S>,
    /// The cells of the last step that are the row's own.
    inside_last: u8x32<S>,
    faults: u8x32<S>,
}

impl<S: Simd> CellMatcher<S> {
    #[inline(always)]
    fn new(simd: S, layout: Layout, last_cells: usize) -> Self {
        let empty_before = inlined!(|after: u8| {
            i16x32::splat(simd, i16::from_le_bytes([layout.empty, after]))
        });
        let pairs = empty_before(layout.spacer.unwrap_or_default());
        let places = i16x32::from_fn(simd, inlined!(|cell: usize| cell as i16));
        let is_last_cell = places.simd_eq(last_cells as i16 - 1);
        let [inside] = leading_ones(last_cells);
        Self {
            layout,
            pairs,
            last_pairs: is_last_cell.select(empty_before(layout.ending.first()), pairs),
            inside_last: u8x32::from_slice(simd, &inside[..STEP]),
            faults: u8x32::splat(simd, 0),
        }
    }

    #[inline(always)]
    fn full_step(&mut self, text: &[u8]) -> u64 {
        self.marks(self.distances(text, self.pairs))
    }

    #[inline(always)]
    fn last_step(&mut self, text: &[u8]) -> u64 {
        self.marks(self.distances(text, self.last_pairs) & self.inside_last)
    }

    /// Subtracts each of 32 cells from the empty one.
    #[inline(always)]
    fn distances(&self, text: &[u8], pairs: i16x32<S>) -> u8x32<S> {
        let simd = pairs.token();
        if self.layout.spacer.is_none() {
            return u8x32::splat(simd, self.layout.empty) - u8x32::from_slice(simd, &text[..STEP]);
        }
        let found = i16x32::load_array(simd, bytemuck::pod_read_unaligned(&text[..2 * STEP]));
        let (low, high) = (pairs - found).split();
        // Narrowing drops the spacers. A wrong pair differs from both good ones, and still does once
        // it is narrowed: a large distance saturates, and no two cells are that far apart.
        low.saturating_narrow(high).bitcast()
    }

    #[inline(always)]
    fn marks(&mut self, distances: u8x32<S>) -> u64 {
        let marks = distances.simd_eq(self.layout.empty.wrapping_sub(self.layout.marked));
        self.faults |= marks.select(u8x32::splat(distances.token(), 0), distances);
        marks.to_bitmask()
    }
}
