//! Text to bits, checking every byte on the way.
//!
//! Rub the marks out of well-formed rows, and what is left equals the template. Bytes that the
//! answer lacks, such as CR, are then squeezed out of the bits.
//!
//! ```text
//! text      * . . ␍ ␊ . * . ␍ ␊
//! template  . . . ␍ ␊ . . . ␍ ␊
//! marks     1 0 0 0 0 0 1 0 0 0
//! squeezed  1 0 0   0 0 1 0   0
//! ```
//!
//! This code only notices that rows are not as expected. The careful reader finds out why.

use fearless_simd::{prelude::*, u8x64, u64x8};

use super::bits::spill;
use super::cycle::Cursor;
use super::layout::{Layout, Template};
use super::squeeze::squeeze;
use super::{WORD, portable};

/// Bytes packed at a time: two words. A whole group would not fit AVX2's registers, and wastes
/// more at the end of a small field.
pub const PAIR: usize = 2 * WORD;

/// The 64 bytes behind one word.
type Text<S> = u64x8<S>;

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8; WORD]) -> Text<S> {
    Text::load_array(simd, bytemuck::cast(*bytes))
}

/// A mask for the first `len` bytes of a pair.
#[inline(always)]
pub fn leading_ones(len: usize) -> &'static [u8; PAIR] {
    static ONES_THEN_ZEROS: [[u8; PAIR]; 2] = [[!0; PAIR], [0; PAIR]];
    &ONES_THEN_ZEROS.as_flattened()[PAIR - len..].as_chunks().0[0]
}

/// Packs words, and remembers whether any byte broke the template.
pub struct Packer<S: Simd> {
    simd: S,
    marked: u8,
    empty: u8,
    faults: Text<S>,
}

impl<S: Simd> Packer<S> {
    #[inline(always)]
    pub fn new(simd: S, layout: Layout) -> Self {
        Self { simd, marked: layout.marked, empty: layout.empty, faults: Text::splat(simd, 0) }
    }

    #[inline(always)]
    pub fn all_fitted(&self) -> bool {
        self.faults.simd_eq(0).all_true()
    }

    /// Returns a bit for each mark. Checks only the bytes that `inside` sets.
    #[inline(always)]
    pub fn word(&mut self, text: &[u8; WORD], unmarked: &[u8; WORD], inside: &[u8; WORD]) -> u64 {
        let simd = self.simd;
        let (marks, rubbed) = if simd.level().is_fallback() {
            let (marks, rubbed) = portable::rub_out(text, self.marked, self.empty);
            (marks, Text::load_array(simd, rubbed))
        } else {
            let text = u8x64::load_array_ref(simd, text);
            let marks = text.simd_eq(self.marked);
            (marks.to_bitmask(), marks.select(u8x64::splat(simd, self.empty), text).bitcast())
        };
        self.faults |= (rubbed ^ load(simd, unmarked)) & load(simd, inside);
        marks
    }

    #[inline(always)]
    fn pair(&mut self, text: &[u8; PAIR], unmarked: &[u8; PAIR], inside: &[u8; PAIR]) -> [u64; 2] {
        let (text, unmarked, inside) = (text.as_chunks().0, unmarked.as_chunks().0, inside.as_chunks().0);
        [self.word(&text[0], &unmarked[0], &inside[0]), self.word(&text[1], &unmarked[1], &inside[1])]
    }

    /// Packs `text[..len]` and hands `take` each pair with its index. The last is never full.
    #[inline(always)]
    fn pairs(
        &mut self,
        text: &[u8],
        len: usize,
        mut unmarked: Cursor<'_, PAIR>,
        mut take: impl FnMut(usize, [u64; 2]),
    ) {
        let (whole, rest) = (len / PAIR, len % PAIR);
        let (pairs, ragged) = text.as_chunks();
        for (index, pair) in pairs[..whole].iter().enumerate() {
            take(index, self.pair(pair, unmarked.read(), &[!0; PAIR]));
        }
        // Reading on into the next field is cheaper than a copy.
        let copy;
        let last = if let Some(pair) = pairs.get(whole) {
            pair
        } else {
            copy = zero_filled(ragged);
            &copy
        };
        let [low, high] = self.pair(last, unmarked.read(), leading_ones(rest));
        let both = (u128::from(high) << WORD | u128::from(low)) & !(!0 << rest);
        take(whole, [both as u64, (both >> WORD) as u64]);
    }

    /// Stores a bit for each byte.
    #[inline(always)]
    fn store(&mut self, text: &[u8], len: usize, unmarked: Cursor<'_, PAIR>, words: &mut [u64]) {
        let slots = &mut words.as_chunks_mut().0[..=len / PAIR];
        self.pairs(text, len, unmarked, inline!(|index: usize, marks: [u64; 2]| slots[index] = marks));
    }

    /// Stores a bit for each byte that is not padding, from bit `at` on, and up to a pair of zeros
    /// after them. The word being filled is stored every time, full or not, to avoid a branch.
    #[inline(always)]
    fn store_squeezed(&mut self, text: &[u8], len: usize, template: &Template, words: &mut [u64], mut at: usize) {
        let (simd, mut padding, mut unfinished) = (self.simd, template.padding.start(), words[0]);
        let append = inline!(|_, marks: [u64; 2]| {
            for (marks, padding) in marks.into_iter().zip(bytemuck::cast::<_, [u64; 2]>(*padding.read())) {
                let (word, used, count) = (squeeze(simd, marks, !padding), at % WORD, padding.count_zeros() as usize);
                unfinished |= word << used;
                words[at / WORD] = unfinished;
                unfinished = std::hint::select_unpredictable(used + count >= WORD, spill(word, used), unfinished);
                at += count;
            }
        });
        self.pairs(text, len, template.unmarked.start(), append);
        words[at / WORD] = unfinished;
    }
}

/// Packs the first rows of `text`, with a 0 after each, into zeroed words from bit `at` of the first
/// on. Returns whether the rows fit the template.
#[inline(always)]
pub fn pack_rows<S: Simd>(
    simd: S,
    text: &[u8],
    rows: usize,
    layout: Layout,
    template: &Template,
    words: &mut [u64],
    at: usize,
) -> bool {
    let (mut packer, len) = (Packer::new(simd, layout), rows * template.unmarked.period());
    if layout.has_padding() {
        packer.store_squeezed(text, len, template, words, at);
    } else if at == 0 {
        packer.store(text, len, template.unmarked.start(), words);
    } else {
        // Once the first word is filled up, the others can be stored as they come.
        let (head, mut marks) = (len.min(WORD - at), [0; 2]);
        packer.store(text, head, template.unmarked.start(), &mut marks);
        words[0] |= marks[0] << at;
        packer.store(&text[head..], len - head, template.unmarked.start_at(head), &mut words[1..]);
    }
    packer.all_fitted()
}

/// Sets a bit for each byte that is not zero.
#[inline(always)]
pub fn pack_bytes<S: Simd>(simd: S, cells: &[u8], words: &mut [u64]) {
    let nonzero = inline!(|cells: &[u8; WORD]| {
        if simd.level().is_fallback() {
            return portable::nonzero(cells);
        }
        !u8x64::load_array_ref(simd, cells).simd_eq(0).to_bitmask()
    });
    let (whole, rest) = cells.as_chunks();
    for (word, cells) in words.iter_mut().zip(whole) {
        *word = nonzero(cells);
    }
    if !rest.is_empty() {
        words[whole.len()] = nonzero(&zero_filled(rest));
    }
}

#[cold]
fn zero_filled<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut filled = [0; N];
    filled[..bytes.len()].copy_from_slice(bytes);
    filled
}
