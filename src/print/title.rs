//! Writes `Field #n:` without dividing `n` into digits each time.
//!
//! Up to a thousand titles in a row differ only in their last digits. So each is a copy of the first,
//! the **stencil**, with a **tail** from a table written over it.
//!
//! ```text
//! stencil   ␊ F i e l d   # 1 2 0 0 0 : ␊
//! tail                          0 4 2 :
//! ```

use crate::kernel::buffer::Buffer;

/// Enough bytes for the longest title, with the empty line before it.
pub const LONGEST: usize = 32;

/// A number's last digits, and as much of `:\n` as fits after them.
type Tail = [u8; 4];

static ONE_DIGIT: [Tail; 10] = tails();
static TWO_DIGITS: [Tail; 100] = tails();
static THREE_DIGITS: [Tail; 1000] = tails();

/// Writes titles in a row.
#[derive(Clone, Copy)]
pub struct Titles {
    stencil: [u8; LONGEST],
    /// The title's length, and where its tail begins. Both are `u8`, so that the compiler can see that
    /// they stay inside a buffer's room.
    len: u8,
    tail_at: u8,
    /// The tails of the titles that are still to come from this stencil.
    tails: &'static [Tail],
    /// The first number that needs another stencil.
    next_stencil: u64,
}

impl Titles {
    #[cold]
    #[inline(never)]
    pub fn starting_at(number: u64) -> Self {
        let opening: &[u8] = if number == 1 {
            b"Field #"
        } else {
            b"\nField #"
        };
        let digits = number.max(1).ilog10() as usize + 1;
        let colon_at = opening.len() + digits;
        let mut stencil = [0; LONGEST];
        stencil[..opening.len()].copy_from_slice(opening);
        write_digits(number, &mut stencil[opening.len()..colon_at]);
        stencil[colon_at..colon_at + 2].copy_from_slice(b":\n");

        let last_digits = (number % 1000) as usize;
        let tails = match number {
            // The first title has no empty line before it, so its stencil serves no other.
            1 => &ONE_DIGIT[1..2],
            ..10 => &ONE_DIGIT[last_digits..],
            10..100 => &TWO_DIGITS[last_digits..],
            100.. => &THREE_DIGITS[last_digits..],
        };
        Self {
            stencil,
            len: (colon_at + 2) as u8,
            tail_at: (colon_at - digits.min(3)) as u8,
            tails,
            next_stencil: number + tails.len() as u64,
        }
    }

    /// Appends the next title.
    #[inline(always)]
    pub fn append(&mut self, output: &mut Buffer<u8>) {
        let len = self.write(output.spare(LONGEST));
        output.advance(len);
    }

    /// Writes the next title, and returns its length. Up to [`LONGEST`] bytes are written over.
    #[inline(always)]
    pub fn write(&mut self, output: &mut [u8]) -> usize {
        if self.tails.is_empty() {
            *self = Self::starting_at(self.next_stencil);
        }
        let tail = self.tails[0];
        self.tails = &self.tails[1..];

        let tail_at = usize::from(self.tail_at);
        output[..LONGEST].copy_from_slice(&self.stencil);
        output[tail_at..tail_at + tail.len()].copy_from_slice(&tail);
        usize::from(self.len)
    }
}

/// The tail of each number below `N`, which is a power of ten.
const fn tails<const N: usize>() -> [Tail; N] {
    let digits = N.ilog10() as usize;
    let blank = match digits {
        1 => *b"0:\n ",
        2 => *b"00:\n",
        _ => *b"000:",
    };
    let mut tails = [blank; N];
    let mut number = 0;
    while number < N {
        write_digits(number as u64, tails[number].split_at_mut(digits).0);
        number += 1;
    }
    tails
}

/// Fills `digits` with a number's last digits.
const fn write_digits(mut number: u64, digits: &mut [u8]) {
    let mut at = digits.len();
    while at > 0 {
        at -= 1;
        digits[at] = b'0' + (number % 10) as u8;
        number /= 10;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_count_on_past_each_power_of_ten() {
        for power in 1..=19 {
            let first = 10_u64.pow(power) - 8;
            let mut titles = Titles::starting_at(first);
            for number in first..first + 1100 {
                let mut text = [0; LONGEST];
                let len = titles.write(&mut text);
                assert_eq!(&text[..len], format!("\nField #{number}:\n").as_bytes());
            }
        }
    }
}
