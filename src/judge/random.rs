//! Random numbers that are the same on every platform and in every release.

use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The chance that a cell is marked, in parts of 2³².
#[derive(Clone, Copy, Debug)]
pub struct Density(u64);

impl Density {
    const WHOLE: u64 = 1 << 32;

    /// Takes a chance from 0 to 1.
    pub fn new(chance: f64) -> Self {
        Self((chance * Self::WHOLE as f64) as u64)
    }
}

/// xoshiro256++, seeded by SplitMix64.
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        let choices = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.0.next_u64()) * choices) >> 64) as u64
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as u64 - 1) as usize].clone()
    }

    pub fn density(&mut self) -> Density {
        Density(self.within(0..=Density::WHOLE))
    }

    /// Draws 64 cells at once. Each compares a random number with the density, bit-sliced and from
    /// the top bit down, so that about eight draws settle them all.
    pub fn marks(&mut self, Density(parts): Density) -> u64 {
        let (mut marks, mut tied) = if parts >= Density::WHOLE { (!0, 0) } else { (0, !0) };
        let mut bits_left = parts as u32;
        while tied != 0 && bits_left != 0 {
            let (drawn, bit) = (self.0.next_u64(), u64::from(bits_left >> 31).wrapping_neg());
            marks |= tied & bit & !drawn;
            tied &= !(bit ^ drawn);
            bits_left <<= 1;
        }
        marks
    }
}
