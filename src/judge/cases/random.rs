//! Random numbers that are the same on every platform and in every release.

use std::ops::RangeInclusive;

use crate::judge::cases::draws::{Draws, LANES};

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

pub struct Random {
    draws: Draws,
    /// The next number's place.
    at: usize,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self {
            draws: Draws::new(seed),
            at: Draws::END,
        }
    }

    /// The next few numbers, which stay to be drawn.
    #[inline(always)]
    fn peek(&mut self) -> &[u64] {
        if self.at > Draws::END - LANES {
            self.at = self.draws.refill(self.at);
        }
        &self.draws.numbers()[self.at..][..LANES]
    }

    #[inline(always)]
    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        let (drawn, choices) = (self.peek()[0], u128::from(range.end() - range.start()) + 1);
        self.at += 1;
        range.start() + ((u128::from(drawn) * choices) >> 64) as u64
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as u64 - 1) as usize].clone()
    }

    pub fn density(&mut self) -> Density {
        Density(self.within(0..=Density::WHOLE))
    }

    /// Draws 64 cells at once. Each compares a random number with the density, bit-sliced and from
    /// the top bit down, so that about eight draws settle them all.
    #[inline(always)]
    pub fn marks(&mut self, Density(parts): Density) -> u64 {
        if parts >= Density::WHOLE {
            return !0;
        }
        let (mut marks, mut tied, mut bits_left) = (0, !0, parts as u32);
        while tied != 0 && bits_left != 0 {
            // Which draw settles the last cell is a toss-up, so several are tried and the needed ones counted.
            let mut needed = 0;
            for (place, &drawn) in self.peek().iter().enumerate() {
                let bit = i64::from((bits_left << place).cast_signed() >> 31).cast_unsigned();
                needed += u32::from(tied != 0);
                // A cell keeps the density's bit at which its own number first differs.
                marks = marks & !tied | bit & tied;
                tied &= !(bit ^ drawn);
            }
            self.at += needed.min(u32::BITS - bits_left.trailing_zeros()) as usize;
            bits_left <<= LANES;
        }
        marks & !tied
    }
}
