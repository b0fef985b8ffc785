//! Writes `Field #n:` without dividing `n` into digits each time.

use std::io::Write;

/// Room for the longest title.
pub const TITLE_BYTES: usize = 32;

/// Up to a hundred titles in a row differ only in their last two digits.
#[derive(Clone, Copy, Default)]
pub struct Title {
    text: [u8; TITLE_BYTES],
    len: usize,
    /// The numbers that `text` serves.
    first: u64,
    end: u64,
}

impl Title {
    /// Makes ready for this number. Returns how many titles from it on are then ready.
    #[inline(always)]
    pub fn prepare(&mut self, number: u64) -> usize {
        if !(self.first..self.end).contains(&number) {
            *self = Self::spell(number);
        }
        (self.end - number) as usize
    }

    /// Writes a title that is ready, after an empty line unless it is the first. Returns the length.
    #[inline(always)]
    pub fn write(&self, number: u64, output: &mut [u8; TITLE_BYTES]) -> usize {
        // Adding to the text's own digits leaves `#1` as it is, and makes `#107` of `#100`.
        let at = self.len.wrapping_sub(4).min(TITLE_BYTES - 4);
        let digits = u16::from_le_bytes([self.text[at], self.text[at + 1]]);
        *output = self.text;
        output[at..at + 2].copy_from_slice(&(digits + DIGITS[usize::from((number - self.first) as u8)]).to_le_bytes());
        at + 4
    }

    #[cold]
    fn spell(number: u64) -> Self {
        let (first, end) = match number {
            ..2 => (number, 2),
            2..10 => (2, 10),
            10..100 => (10, 100),
            _ => (number / 100 * 100, number / 100 * 100 + 100),
        };
        let mut text = [0; TITLE_BYTES];
        let mut unused = &mut text[..];
        let _ = writeln!(unused, "{}Field #{first}:", if first == 1 { "" } else { "\n" });
        Self { len: TITLE_BYTES - unused.len(), text, first, end }
    }
}

/// The tens and the units of each number, as two bytes.
static DIGITS: [u16; 256] = {
    let mut table = [0; 256];
    let mut number = 0;
    while number < 100 {
        table[number] = u16::from_le_bytes([number as u8 / 10, number as u8 % 10]);
        number += 1;
    }
    table
};
