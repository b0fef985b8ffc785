//! Random numbers that are the same on every platform and in every release.
//!
//! A seed fixes the bytes that `gen` writes, so neither the numbers nor the order in which they are
//! drawn may ever change.

use std::ops::RangeInclusive;

use super::draws::{Draws, PEEK};

/// The chance that a cell is marked, in parts of 2³².
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Density(u64);

impl Density {
    const WHOLE: u64 = 1 << 32;

    /// Takes a chance from 0 to 1.
    pub fn new(chance: f64) -> Self {
        Self((chance * Self::WHOLE as f64) as u64)
    }
}

pub struct Random {
    draws: Draws,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self {
            draws: Draws::new(seed),
        }
    }

    /// Draws 64 random bits.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        let word = self.draws.peek()[0];
        self.draws.take(1);
        word
    }

    #[inline(always)]
    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        let choices = u128::from(range.end() - range.start()) + 1;
        // The word is taken as a fraction of 2⁶⁴, and scaled to the range.
        let choice = (u128::from(self.word()) * choices) >> 64;
        range.start() + choice as u64
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        let index = self.within(0..=choices.len() as u64 - 1);
        choices[index as usize].clone()
    }

    pub fn density(&mut self) -> Density {
        Density(self.within(0..=Density::WHOLE))
    }

    /// Draws 64 cells at once.
    ///
    /// A cell is marked if a random number of its own is below the density. The 64 comparisons are
    /// bit-sliced: each word that is drawn holds the next bit of every cell's number, from the top
    /// down. A cell is settled by the first bit at which its number differs from the density. Each
    /// word settles half of the cells that are left, so about eight settle them all.
    #[inline(always)]
    pub fn marks(&mut self, Density(parts): Density) -> u64 {
        if parts >= Density::WHOLE {
            return u64::MAX;
        }
        let mut marks = 0;
        let mut unsettled = u64::MAX;
        let mut bits_left = parts as u32;
        // Once only zeros are left of the density, no unsettled number can be below it.
        while unsettled != 0 && bits_left != 0 {
            // Which word settles the last cell cannot be predicted, so a branch on it would often
            // be wrong. Several words are tried instead, and only those that mattered are taken.
            let mut needed = 0;
            for (place, &word) in self.draws.peek().iter().enumerate() {
                needed += u32::from(unsettled != 0);
                let has_one = (bits_left << place) >> 31 == 1;
                let density_bit = if has_one { u64::MAX } else { 0 };
                // An unsettled cell takes on the density's bit, and keeps it if this word settles
                // it: where the density has the 1, the cell's number has the 0, and is the smaller.
                marks = (marks & !unsettled) | (density_bit & unsettled);
                unsettled &= !(word ^ density_bit);
            }
            let bits_up_to_last_one = u32::BITS - bits_left.trailing_zeros();
            self.draws.take(needed.min(bits_up_to_last_one) as usize);
            bits_left <<= PEEK;
        }
        marks & !unsettled
    }
}
