//! Random numbers that are the same on every platform and in every release.

use std::ops::RangeInclusive;

use fearless_simd::{prelude::*, u64x8};

use super::draws::{Draws, LANES};
use crate::kernel::inlined;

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
        Self { draws: Draws::new(seed), at: Draws::END }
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
    pub fn marks<S: Simd>(&mut self, simd: S, Density(parts): Density) -> u64 {
        let (mut marks, mut tied) = if parts >= Density::WHOLE { (!0, 0) } else { (0, !0) };
        let mut bits_left = parts as u32;
        while tied != 0 && bits_left != 0 {
            // Each lane takes one draw, and one bit of the density.
            let (drawn, all) = (u64x8::from_slice(simd, self.peek()), u64x8::splat(simd, !0));
            let places = u64x8::from_fn(simd, inlined!(|lane: usize| 1 << (31 - lane)));
            let bits = (places & u64::from(bits_left)).simd_eq(places).select(all, !all);
            // A cell is tied after a lane if it is in that one, the one before, the two before those, and so on.
            let mut after = !(bits ^ drawn) & tied;
            after &= all.slide::<7>(after);
            after &= all.slide::<6>(after);
            after &= all.slide::<4>(after);
            // A cell is settled in one lane only, so adding the lanes joins them.
            marks |= (u64x8::splat(simd, tied).slide::<7>(after) & bits & !drawn).reduce_sum();
            let last_lane = (LANES as u32 - 1).min(31 - bits_left.trailing_zeros());
            self.at += (after.simd_eq(0).to_bitmask() | 1 << last_lane).trailing_zeros() as usize + 1;
            (tied, bits_left) = (after[LANES - 1], bits_left << LANES);
        }
        marks
    }
}
