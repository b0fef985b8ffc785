//! A growing bit string in `u64` words, lowest bit first.

use super::{LANES, WORD};

/// Zeros kept past the end, so that whole groups can be written or read there.
pub const SLACK_WORDS: usize = 3 * LANES;

/// A word whose lowest `count` bits are set.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    if count >= WORD { !0 } else { !(!0 << count) }
}

/// Sets the bits of `word` from bit `at` on, where all must be zero.
#[inline(always)]
pub fn put(words: &mut [u64], at: usize, word: u64) {
    let (index, used) = (at / WORD, at % WORD);
    words[index] |= word << used;
    // Two shifts, since one may not be by a whole word.
    words[index + 1] = word >> 1 >> (WORD - 1 - used);
}

/// Every bit past `len` is zero, so a run of zeros costs nothing to append.
#[derive(Default)]
pub struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            self.words[len / WORD] &= low_bits(len % WORD);
            self.words[len / WORD + 1..=self.len / WORD].fill(0);
            self.len = len;
        }
    }

    /// All the words, with at least `count` past the end. The caller must then grow over any that it sets.
    #[inline(always)]
    pub fn words_with_room(&mut self, count: usize) -> &mut [u64] {
        let needed = self.len / WORD + count + SLACK_WORDS;
        if self.words.len() < needed {
            self.words.resize(needed, 0);
        }
        &mut self.words
    }

    /// Appends `count` zeros. Returns the words from the first of them on, for the caller to set.
    #[inline(always)]
    pub fn grow(&mut self, count: usize) -> &mut [u64] {
        let first = self.len / WORD;
        self.len += count;
        &mut self.words_with_room(0)[first..]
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
        put(self.grow(count), used, word);
    }

    /// Moves all of `source` here, and zeros after it to make `count` bits.
    #[inline(always)]
    pub fn take_from(&mut self, source: &mut Self, count: usize) {
        let (mut left, mut at) = (count, 0);
        while left > 0 {
            self.push(std::mem::take(&mut source.words[at]), left.min(WORD));
            (left, at) = (left.saturating_sub(WORD), at + 1);
        }
        source.len = 0;
    }

    /// Appends the `count` bits of `source` that begin at `start`.
    pub fn extend(&mut self, source: &Self, start: usize, count: usize) {
        for (pair, done) in source.words[start / WORD..].windows(2).zip((0..count).step_by(WORD)) {
            let word = (u128::from(pair[1]) << WORD | u128::from(pair[0])) >> (start % WORD);
            self.push(word as u64 & low_bits(count - done), WORD.min(count - done));
        }
    }
}
