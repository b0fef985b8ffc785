//! The numbers of xoshiro256++, in their own order but made eight at a time.
//!
//! ```text
//! sequence   ├─ lane 0 ─┼─ lane 1 ─┼ … ┼─ lane 7 ─┼─ lane 0, after its jump ─┼ …
//! ```
//!
//! Each lane makes one stretch of the sequence, and then jumps over the other seven's.

use fearless_simd::{prelude::*, u64x8};

use crate::kernel::{Kernel, inlined, with_simd};

pub const LANES: usize = 8;

/// Long enough to make up for a jump, which costs 256 steps. A power of two would crowd the cache.
const STRETCH: usize = 1032;
const BATCH: usize = LANES * STRETCH;

type State<S> = [u64x8<S>; 4];

pub struct Draws {
    states: [[u64; LANES]; 4],
    /// What was left of the last batch, and then this one.
    numbers: Box<[u64; LANES + BATCH]>,
}

impl Draws {
    /// The place past the last number. A new sequence begins here, with a refill.
    pub const END: usize = LANES + BATCH;

    pub fn new(mut seed: u64) -> Self {
        // SplitMix64, as the generator's authors advise.
        let mut states = [(); 4].map(|()| {
            seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            [mixed ^ mixed >> 31; LANES]
        });
        for lane in 1..LANES {
            let jumped = jump(states, const { polynomial(STRETCH) });
            states
                .iter_mut()
                .zip(jumped)
                .for_each(|(part, jumped)| part[lane..].copy_from_slice(&jumped[lane..]));
        }
        Self {
            states,
            numbers: bytemuck::zeroed_box(),
        }
    }

    #[inline(always)]
    pub fn numbers(&self) -> &[u64; Self::END] {
        &self.numbers
    }

    /// Moves the last few numbers to the front, and makes more. Returns the new place of the one at `at`.
    #[inline(never)]
    pub fn refill(&mut self, at: usize) -> usize {
        self.numbers.copy_within(BATCH.., 0);
        let stretches = &mut self.numbers[LANES..].as_chunks_mut::<STRETCH>().0[..LANES];
        let states = with_simd!(Kernel::default(), simd => {
            let mut state = load(simd, self.states);
            for at in (0..STRETCH).step_by(LANES) {
                let mut square = [state[0]; LANES];
                square.iter_mut().for_each(inlined!(|row: &mut u64x8<_>| *row = step(&mut state)));
                for (stretch, row) in stretches.iter_mut().zip(riffle(riffle(riffle(square)))) {
                    row.store_slice(&mut stretch[at..at + LANES]);
                }
            }
            store(state)
        });
        self.states = jump(states, const { polynomial(BATCH - STRETCH) });
        at - BATCH
    }
}

#[inline(always)]
fn step<S: Simd>([a, b, c, d]: &mut State<S>) -> u64x8<S> {
    let rotate = inlined!(|word: u64x8<S>, by: u32| word << by | word >> (64 - by));
    let number = rotate(*a + *d, 23) + *a;
    [*a, *b, *c, *d] = [
        *a ^ *b ^ *d,
        *a ^ *b ^ *c,
        *a ^ *c ^ *b << 17,
        rotate(*b ^ *d, 45),
    ];
    number
}

/// Three of these transpose the square.
#[inline(always)]
fn riffle<S: Simd>([a, b, c, d, e, f, g, h]: [u64x8<S>; LANES]) -> [u64x8<S>; LANES] {
    let [ae, bf, cg, dh] = [
        a.interleave(e),
        b.interleave(f),
        c.interleave(g),
        d.interleave(h),
    ];
    [ae.0, ae.1, bf.0, bf.1, cg.0, cg.1, dh.0, dh.1]
}

/// A step is linear in the state's bits, so any later state is a sum of some of the next 256.
#[inline(never)]
fn jump(states: [[u64; LANES]; 4], terms: [u128; 2]) -> [[u64; LANES]; 4] {
    with_simd!(Kernel::default(), simd => {
        let (mut state, mut sum) = (load(simd, states), [u64x8::splat(simd, 0); 4]);
        for term in 0..256 {
            if terms[term / 128] >> (term % 128) & 1 == 1 {
                sum = [sum[0] ^ state[0], sum[1] ^ state[1], sum[2] ^ state[2], sum[3] ^ state[3]];
            }
            step(&mut state);
        }
        store(sum)
    })
}

/// Which of them make the state so many steps on: x to that power, modulo the step's characteristic polynomial.
const fn polynomial(steps: usize) -> [u128; 2] {
    const MODULUS: [u128; 2] = [
        0x0280_002b_cefd_1a5e_9d11_6f2b_b0f0_f001,
        0x0003_c03c_3f3e_cb19_04b4_edcf_2625_9f85,
    ];
    let ([mut low, mut high], mut done) = ([1_u128, 0], 0);
    while done < steps {
        let carry = high >> 127;
        (low, high) = (
            (low << 1) ^ (carry * MODULUS[0]),
            (high << 1 | low >> 127) ^ (carry * MODULUS[1]),
        );
        done += 1;
    }
    [low, high]
}

#[inline(always)]
fn load<S: Simd>(simd: S, [a, b, c, d]: [[u64; LANES]; 4]) -> State<S> {
    [
        a.simd_into(simd),
        b.simd_into(simd),
        c.simd_into(simd),
        d.simd_into(simd),
    ]
}

#[inline(always)]
fn store<S: Simd>([a, b, c, d]: State<S>) -> [[u64; LANES]; 4] {
    [*a, *b, *c, *d]
}
