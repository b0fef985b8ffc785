//! Packs rows that have the bytes of their answers and no more. The text is taken as it lies, with no
//! regard to where rows end.

use fearless_simd::Simd;

use super::compare::{LONGEST_MASK as STEP, Matcher, leading_ones};
use crate::format::layout::Layout;
use crate::kernel::WORD;
use crate::kernel::buffer::Text;
use crate::kernel::cycle::Cycle;

const STEP_WORDS: usize = STEP / WORD;

/// Unmarked rows, over and over.
pub fn template(layout: Layout, columns: usize) -> Cycle {
    Cycle::new(layout.unmarked_row(columns), STEP)
}

/// Packs `text` into zeroed words, from bit `used` of the first on. Returns whether it fits the template.
#[inline(always)]
pub fn pack<S: Simd>(
    simd: S,
    layout: Layout,
    template: &Cycle,
    mut text: Text<'_>,
    mut words: &mut [u64],
    used: usize,
) -> bool {
    let (mut matcher, mut template) = (Matcher::new(simd, layout), template.start());
    if used > 0 {
        // Once the first word is filled up, the others can be stored as they come.
        let len = text.len().min(WORD - used);
        let unmarked = &template.clone().read(WORD).as_chunks().0[0];
        words[0] |= matcher.marks_inside(
            &text.with_room().as_chunks().0[0],
            unmarked,
            &leading_ones::<1>(len)[0],
        ) << used;
        template.read(len);
        (text, words) = (text.after(len), &mut words[1..]);
    }
    let (whole, steps) = (text.len() / STEP, text.with_room().as_chunks::<STEP>().0);
    let (slots, last_slot) = words.as_chunks_mut::<STEP_WORDS>().0[..=whole].split_at_mut(whole);
    for (text, slot) in steps.iter().zip(slots) {
        let (text, unmarked) = (text.as_chunks().0, template.read(STEP).as_chunks().0);
        for at in 0..STEP_WORDS {
            slot[at] = matcher.marks(&text[at], &unmarked[at]);
        }
    }
    let (last, unmarked) = (
        steps[whole].as_chunks().0,
        template.read(STEP).as_chunks().0,
    );
    for (at, inside) in leading_ones::<STEP_WORDS>(text.len() % STEP)
        .iter()
        .enumerate()
    {
        last_slot[0][at] = matcher.marks_inside(&last[at], &unmarked[at], inside);
    }
    matcher.all_fitted()
}
