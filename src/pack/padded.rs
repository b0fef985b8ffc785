//! Packs rows that have bytes which their answers lack: blanks between cells, or a longer line end.
//!
//! Such rows are taken one by one, 32 cells at a step.

use fearless_simd::{i16x32, prelude::*, u8x32};

use super::compare::leading_ones;
use crate::format::layout::{Ending, Layout};
use crate::kernel::buffer::{ROOM, Text};
use crate::kernel::inlined;

const STEP: usize = 32;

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
    match layout.separator {
        None => pack_rows(
            simd,
            Layout {
                separator: None,
                ..layout
            },
            text,
            columns,
            words,
            used,
        ),
        Some(blank) => pack_rows(
            simd,
            Layout {
                separator: Some(blank),
                ..layout
            },
            text,
            columns,
            words,
            used,
        ),
    }
}

#[inline(always)]
fn pack_rows<S: Simd>(
    simd: S,
    layout: Layout,
    text: Text<'_>,
    columns: usize,
    words: &mut [u64],
    used: usize,
) -> bool {
    let (row_len, step_len) = (layout.row_len(columns), STEP * layout.cell_len());
    let (full_steps, last_cells) = ((columns - 1) / STEP, (columns - 1) % STEP + 1);
    // Each cell is paired with the byte after it, which for the last is the first of the line's ending.
    let pair = |after: u8| i16::from_le_bytes([layout.empty, after]);
    let pairs = i16x32::splat(simd, pair(layout.separator.unwrap_or_default()));
    let is_last =
        i16x32::from_fn(simd, inlined!(|cell: usize| cell as i16)).simd_eq(last_cells as i16 - 1);
    let last_pairs = is_last.select(i16x32::splat(simd, pair(layout.ending.first())), pairs);
    let inside = u8x32::from_slice(simd, &leading_ones::<1>(last_cells)[0][..STEP]);

    let ending_at = (row_len - layout.ending.len - full_steps * step_len).min(step_len);

    let (mut faults, mut wrong_endings) = (u8x32::splat(simd, 0), 0);
    let mut marks = inlined!(|distances: u8x32<S>| {
        let marks = distances.simd_eq(layout.empty.wrapping_sub(layout.marked));
        faults |= marks.select(u8x32::splat(simd, 0), distances);
        marks.to_bitmask()
    });
    // Bits are stored from a byte's start, so each store repeats those of the byte that is unfinished.
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
    let (mut at, mut unfinished) = (used, u64::from(bytes[used / 8]));
    let mut pack_all = inlined!(|full_steps: usize| {
        let mut rest = text.with_room();
        while rest.len() > ROOM {
            let (full, last) = rest[..(full_steps + 1) * step_len + Ending::LONGEST]
                .split_at(full_steps * step_len);
            let (slots, last_slot) =
                bytes[at / 8..at / 8 + 4 * full_steps + 8].split_at_mut(4 * full_steps);
            let (shift, mut bits) = (at % 8, unfinished);
            for (cells, slot) in full.chunks_exact(step_len).zip(slots.as_chunks_mut().0) {
                bits |= marks(distances(layout, cells, pairs)) << shift;
                (*slot, bits) = ((bits as u32).to_le_bytes(), bits >> STEP);
            }
            bits |= marks(distances(layout, last, last_pairs) & inside) << shift;
            last_slot.copy_from_slice(&bits.to_le_bytes());
            wrong_endings |= layout.ending.differences(&last[ending_at..]);
            (rest, at, unfinished) = (
                &rest[row_len..],
                at + columns + 1,
                bits >> ((shift + last_cells + 1) / 8 * 8),
            );
        }
    });
    // A loop of so few turns costs as much as its work, so the commonest get copies without one.
    // `mines-mixed` with CRLF gains 8% by them.
    match full_steps {
        0 => pack_all(0),
        1 => pack_all(1),
        2 => pack_all(2),
        _ => pack_all(full_steps),
    }
    wrong_endings == 0 && faults.simd_eq(0).all_true()
}

/// Subtracts each of 32 cells from the empty one. A good cell leaves zero, or the distance to a marked one.
#[inline(always)]
fn distances<S: Simd>(layout: Layout, text: &[u8], pairs: i16x32<S>) -> u8x32<S> {
    let simd = pairs.token();
    if layout.separator.is_none() {
        return u8x32::splat(simd, layout.empty) - u8x32::from_slice(simd, &text[..STEP]);
    }
    let (low, high) =
        (pairs - i16x32::load_array(simd, bytemuck::pod_read_unaligned(&text[..2 * STEP]))).split();
    // Narrowing drops the separators. A wrong one puts its pair far off, where it saturates.
    low.saturating_narrow(high).bitcast()
}
