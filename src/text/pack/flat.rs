//! Packs rows that have the bytes of their answers and no more. The text is taken as it lies, a group
//! at a time, with no regard to where rows end.

use fearless_simd::Simd;

use super::compare::{Comparer, leading_ones, zero_filled};
use crate::kernel::bits::low_bits;
use crate::kernel::cycle::{Cursor, Cycle};
use crate::kernel::inlined;
use crate::kernel::{GROUP, LANES, WORD};
use crate::text::layout::Layout;

/// Unmarked rows of one width, over and over.
pub type Template = Cycle<GROUP>;

/// Packs `text[..len]` as [`Packer::pack`](super::Packer::pack) does.
#[inline(always)]
pub fn pack<S: Simd>(
    simd: S,
    layout: Layout,
    template: &Template,
    text: &[u8],
    len: usize,
    words: &mut [u64],
    at: usize,
) -> bool {
    let mut comparer = Comparer::new(simd, layout);
    if at == 0 {
        store(&mut comparer, text, len, template.start(), words);
    } else {
        // Once the first word is filled up, the others can be stored as they come.
        let (head, mut marks) = (len.min(WORD - at), [0; 2 * LANES]);
        store(&mut comparer, text, head, template.start(), &mut marks);
        words[0] |= marks[0] << at;
        store(&mut comparer, &text[head..], len - head, template.start_at(head), &mut words[1..]);
    }
    comparer.all_fitted()
}

/// Stores a bit for each byte of `text[..len]`, and up to two groups of zeros after them.
#[inline(always)]
fn store<S: Simd>(
    comparer: &mut Comparer<S>,
    text: &[u8],
    len: usize,
    mut unmarked: Cursor<'_, GROUP>,
    words: &mut [u64],
) {
    let mut group = inlined!(|text: &[u8; GROUP], inside: &[[u8; WORD]; LANES], words: &mut [u64]| {
        let (text, unmarked) = (text.as_chunks().0, unmarked.read().as_chunks().0);
        for lane in 0..LANES {
            words[lane] = comparer.word(&text[lane], &unmarked[lane], &inside[lane]);
        }
    });
    let (whole, rest) = (len / GROUP, len % GROUP);
    let (groups, ragged) = text.as_chunks();
    let (slots, tail) = words[..(whole + 2) * LANES].split_at_mut(whole * LANES);
    for (text, slot) in groups[..whole].iter().zip(slots.as_chunks_mut::<LANES>().0) {
        group(text, &[[!0; WORD]; LANES], slot);
    }
    // Reading on into the next field is cheaper than a copy.
    let copy;
    let last = if let Some(text) = groups.get(whole) {
        text
    } else {
        copy = zero_filled(ragged);
        &copy
    };
    group(last, leading_ones(rest), tail);
    tail[rest / WORD] &= low_bits(rest % WORD);
    tail[rest / WORD + 1..][..LANES].fill(0);
}
