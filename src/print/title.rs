//! Writes `Field #n:` without dividing `n` into digits each time.
//!
//! The first titles are all that most of an archive's files have, and come whole from a table. After those,
//! up to a thousand in a row differ only in their last digits. So each is a copy of the first, the
//! **stencil**, with a **tail** from a table written over it.
//!
//! ```text
//! stencil   ␊ F i e l d   # 1 2 0 0 0 : ␊
//! tail                          0 4 2 :
//! ```

use std::hint::select_unpredictable;

use crate::kernel::buffer::Buffer;

/// Enough bytes for the longest title, with the empty line before it.
pub const LONGEST: usize = 32;

/// The titles whose numbers have no three digits for a tail.
static FIRST_TITLES: [Title; 100] = {
    let mut titles = [Title::new(0); _];
    let mut number = 1;
    while number < titles.len() {
        titles[number] = Title::new(number as u64);
        number += 1;
    }
    titles
};

/// The last three digits of a number, and the colon after them.
static TAILS: [[u8; 4]; 1000] = {
    let mut tails = [*b"000:"; _];
    let mut number = 0;
    while number < tails.len() {
        write_digits(number as u64, tails[number].split_at_mut(3).0);
        number += 1;
    }
    tails
};

#[derive(Clone, Copy)]
struct Title {
    text: [u8; LONGEST],
    /// This is a `u8`, so that the compiler can see that it stays inside a buffer's room.
    len: u8,
}

impl Title {
    const fn new(number: u64) -> Self {
        // The first title has no empty line before it.
        let opening: &[u8] = if number == 1 {
            b"Field #"
        } else {
            b"\nField #"
        };
        let digits = if number == 0 {
            1
        } else {
            number.ilog10() as usize + 1
        };
        let mut text = [0; LONGEST];
        let (front, rest) = text.split_at_mut(opening.len());
        let (middle, back) = rest.split_at_mut(digits);
        front.copy_from_slice(opening);
        write_digits(number, middle);
        back[0] = b':';
        back[1] = b'\n';
        let len = (opening.len() + digits + ":\n".len()) as u8;
        Self { text, len }
    }

    /// Returns its length.
    #[inline(always)]
    fn write(&self, output: &mut [u8]) -> usize {
        output[..LONGEST].copy_from_slice(&self.text);
        usize::from(self.len)
    }
}

/// Writes titles in a row.
#[derive(Clone, Copy)]
pub struct Titles {
    next: u64,
    stencil: Stencil,
}

#[derive(Clone, Copy)]
struct Stencil {
    /// The first title that it serves, that one's number, and the tails from there on.
    title: Title,
    number: u64,
    tails: &'static [[u8; 4]],
    tail_at: u8,
}

impl Stencil {
    const NONE: Self = Self {
        title: Title::new(0),
        number: 0,
        tails: &[],
        tail_at: 0,
    };

    #[cold]
    #[inline(never)]
    fn new(number: u64) -> Self {
        let title = Title::new(number);
        Self {
            title,
            number,
            tails: &TAILS[(number % 1000) as usize..],
            tail_at: title.len - "000:\n".len() as u8,
        }
    }

    #[inline(always)]
    fn write(&self, tail: &[u8; 4], output: &mut [u8]) -> usize {
        let len = self.title.write(output);
        let tail_at = usize::from(self.tail_at);
        output[tail_at..tail_at + tail.len()].copy_from_slice(tail);
        len
    }
}

impl Titles {
    pub fn starting_at(number: u64) -> Self {
        Self {
            next: number,
            stencil: Stencil::NONE,
        }
    }

    /// Starts from 1 again, if a file has ended.
    #[inline(always)]
    pub fn restart_if(&mut self, has_file_ended: bool) {
        // Among small files this is a toss-up, so a branch would often be mispredicted.
        self.next = select_unpredictable(has_file_ended, 1, self.next);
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
        let number = self.next;
        self.next += 1;
        let past_stencil = number.wrapping_sub(self.stencil.number);
        if past_stencil < self.stencil.tails.len() as u64 {
            return self
                .stencil
                .write(&self.stencil.tails[past_stencil as usize], output);
        }
        if number < FIRST_TITLES.len() as u64 {
            return FIRST_TITLES[number as usize].write(output);
        }
        self.stencil = Stencil::new(number);
        self.stencil.title.write(output)
    }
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
    fn titles_start_from_1_again_after_a_file_of_any_length() {
        let mut titles = Titles::starting_at(1);
        for fields in [1, 2100, 3, 150, 1200] {
            for number in 1..=fields {
                let mut text = [0; LONGEST];
                let len = titles.write(&mut text);
                let gap = if number == 1 { "" } else { "\n" };
                assert_eq!(&text[..len], format!("{gap}Field #{number}:\n").as_bytes());
                titles.restart_if(number == fields);
            }
        }
    }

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
