//! Counts a field as a [`Grid`], and compares that with the reference.

use std::panic::catch_unwind;

use super::describe::{Description, by_checker};
use super::reduce::new_deadline;
use super::report::Mismatch;
use super::trial::{Reading, Setup};
use crate::format::Format;
use crate::grid::{Edge, Grid};
use crate::judge::cases::field::{Field, reference_counts};
use crate::judge::cases::shrink::shrink_until;
use crate::judge::cases::spelling::Spelling;
use crate::kernel::{Kernel, Neighbours};

pub const EDGES: [Edge; 3] = [Edge::Empty, Edge::Marked, Edge::Wrap];

/// Larger boards are left out. One of this size is counted on several threads, and is cheap to hold.
pub const MOST_CELLS: u64 = 1 << 21;

/// A board that a kernel counts wrongly.
pub struct BoardMiss {
    board: Field,
    neighbours: Neighbours,
    edge: Edge,
    kernel: Kernel,
    expected: Vec<u8>,
    /// There are none if the kernel panicked or refused the board.
    found: Option<Vec<u8>>,
}

/// Tries the kernel of each setup once.
pub fn compare(
    board: &Field,
    neighbours: Neighbours,
    edge: Edge,
    setups: &[Setup],
) -> Result<(), BoardMiss> {
    if board.cells.len() as u64 > MOST_CELLS {
        return Ok(());
    }
    let one_of_each = setups.iter().filter(|setup| setup.threads == 1);
    compare_kernels(
        board,
        neighbours,
        edge,
        one_of_each.map(|setup| setup.kernel),
    )
}

fn compare_kernels(
    board: &Field,
    neighbours: Neighbours,
    edge: Edge,
    kernels: impl IntoIterator<Item = Kernel>,
) -> Result<(), BoardMiss> {
    // Any byte but 0 is a mark, so the marks take turns at all of those.
    let mut bytes = vec![0; board.cells.len()];
    for (at, (byte, &is_marked)) in bytes.iter_mut().zip(&board.cells).enumerate() {
        *byte = u8::from(is_marked) * (at as u8).max(1);
    }
    let expected = reference_counts(board, neighbours, edge);
    for kernel in kernels {
        let count = || {
            let grid = Grid::with_kernel(kernel, board.rows, board.columns, &bytes).ok()?;
            Some(grid.with_edge(edge).counts(neighbours))
        };
        let found = catch_unwind(count).unwrap_or(None);
        if found.as_ref() != Some(&expected) {
            return Err(BoardMiss {
                board: board.clone(),
                neighbours,
                edge,
                kernel,
                expected,
                found,
            });
        }
    }
    Ok(())
}

impl BoardMiss {
    pub fn shrunk(mut self) -> Self {
        // Each try would print the panic's message again.
        if self.found.is_none() {
            return self;
        }
        // Only with this edge is there a picture.
        let kernels = [self.kernel];
        if let Err(miss) = compare_kernels(&self.board, self.neighbours, Edge::Empty, kernels) {
            self = miss;
        }
        shrink_until(
            new_deadline(),
            vec![self.board.clone()],
            |boards| match compare_kernels(&boards[0], self.neighbours, self.edge, kernels) {
                Ok(()) => false,
                Err(smaller) => {
                    self = smaller;
                    true
                }
            },
        );
        self
    }

    pub fn into_mismatch(self) -> Mismatch {
        // This format's answers are a board's counts, and nothing else.
        let reading = Reading::usual(Format::ADJACENT_COUNT.with_neighbours(self.neighbours));
        let input = Spelling::CLEAN.input(reading.format, std::slice::from_ref(&self.board));
        let description = self.describe(reading, &input);
        Mismatch {
            kernel: self.kernel,
            threads: 1,
            read_size: reading.read_size,
            format: reading.format,
            concatenated: false,
            input,
            edge: Some(self.edge),
            summary: description.summary,
            picture: description.picture,
        }
    }

    fn describe(&self, reading: Reading, input: &[u8]) -> Description {
        let found = self.found.as_deref().unwrap_or_default();
        let mut pairs = self.expected.iter().zip(found);
        let Some(at) = pairs.position(|(expected, found)| expected != found) else {
            return Description::plain("it does not count the board".to_owned());
        };
        // In a text, what lies past the edges is always empty.
        if self.edge == Edge::Empty {
            let mut answer = Vec::new();
            for row in found.chunks(self.board.columns) {
                answer.extend(row.iter().map(|count| count.wrapping_add(b'0')));
                answer.push(b'\n');
            }
            if let Some(description) = by_checker(reading, input, &answer) {
                return description;
            }
        }
        let row = at / self.board.columns + 1;
        let column = at % self.board.columns + 1;
        Description::plain(format!(
            "row {row}, column {column}: expected {}, found {}",
            self.expected[at], found[at]
        ))
    }
}
