//! Writes `Field #n:` without dividing `n` into digits each time.
//!
//! Up to a hundred titles in a row differ only in the two characters before the colon.

use std::io::Write;

/// Room for the longest title, with the empty line before it.
pub const TITLE_BYTES: usize = 32;

/// `00` to `99`, and then `#0` to `#9`. Any byte can index it.
static PAIRS: [[u8; 2]; 256] = {
    let mut pairs = [[0; 2]; 256];
    let mut at = 0;
    while at < 110 {
        pairs[at] = [b"0123456789#"[at / 10], b'0' + (at % 10) as u8];
        at += 1;
    }
    pairs
};

/// Writes titles in a row.
#[derive(Clone, Copy, Default)]
pub struct Titles {
    stencil: [u8; TITLE_BYTES],
    /// Where a title's pair goes in the stencil.
    pair_at: u8,
    /// The stencil still serves `PAIRS[pair..end]`.
    pair: u8,
    end: u8,
    /// The first number that needs another stencil.
    after: u64,
}

impl Titles {
    /// Makes this the number of the next title.
    #[inline(always)]
    pub fn seek(&mut self, number: u64) {
        if number + u64::from(self.end - self.pair) != self.after {
            (self.pair, self.after) = (self.end, number);
        }
    }

    /// Returns the title's length.
    #[inline(always)]
    pub fn write(&mut self, output: &mut [u8]) -> usize {
        if self.pair == self.end {
            *self = Self::starting_at(self.after);
        }
        let pair_at = usize::from(self.pair_at);
        output[..TITLE_BYTES].copy_from_slice(&self.stencil);
        output[pair_at..pair_at + 2].copy_from_slice(&PAIRS[usize::from(self.pair)]);
        self.pair += 1;
        pair_at + 4
    }

    #[cold]
    #[inline(never)]
    fn starting_at(number: u64) -> Self {
        // One-digit numbers take `#1` to `#9`, and the first title is alone in having no empty line.
        let (pair, end) = match number {
            ..2 => (101, 102),
            2..10 => (100 + number as u8, 110),
            _ => ((number % 100) as u8, 100),
        };
        let mut stencil = [0; TITLE_BYTES];
        let mut unused = &mut stencil[..];
        let _ = writeln!(unused, "{}Field #{number}:", if number == 1 { "" } else { "\n" });
        let pair_at = (TITLE_BYTES - unused.len() - 4) as u8;
        Self { stencil, pair_at, pair, end, after: number + u64::from(end - pair) }
    }
}
