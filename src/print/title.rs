//! Writes `Field #n:` without dividing `n` into digits each time.
//!
//! Up to a hundred titles in a row share a stencil, and differ only in the pair of digits before the colon.

/// Room for the longest title, with the empty line before it.
pub const LONGEST: usize = 32;

/// `00` to `99`, in a table that any byte can index.
static PAIRS: [[u8; 2]; 256] = {
    let (mut pairs, mut number) = ([[0; 2]; 256], 0);
    while number < 100 {
        pairs[number as usize] = [b'0' + number / 10, b'0' + number % 10];
        number += 1;
    }
    pairs
};

/// Writes titles in a row.
#[derive(Clone, Copy)]
pub struct Titles {
    stencil: [u8; LONGEST],
    len: u8,
    /// The next title's pair, and where it goes. At 100 the stencil is used up.
    pair: u8,
    pair_at: u8,
    /// The first number that needs another stencil.
    after: u64,
}

impl Titles {
    #[cold]
    #[inline(never)]
    pub fn from(number: u64) -> Self {
        let opening: &[u8] = if number == 1 {
            b"Field #"
        } else {
            b"\nField #"
        };
        let colon = opening.len() + number.max(1).ilog10() as usize + 1;
        let (mut stencil, mut rest) = ([0; LONGEST], number);
        stencil[..opening.len()].copy_from_slice(opening);
        for digit in stencil[opening.len()..colon].iter_mut().rev() {
            (*digit, rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        stencil[colon..colon + 2].copy_from_slice(b":\n");
        let len = colon as u8 + 2;
        match number {
            // A single digit has no pair. Its stencil serves once, and the pair falls past its end.
            ..10 => Self {
                stencil,
                len,
                pair: 99,
                pair_at: len,
                after: number + 1,
            },
            _ => Self {
                stencil,
                len,
                pair: (number % 100) as u8,
                pair_at: len - 4,
                after: number / 100 * 100 + 100,
            },
        }
    }

    /// Writes the next title, and returns its length.
    #[inline(always)]
    pub fn write(&mut self, output: &mut [u8]) -> usize {
        let (pair_at, len) = (usize::from(self.pair_at), usize::from(self.len));
        output[..LONGEST].copy_from_slice(&self.stencil);
        output[pair_at..pair_at + 2].copy_from_slice(&PAIRS[usize::from(self.pair)]);
        self.pair += 1;
        if self.pair == 100 {
            *self = Self::from(self.after);
        }
        len
    }
}
