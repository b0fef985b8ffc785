//! Writes `Field #n:` without dividing `n` into digits each time.
//!
//! Up to a hundred titles in a row differ only in the two characters before the colon.

use std::io::Write;

/// Room for the longest title, with the empty line before it.
pub const TITLE_BYTES: usize = 32;

/// `00` to `99`, and then `#0` to `#9`.
static PAIRS: [[u8; 2]; 110] = {
    let mut pairs = [[0; 2]; 110];
    let mut at = 0;
    while at < 110 {
        pairs[at] = [b"0123456789#"[at / 10], b'0' + (at % 10) as u8];
        at += 1;
    }
    pairs
};

/// Remembers the last title that was spelled out.
#[derive(Default)]
pub struct Titles {
    text: [u8; TITLE_BYTES],
    len: usize,
    /// The first number that `text` serves, and the pair for each.
    first: u64,
    pairs: &'static [[u8; 2]],
}

/// A title that lacks its pair.
#[derive(Clone, Copy)]
pub struct Stencil {
    text: [u8; TITLE_BYTES],
    pair_at: usize,
}

impl Titles {
    /// The stencil for a field's number, and the pairs that it takes from that number on.
    #[inline(always)]
    pub fn from(&mut self, number: u64) -> (Stencil, &'static [[u8; 2]]) {
        if number.wrapping_sub(self.first) >= self.pairs.len() as u64 {
            self.spell(number);
        }
        let stencil = Stencil { text: self.text, pair_at: self.len.clamp(4, TITLE_BYTES) - 4 };
        (stencil, &self.pairs[(number - self.first) as usize..])
    }

    #[cold]
    fn spell(&mut self, number: u64) {
        (self.first, self.pairs) = match number {
            ..2 => (1, &PAIRS[101..102]),
            2..10 => (2, &PAIRS[102..]),
            10..100 => (10, &PAIRS[10..100]),
            _ => (number / 100 * 100, &PAIRS[..100]),
        };
        let mut unused = &mut self.text[..];
        let _ = writeln!(unused, "{}Field #{number}:", if number == 1 { "" } else { "\n" });
        self.len = TITLE_BYTES - unused.len();
    }
}

impl Stencil {
    /// Returns the title's length.
    #[inline(always)]
    pub fn write(self, pair: [u8; 2], output: &mut [u8]) -> usize {
        output[..TITLE_BYTES].copy_from_slice(&self.text);
        output[self.pair_at..self.pair_at + 2].copy_from_slice(&pair);
        self.pair_at + 4
    }
}
