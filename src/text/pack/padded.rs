//! Packs wide rows that have bytes which their answers lack: blanks between cells, or a longer line end.
//!
//! Such rows are taken one by one, 32 cells at a step. The last step ends where the cells do, and
//! overlaps the one before it, so that every step is full.

use fearless_simd::{i16x32, prelude::*, u8x32};

use crate::kernel::inlined;
use crate::kernel::narrow::MOST_COLUMNS;
use crate::text::layout::{Ending, Layout};

const STEP: usize = 32;
const _: () = assert!(STEP <= MOST_COLUMNS + 1, "every row that is not narrow must fill a step");

/// Packs `text`, which is whole rows, as [`Packer::pack`](super::Packer::pack) does.
#[inline(always)]
pub fn pack<S: Simd>(simd: S, layout: Layout, text: &[u8], columns: usize, words: &mut [u64], mut at: usize) -> bool {
    let (bytes, row_len, cell) = (bytemuck::cast_slice_mut(words), layout.row_len(columns), layout.cell_len());
    let pair = |after: u8| i16::from_le_bytes([layout.empty, after]);
    let pairs = i16x32::splat(simd, pair(layout.separator.unwrap_or_default()));
    let mut last_pairs = pairs;
    last_pairs[STEP - 1] = pair(layout.ending.bytes as u8);
    let (last_at, overlap) = ((columns - STEP) * cell, columns.wrapping_neg() % STEP);
    // The ending is checked as the top of a row's last four bytes.
    let below_ending = 8 * (Ending::LONGEST - layout.ending.len);
    let (mut faults, mut endings) = (u8x32::splat(simd, 0), 0);

    let mut pack_rows = inlined!(|steps: usize| {
        // Said once here, this spares every row its bounds checks.
        assert!(
            steps * cell * STEP <= row_len && last_at <= row_len && cell * STEP <= row_len - last_at && row_len >= 4
        );
        for row in text.chunks_exact(row_len) {
            let place = &mut bytes[at / 8..at / 8 + 4 * steps + 8];
            let (shift, mut marks) = (at % 8, u64::from(place[0]));
            let (slots, last_slot) = place.split_at_mut(4 * steps);
            for (cells, slot) in row[..steps * cell * STEP].chunks_exact(cell * STEP).zip(slots.as_chunks_mut().0) {
                marks |= step(layout, cells, pairs, &mut faults) << shift;
                (*slot, marks) = ((marks as u32).to_le_bytes(), marks >> STEP);
            }
            marks |= step(layout, &row[last_at..], last_pairs, &mut faults) >> overlap << shift;
            last_slot.copy_from_slice(&marks.to_le_bytes());
            endings |= bytemuck::pod_read_unaligned::<u32>(&row[row_len - 4..]) ^ layout.ending.bytes << below_ending;
            at += columns + 1;
        }
    });
    // A loop of so few turns costs as much as its work, so the commonest get copies without one.
    match (columns - 1) / STEP {
        1 => pack_rows(1),
        2 => pack_rows(2),
        3 => pack_rows(3),
        steps => pack_rows(steps),
    }
    endings >> below_ending == 0 && faults.simd_eq(0).all_true()
}

/// Returns a bit for each mark among the first 32 cells. With separators, `pairs` has an empty cell
/// and the byte after it, for each of them.
#[inline(always)]
fn step<S: Simd>(layout: Layout, text: &[u8], pairs: i16x32<S>, faults: &mut u8x32<S>) -> u64 {
    let simd = pairs.token();
    // Taken from an empty cell, a good cell leaves zero or the distance to a marked one.
    let distances = if layout.separator.is_some() {
        let (low, high) = (pairs - i16x32::load_array(simd, bytemuck::pod_read_unaligned(&text[..2 * STEP]))).split();
        // Narrowing drops the separators. A wrong one puts its pair far off, where it saturates.
        low.saturating_narrow(high).bitcast()
    } else {
        u8x32::splat(simd, layout.empty) - u8x32::from_slice(simd, &text[..STEP])
    };
    let marks = distances.simd_eq(layout.empty.wrapping_sub(layout.marked));
    *faults |= marks.select(u8x32::splat(simd, 0), distances);
    marks.to_bitmask()
}
