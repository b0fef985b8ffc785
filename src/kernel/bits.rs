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

/// The low word of two, after they are shifted down together.
#[inline(always)]
fn funnel(low: u64, high: u64, shift: usize) -> u64 {
    // `high` moves up by `WORD - shift`, in two steps, since no one shift may be by a whole word.
    (low >> shift) | (high << 1 << (WORD - 1 - shift))
}

/// Flips the bits that `word` has set, from bit `at` on. None of them may fall past the last word.
#[inline(always)]
pub fn flip_word_at(words: &mut [u64], at: usize, word: u64) {
    words[at / WORD] ^= word << (at % WORD);
    if let Some(next) = words.get_mut(at / WORD + 1) {
        *next ^= overflow(word, at % WORD);
    }
}

/// The bits that a word loses when it is shifted up, as the low bits of the next word.
#[inline(always)]
fn overflow(word: u64, shift: usize) -> u64 {
    // This takes two steps, as in `funnel`.
    word >> 1 >> (WORD - 1 - shift)
}

/// A bit string. Every bit past `len` is zero, so a run of zeros costs nothing to append.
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

    /// Keeps the first `len` bits, and clears the others.
    pub fn truncate(&mut self, len: usize) {
        if let Some([last, rest @ ..]) = self.words.get_mut(len / WORD..) {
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

    /// Fills the last word with zeros, and appends `count` more words of them. Returns the words
    /// from the first new one on.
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
        words[1] = overflow(word, used);
    }

    /// Appends all of `source`, and zeros after it to make `count` bits. The zeros are read from the
    /// room of `source`, so there may be only a few.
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
        for (word, pair) in words.iter_mut().zip(from.windows(2)) {
            *word = funnel(pair[0], pair[1], start % WORD);
        }
    }

    /// Lays `source` over these bits, from the word `first` on. A bit that is set in either stays set.
    pub fn overlay(&mut self, first: usize, source: &Self) {
        for (word, bits) in self.words[first..].iter_mut().zip(&*source.words) {
            *word |= bits;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pushed_bits_run_on_into_the_next_word() {
        let mut bits = Bits::default();
        bits.push(0b1, 62);
        bits.push(0b1101, 4);
        assert_eq!(bits.len(), 66);
        assert_eq!(bits.words()[..2], [(0b01 << 62) | 1, 0b11]);
        assert_eq!(word_at(bits.words(), 62), 0b1101);
    }

    #[test]
    fn bits_that_were_cut_off_come_back_as_zeros() {
        let mut bits = Bits::default();
        bits.push(0b1111, 4);
        bits.truncate(2);
        bits.grow(2);
        assert_eq!(bits.words()[0], 0b0011);
    }
}
