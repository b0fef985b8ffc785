//! Unpacks with shifts and byte shuffles, which every vector instruction set has.
//!
//! A byte of a plane covers eight cells, here 0 to 7. The diagram follows those cells' codes.
//!
//! ```text
//! transpose   0|4    1|5    2|6    3|7      a byte in each of four registers, with two codes
//! riffle      0|4 1|5 2|6 3|7               four bytes in a row
//! split       0 1 2 3    4 5 6 7            a code in each byte, ready to be looked up
//! join        0 1 2 3 4 5 6 7
//! ```

use fearless_simd::{prelude::*, u8x16};

use crate::kernel::Plane;
use crate::kernel::add::Planes;
use crate::kernel::codes::Symbols;

/// The bytes in a segment of a register. AVX2 has two segments, and is slow to move bytes between them.
const SEGMENT: usize = 16;

/// Writes each cell's symbol. A register must have one segment or two.
#[inline(always)]
pub fn unpack<S: Simd>(simd: S, planes: Planes<S>, symbols: &Symbols, text: &mut [u8]) {
    let [cells_0, cells_1, cells_2, cells_3] = transpose::<S>(planes);
    let even = riffle::<S>(cells_0, cells_2);
    let odd = riffle::<S>(cells_1, cells_3);
    let [first, second] = riffle::<S>(even[0], odd[0]);
    let [third, fourth] = riffle::<S>(even[1], odd[1]);

    let symbols = S::u8s::block_splat(u8x16::load_array_ref(simd, symbols));
    let text = &mut text[..8 * S::u8s::LEN];
    for (quarter, codes) in [first, second, third, fourth].into_iter().enumerate() {
        let codes: S::u32s = codes.bitcast();
        let low = codes & 0x0f0f_0f0f;
        let high = (codes >> 4) & 0x0f0f_0f0f;
        let (front, back) = low.interleave(high);

        let front_at = quarter * 2 * SEGMENT;
        // With two segments, `back` has the second one's cells, which make the second half of the text.
        let back_at = if S::u8s::LEN == SEGMENT {
            front_at + SEGMENT
        } else {
            front_at + text.len() / 2
        };
        for (codes, at) in [(front, front_at), (back, back_at)] {
            let bytes = symbols.swizzle_dyn_within_blocks(codes.to_bytes());
            bytes.store_slice(&mut text[at..at + S::u8s::LEN]);
        }
    }
}

/// Interleaves the bytes of two registers, segment by segment. The first result comes from the
/// front half of each segment, and the second from the back half.
#[inline(always)]
fn riffle<S: Simd>(a: S::u8s, b: S::u8s) -> [S::u8s; 2] {
    // `interleave` crosses segments, and the swap crosses them back. The compiler cancels the two.
    let (mut front, mut back) = a.interleave(b);
    let crossed = S::u8s::LEN - SEGMENT;
    front.as_mut_slice()[SEGMENT..].swap_with_slice(&mut back.as_mut_slice()[..crossed]);
    [front, back]
}

/// Transposes each 4×4 square of bits. The first register gets the codes of cells 0, 4, 8…, the
/// second those of 1, 5, 9…, and so on.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: Planes<S>) -> [S::u8s; 4] {
    // Transpose each 2×2 corner of the square.
    let [a, b] = trade::<S>(a, b, 1, 0x5555_5555_5555_5555);
    let [c, d] = trade::<S>(c, d, 1, 0x5555_5555_5555_5555);
    // Swap the two corners that lie off the diagonal.
    let [a, c] = trade::<S>(a, c, 2, 0x3333_3333_3333_3333);
    let [b, d] = trade::<S>(b, d, 2, 0x3333_3333_3333_3333);
    [a.to_bytes(), b.to_bytes(), c.to_bytes(), d.to_bytes()]
}

/// Trades the bits of `b` under the mask for those of `a` that lie `distance` higher.
#[inline(always)]
fn trade<S: Simd>(a: Plane<S>, b: Plane<S>, distance: u32, mask: u64) -> [Plane<S>; 2] {
    let differing = ((a >> distance) ^ b) & mask;
    [a ^ (differing << distance), b ^ differing]
}
