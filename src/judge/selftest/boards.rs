//! Counts a field as a [`Grid`], and compares that with the reference.

use std::panic::catch_unwind;
use std::slice;

use super::trial::{Conclusion, Miss, Reading, Response, Setup, Trial};
use crate::format::Format;
use crate::grid::{Edge, Grid};
use crate::judge::cases::field::{Field, reference_counts};
use crate::judge::cases::spelling::Spelling;
use crate::kernel::Neighbours;

pub const EDGES: [Edge; 3] = [Edge::Empty, Edge::Marked, Edge::Wrap];

/// Larger boards are left out. One of this size is counted on several threads, and is cheap to hold.
pub const MOST_CELLS: u64 = 1 << 21;

/// Tries the kernel of each setup once. A miss is told in text, as any other is.
pub fn compare(
    board: &Field,
    neighbours: Neighbours,
    edge: Edge,
    setups: &[Setup],
) -> Result<(), Box<Miss>> {
    if board.cells.len() as u64 > MOST_CELLS {
        return Ok(());
    }
    // Any byte but 0 is a mark, so the marks take turns at all of those.
    let mut bytes = vec![0; board.cells.len()];
    for (at, (byte, &is_marked)) in bytes.iter_mut().zip(&board.cells).enumerate() {
        *byte = u8::from(is_marked) * (at as u8).max(1);
    }
    let expected = reference_counts(board, neighbours, edge);
    for &setup in setups.iter().filter(|setup| setup.threads == 1) {
        let count = || {
            let grid = Grid::with_kernel(setup.kernel, board.rows, board.columns, &bytes);
            grid.map(|grid| grid.with_edge(edge).counts(neighbours))
        };
        let found = match catch_unwind(count) {
            Ok(Ok(counts)) if counts == expected => continue,
            Ok(Ok(counts)) => in_digits(&counts, board.columns),
            Ok(Err(error)) => unanswered(Conclusion::refused(&error)),
            Err(_) => unanswered(Conclusion::Panicked),
        };
        // This format's answers are a board's counts, and nothing else.
        let reading = Reading::usual(Format::ADJACENT_COUNT.with_neighbours(neighbours));
        return Err(Box::new(Miss {
            trial: Trial::new(slice::from_ref(board), Spelling::CLEAN, reading),
            setup,
            edge: Some(edge),
            expected: in_digits(&expected, board.columns),
            found,
        }));
    }
    Ok(())
}

fn in_digits(counts: &[u8], columns: usize) -> Response {
    let mut answer = Vec::new();
    for row in counts.chunks(columns) {
        answer.extend(row.iter().map(|count| count.wrapping_add(b'0')));
        answer.push(b'\n');
    }
    Response::solved(answer)
}

fn unanswered(conclusion: Conclusion) -> Response {
    Response {
        answer: Vec::new(),
        conclusion,
    }
}
