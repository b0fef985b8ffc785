//! A growing bit string in `u64` words, lowest bit first.

use super::WORD;
use super::buffer::Buffer;

/// A word whose lowest `count` bits are set.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    if count >= WORD { !0 } else { !(!0 << count) }
}

/// The 64 bits from bit `at` on.
pub fn word_at(words: &[u64], at: usize) -> u64 {
    funnel(words[at / WORD], words[at / WORD + 1], at % WORD)
}

/// The low word of two, shifted down together. It takes two shifts, since one may not be by a whole word.
#[inline(always)]
fn funnel(low: u64, high: u64, shift: usize) -> u64 {
    low >> shift | high << 1 << (WORD - 1 - shift)
}

/// Every bit past `len` is zero, so a run of zeros costs nothing to append.
#[derive(Default)]
pub struct Bits {
    words: Buffer<u64>,
    len: usize,
}

impl Bits {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The words, and the room after them.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        self.words.with_room()
    }

    pub fn truncate(&mut self, len: usize) {
        if let Some((last, rest)) = self
            .words
            .get_mut(len / WORD..)
            .and_then(<[u64]>::split_first_mut)
        {
            *last &= low_bits(len % WORD);
            rest.fill(0);
        }
        self.len = len;
        self.words.set_len(len.div_ceil(WORD));
    }

    /// Appends `count` zeros. Returns the words from the first of them on, for the caller to set.
    #[inline(always)]
    pub fn grow(&mut self, count: usize) -> &mut [u64] {
        let first = self.len / WORD;
        self.len += count;
        self.words.set_len(self.len.div_ceil(WORD));
        &mut self.words.with_room_mut()[first..]
    }

    /// Fills the last word with zeros, and appends `count` more words of them. Returns as [`Self::grow`].
    #[inline(always)]
    pub fn grow_words(&mut self, count: usize) -> &mut [u64] {
        self.len = self.len.next_multiple_of(WORD);
        self.grow(count * WORD)
    }

    /// Appends the lowest `count` bits of a word whose other bits are zero.
    #[inline(always)]
    pub fn push(&mut self, word: u64, count: usize) {
        let used = self.len % WORD;
        let words = self.grow(count);
        words[0] |= word << used;
        words[1] = word >> 1 >> (WORD - 1 - used);
    }

    /// Appends all of `source`, and zeros after it to make `count` bits.
    #[inline(always)]
    pub fn append(&mut self, source: &Self, count: usize) {
        for (&word, done) in source.words().iter().zip((0..count).step_by(WORD)) {
            self.push(word, WORD.min(count - done));
        }
    }

    /// Becomes the last `count` bits of `source`.
    pub fn copy_end_of(&mut self, source: &Self, count: usize) {
        let start = source.len - count;
        let from = &source.words()[start / WORD..];
        self.truncate(0);
        let words = &mut self.grow(count)[..count.div_ceil(WORD)];
        for ((word, &low), &high) in words.iter_mut().zip(from).zip(&from[1..]) {
            *word = funnel(low, high, start % WORD);
        }
    }

    /// Sets the bits of `source`, from the word `first` on.
    pub fn overlay(&mut self, first: usize, source: &Self) {
        self.words[first..]
            .iter_mut()
            .zip(&*source.words)
            .for_each(|(word, bits)| *word |= bits);
    }
}
