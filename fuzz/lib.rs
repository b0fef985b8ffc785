//! Turns a fuzzer's bytes into choices and fields.

#[path = "../tests/support/mod.rs"]
pub mod support;

use nearcount::internals::{Field, Random, with_block_size};
use nearcount::{Format, Kernel, Solver};

/// The bytes not yet used. When they run out, every choice is the first.
pub struct Dice<'a>(pub &'a [u8]);

impl Dice<'_> {
    pub fn below(&mut self, count: usize) -> usize {
        let bytes = self
            .0
            .split_off(..if count > 256 { 2 } else { 1 })
            .unwrap_or_default();
        bytes
            .iter()
            .fold(0, |number, &byte| number << 8 | usize::from(byte))
            % count
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Runs of fields, of which there are enough to reach the paths for long inputs.
    pub fn fields(&mut self) -> Vec<Field> {
        let mut fields = Vec::new();
        for _ in 0..self.below(5) {
            let (count, most_rows, most_columns) = self.pick(&[
                (1, 4, 4),
                (24, 9, 9),
                (2, 30, 70),
                (1, 5, 1100),
                (1, 200, 3),
                (24, 3, 2),
            ]);
            let (mut random, eighths) = (Random::new(self.below(256) as u64), self.below(9) as u64);
            for _ in 0..count {
                let (rows, columns) = (1 + self.below(most_rows), 1 + self.below(most_columns));
                fields.push(Field::from_fn(rows, columns, |_, _| {
                    random.within(0..=7) < eighths
                }));
            }
        }
        fields
    }

    /// A format of any kind, and fields that it can hold.
    pub fn format_and_fields(&mut self) -> (Format, Vec<Field>) {
        if self.below(3) < 2 {
            return (self.pick(&support::formats()).0, self.fields());
        }
        let (format, one) = (
            self.pick(&support::one_field_formats()),
            Field::from_fn(1, 1, |_, _| true),
        );
        (format, vec![self.fields().pop().unwrap_or(one)])
    }

    /// Starting threads takes longer than a run, so most runs have one.
    pub fn solver(&mut self) -> Solver {
        let threads = [2, 3]
            .get(self.below(64).wrapping_sub(62))
            .copied()
            .unwrap_or(1);
        let longest_block = self.pick(&[60, 600, 8192]);
        with_block_size(
            Solver::new().threads(threads),
            4 + self.below(longest_block),
        )
    }

    pub fn fast_kernel(&mut self) -> Kernel {
        self.pick(&Kernel::available()[1..])
    }

    pub fn read_sizes(&mut self) -> [usize; 3] {
        [self.below(2048), self.below(16), self.below(2048)]
    }
}
