//! A header that is being read, a character at a time.

use crate::error::QUOTED_BYTES;

/// Enough to see whether a message cuts the line short.
const KEPT_BYTES: usize = QUOTED_BYTES + 4;

#[derive(Default)]
pub struct HeaderSoFar {
    /// How many of its numbers have begun.
    pub begun: usize,
    /// Their values, which are 0 until they begin, and the columns at which they began.
    pub numbers: [u64; 2],
    pub starts: [u64; 2],
    /// The digits of the last number that has begun.
    pub digits: u64,
    /// Its first characters, for a message.
    pub text: Vec<u8>,
}

impl HeaderSoFar {
    pub fn clear(&mut self) {
        self.begun = 0;
        self.numbers = [0; 2];
        self.text.clear();
    }

    pub fn begin_number(&mut self, column: u64) {
        self.starts[self.begun] = column;
        self.begun += 1;
        self.digits = 0;
    }

    /// Adds a digit to the number that has begun, and returns its value.
    pub fn push_digit(&mut self, digit: u8) -> u64 {
        self.keep(&[digit]);
        self.digits += 1;
        let number = &mut self.numbers[self.begun - 1];
        *number = number
            .saturating_mul(10)
            .saturating_add(u64::from(digit - b'0'));
        *number
    }

    /// Keeps a character for a message, if there is room.
    pub fn keep(&mut self, character: &[u8]) {
        if !self.has_kept_enough() {
            self.text.extend_from_slice(character);
        }
    }

    pub fn has_kept_enough(&self) -> bool {
        self.text.len() >= KEPT_BYTES
    }

    pub fn has_sides_above_zero(&self) -> bool {
        !self.numbers.contains(&0)
    }

    pub fn is_zeros(&self) -> bool {
        self.numbers == [0, 0]
    }
}
