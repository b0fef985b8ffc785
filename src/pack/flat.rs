//! Packs rows that have a byte for each cell and one for the line end. Each byte then makes one bit,
//! so the text is taken as it lies, with no regard to where rows end.

use fearless_simd::Simd;

use super::compare::{LONGEST_MASK, Matcher, leading_ones};
use crate::format::layout::Layout;
use crate::kernel::WORD;
use crate::kernel::buffer::Text;
use crate::kernel::cycle::Cycle;

/// The bytes that one turn of the loop takes, and the words that they make.
const STEP: usize = LONGEST_MASK;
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
    let mut matcher = Matcher::new(simd, layout);
    let mut template = template.start();

    // Once the first word is filled up, the others can be stored as they come.
    if used > 0 {
        let len = text.len().min(WORD - used);
        let bytes = &in_words(text.with_room())[0];
        let unmarked = &in_words(template.clone().read(WORD))[0];
        let [inside] = leading_ones(len);
        words[0] |= matcher.marks_inside(bytes, unmarked, inside) << used;
        template.read(len);
        text = text.after(len);
        words = &mut words[1..];
    }

    let whole_steps = text.len() / STEP;
    let steps = text.with_room().as_chunks::<STEP>().0;
    let slots = &mut words.as_chunks_mut::<STEP_WORDS>().0[..=whole_steps];
    for (step, slot) in steps.iter().zip(&mut slots[..whole_steps]) {
        let bytes = in_words(step);
        let unmarked = in_words(template.read(STEP));
        for at in 0..STEP_WORDS {
            slot[at] = matcher.marks(&bytes[at], &unmarked[at]);
        }
    }

    // The last step runs on into the room, so a mask leaves out what is not the text's.
    let bytes = in_words(&steps[whole_steps]);
    let unmarked = in_words(template.read(STEP));
    let inside = leading_ones::<STEP_WORDS>(text.len() % STEP);
    for at in 0..STEP_WORDS {
        slots[whole_steps][at] = matcher.marks_inside(&bytes[at], &unmarked[at], &inside[at]);
    }
    matcher.all_fitted()
}

/// Groups bytes by the word that they pack into.
#[inline(always)]
fn in_words(bytes: &[u8]) -> &[[u8; WORD]] {
    bytes.as_chunks().0
}
