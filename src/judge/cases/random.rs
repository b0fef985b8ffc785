//! Random numbers that are the same on every platform and in every release.
//!
//! A seed fixes the bytes that `gen` writes, so neither the numbers nor the order in which they are
//! drawn may ever change.

use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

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

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Draws 64 random bits.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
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
            let word = self.word();
            let has_one = bits_left >> 31 == 1;
            let density_bit = if has_one { u64::MAX } else { 0 };
            // Where the density has a 1 and the cell's number a 0, the number is the smaller.
            marks |= unsettled & density_bit & !word;
            unsettled &= !(word ^ density_bit);
            bits_left <<= 1;
        }
        marks
    }
}
