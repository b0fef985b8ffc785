//! The random words of xoshiro256++, by Blackman and Vigna, made eight at a time.
//!
//! Each word follows from the state that the last one left, so one generator cannot fill a vector
//! register. But a generator can jump ahead. So each lane of a register runs a copy of it, which
//! makes one stretch of the sequence and then jumps over the stretches of the other seven.
//!
//! ```text
//! sequence   ├─ lane 0 ─┼─ lane 1 ─┼ … ┼─ lane 7 ─┼─ lane 0, after its jump ─┼ …
//! ```
//!
//! The words are the same as from one plain generator, with which `gen` takes a fifth longer.

use fearless_simd::{prelude::*, u64x8};

use crate::kernel::{Kernel, with_simd};

const LANES: usize = 8;

/// This many words can be looked at before they are taken.
pub const PEEK: usize = 8;

/// This is long enough to make up for a jump, which costs 256 steps. With a power of two, the
/// stretches would all compete for the same few places in the cache. It must be a multiple of
/// [`LANES`], since a stretch is filled that many words at a time.
const STRETCH: usize = 1032;

/// The words that one round of all the lanes makes.
const ROUND: usize = LANES * STRETCH;

/// The four words of the generator's state, each in every lane.
type LaneStates = [[u64; LANES]; 4];
type LaneRegisters<S> = [u64x8<S>; 4];

pub struct Draws {
    state: LaneStates,
    /// The last few words of the round before, and then those of this round.
    words: Box<[u64; PEEK + ROUND]>,
    /// The place of the first word that has not been taken.
    next: usize,
}

impl Draws {
    pub fn new(seed: u64) -> Self {
        let mut state = first_state(seed).map(|word| [word; LANES]);
        // Lane 1 takes one jump, lane 2 takes two, and so on.
        for lane in 1..LANES {
            let jumped = jump(state, const { Jump::over(STRETCH) });
            for (word, jumped) in state.iter_mut().zip(jumped) {
                word[lane..].copy_from_slice(&jumped[lane..]);
            }
        }
        Self {
            state,
            words: bytemuck::zeroed_box(),
            // No word is left, so the first look makes a round of them.
            next: PEEK + ROUND,
        }
    }

    /// Shows the next [`PEEK`] words.
    #[inline(always)]
    pub fn peek(&mut self) -> &[u64] {
        if self.next > ROUND {
            self.make_round();
        }
        &self.words[self.next..][..PEEK]
    }

    /// Takes words that have been shown.
    #[inline(always)]
    pub fn take(&mut self, count: usize) {
        self.next += count;
    }

    #[inline(never)]
    fn make_round(&mut self) {
        self.words.copy_within(ROUND.., 0);
        self.next -= ROUND;
        let (stretches, _) = self.words[PEEK..].as_chunks_mut::<STRETCH>();
        let state = with_simd!(Kernel::default(), simd => fill(simd, self.state, stretches));
        self.state = jump(state, const { Jump::over(ROUND - STRETCH) });
    }
}

/// Spreads a seed over a state with SplitMix64, as the generator's authors advise.
fn first_state(mut seed: u64) -> [u64; 4] {
    let mut state = [0; 4];
    for word in &mut state {
        seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        *word = mixed ^ (mixed >> 31);
    }
    state
}

/// Takes one step of xoshiro256++ in every lane, and returns the words that it makes.
#[inline(always)]
fn step<S: Simd>(state: &mut LaneRegisters<S>) -> u64x8<S> {
    let [a, b, c, d] = *state;
    *state = [
        a ^ b ^ d,
        a ^ b ^ c,
        a ^ c ^ (b << 17),
        rotate_left(b ^ d, 45),
    ];
    rotate_left(a + d, 23) + a
}

#[inline(always)]
fn rotate_left<S: Simd>(words: u64x8<S>, bits: u32) -> u64x8<S> {
    (words << bits) | (words >> (64 - bits))
}

/// Has each lane fill its stretch. Returns the state after that.
#[inline(always)]
fn fill<S: Simd>(simd: S, state: LaneStates, stretches: &mut [[u64; STRETCH]]) -> LaneStates {
    let stretches = &mut stretches[..LANES];
    let mut state = load(simd, state);
    for at in (0..STRETCH).step_by(LANES) {
        // A step makes one word for each stretch. Eight steps make a square, whose columns are
        // eight words in a row of each.
        let mut square = [u64x8::splat(simd, 0); LANES];
        for row in &mut square {
            *row = step(&mut state);
        }
        for (stretch, column) in stretches.iter_mut().zip(transpose(square)) {
            column.store_slice(&mut stretch[at..at + LANES]);
        }
    }
    store(state)
}

/// A riffle rotates the six bits of each word's place, so three of them swap its row and column.
#[inline(always)]
fn transpose<S: Simd>(square: [u64x8<S>; LANES]) -> [u64x8<S>; LANES] {
    riffle(riffle(riffle(square)))
}

/// Interleaves the first 32 words with the last 32, as the halves of a pack of cards are.
#[inline(always)]
fn riffle<S: Simd>([a, b, c, d, e, f, g, h]: [u64x8<S>; LANES]) -> [u64x8<S>; LANES] {
    let ae = a.interleave(e);
    let bf = b.interleave(f);
    let cg = c.interleave(g);
    let dh = d.interleave(h);
    [ae.0, ae.1, bf.0, bf.1, cg.0, cg.1, dh.0, dh.1]
}

/// A way over a fixed number of steps.
///
/// A step changes the 256 bits of the state only by shifts and exclusive ors, so it is linear.
/// Any later state is therefore the exclusive or of some of the next 256, and always of the same
/// ones. A jump has a bit for each of the 256, which says whether it is among them.
#[derive(Clone, Copy)]
struct Jump {
    low: u128,
    high: u128,
}

impl Jump {
    /// These are the lower terms of the step's characteristic polynomial.
    const OVER_256: Self = Self {
        low: 0x0280_002b_cefd_1a5e_9d11_6f2b_b0f0_f001,
        high: 0x0003_c03c_3f3e_cb19_04b4_edcf_2625_9f85,
    };

    const fn over(steps: usize) -> Self {
        // A jump over no steps picks the present state alone.
        let mut jump = Self { low: 1, high: 0 };
        let mut done = 0;
        while done < steps {
            // One step more picks the state after each that was picked. If that is the one just
            // past the 256, those that make it up take its place.
            let reaches_past = jump.picks(255);
            jump.high = (jump.high << 1) | (jump.low >> 127);
            jump.low <<= 1;
            if reaches_past {
                jump.low ^= Self::OVER_256.low;
                jump.high ^= Self::OVER_256.high;
            }
            done += 1;
        }
        jump
    }

    #[inline(always)]
    const fn picks(self, state: u32) -> bool {
        let half = if state < 128 { self.low } else { self.high };
        (half >> (state % 128)) & 1 == 1
    }
}

#[inline(never)]
fn jump(state: LaneStates, jump: Jump) -> LaneStates {
    with_simd!(Kernel::default(), simd => {
        let mut state = load(simd, state);
        let mut sum = [u64x8::splat(simd, 0); 4];
        for number in 0..256 {
            if jump.picks(number) {
                for word in 0..4 {
                    sum[word] ^= state[word];
                }
            }
            step(&mut state);
        }
        store(sum)
    })
}

// These two avoid `map`, whose closure would be compiled without the instruction set.

#[inline(always)]
fn load<S: Simd>(simd: S, [a, b, c, d]: LaneStates) -> LaneRegisters<S> {
    [
        a.simd_into(simd),
        b.simd_into(simd),
        c.simd_into(simd),
        d.simd_into(simd),
    ]
}

#[inline(always)]
fn store<S: Simd>([a, b, c, d]: LaneRegisters<S>) -> LaneStates {
    [*a, *b, *c, *d]
}
