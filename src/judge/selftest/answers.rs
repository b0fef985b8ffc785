//! The reference's answers, looked up in a table.
//!
//! What a cell prints depends only on the nine cells around it. So the reference is asked once about
//! each of the 512 neighbourhoods, and that is several times quicker than asking about every cell.
//!
//! ```text
//! neighbourhood   a d g      its place in the table   a b c d e f g h i   in binary
//!                 b e h
//!                 c f i
//! ```

use crate::format::Format;
use crate::judge::cases::field::Field;
use crate::judge::cases::spelling::Spelling;
use crate::reference;

const NEIGHBOURHOODS: usize = 1 << 9;

pub struct Answers {
    format: Format,
    /// What the cell in the middle of each neighbourhood prints.
    symbols: [u8; NEIGHBOURHOODS],
}

impl Answers {
    pub fn new(format: Format) -> Self {
        let mut line = Vec::new();
        let symbols = std::array::from_fn(|neighbourhood| {
            let is_marked = |down: isize, right: isize| {
                let bit = 3 * (1 - right) + (1 - down);
                (neighbourhood >> bit) & 1 == 1
            };
            line.clear();
            reference::answer(format, 1, 1, is_marked, &mut line);
            line[0]
        });
        Self { format, symbols }
    }

    /// The answer to an input that holds these fields.
    pub fn to(&self, fields: &[Field]) -> Vec<u8> {
        let mut text = Vec::new();
        let mut stacks = Vec::new();
        for (field, number) in fields.iter().zip(1..) {
            reference::title(self.format, number, &mut text);
            // Each column has a stack of three cells, and so has the empty one on either side.
            stacks.clear();
            stacks.resize(field.columns + 2, 0);
            let mut rows = field.cells.chunks(field.columns);
            move_down(&mut stacks, rows.next());
            for _ in 0..field.rows {
                move_down(&mut stacks, rows.next());
                self.append_line(&stacks, &mut text);
            }
        }
        text
    }

    /// The answer to an input that holds them in this spelling, which may join several files.
    pub fn to_spelled(&self, fields: &[Field], spelling: Spelling) -> Vec<u8> {
        let files = spelling.suited_to(self.format, fields).files(fields);
        files.into_iter().flat_map(|file| self.to(file)).collect()
    }

    fn append_line(&self, stacks: &[u16], text: &mut Vec<u8>) {
        let symbols = stacks.windows(3).map(|three| {
            let neighbourhood = (three[0] << 6) | (three[1] << 3) | three[2];
            self.symbols[usize::from(neighbourhood)]
        });
        if self.format.is_spaced {
            text.extend(symbols.flat_map(|symbol| [symbol, b' ']));
            text.pop();
        } else {
            text.extend(symbols);
        }
        text.push(b'\n');
    }
}

/// Drops the top cell of each stack, and adds the next row's below. Past the last row that is empty.
fn move_down(stacks: &mut [u16], next_row: Option<&[bool]>) {
    for stack in stacks.iter_mut() {
        *stack = (*stack << 1) & 0b110;
    }
    for (stack, &is_marked) in stacks[1..].iter_mut().zip(next_row.unwrap_or_default()) {
        *stack |= u16::from(is_marked);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::cases::case::Case;
    use crate::judge::cases::field::reference_answer;
    use crate::judge::cases::random::Random;

    #[test]
    fn the_table_answers_as_the_reference_does() {
        let mut random = Random::new(1);
        let sides = [[1, 1], [1, 9], [9, 1], [2, 2], [100, 100]];
        let fields =
            sides.map(|[rows, columns]| Case::random(rows, columns, 0.5).draw(&mut random));
        for &judges in Format::ALL {
            for format in [judges, judges.with_spaced_answers()] {
                let expected = reference_answer(format, &fields);
                assert_eq!(Answers::new(format).to(&fields), expected);
            }
        }
    }
}
