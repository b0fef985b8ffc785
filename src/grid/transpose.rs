//! Swaps a board's rows with its columns, in tiles of 64×64 bits.

use super::cells::Cells;
use crate::kernel::WORD;
use crate::kernel::bits::flip_word_at;

/// A word for each row of a tile.
type Tile = [u64; WORD];

/// Writes up to 64 columns, from `first_column` on, as rows into `words`, which must be zeros.
pub fn columns_to_rows(cells: &Cells, first_column: usize, words: &mut [u64]) {
    let columns = WORD.min(cells.columns - first_column);
    for first_row in (0..cells.rows).step_by(WORD) {
        let mut tile: Tile = [0; WORD];
        for (word, row) in tile.iter_mut().zip(first_row..cells.rows) {
            *word = cells.read(row as isize, first_column);
        }
        transpose(&mut tile);
        for (column, &word) in tile[..columns].iter().enumerate() {
            flip_word_at(words, column * cells.rows + first_row, word);
        }
    }
}

/// To transpose a square, swap its two quarters that lie off the diagonal, and then transpose each
/// quarter. All squares of one size are done together.
fn transpose(tile: &mut Tile) {
    swap_quarters::<32>(tile, 0x0000_0000_ffff_ffff);
    swap_quarters::<16>(tile, 0x0000_ffff_0000_ffff);
    swap_quarters::<8>(tile, 0x00ff_00ff_00ff_00ff);
    swap_quarters::<4>(tile, 0x0f0f_0f0f_0f0f_0f0f);
    swap_quarters::<2>(tile, 0x3333_3333_3333_3333);
    swap_quarters::<1>(tile, 0x5555_5555_5555_5555);
}

/// Swaps the top right quarter of each square with the bottom left. `SIDE` is that of a quarter, and
/// `left` has the bits of each square's left half.
fn swap_quarters<const SIDE: usize>(tile: &mut Tile, left: u64) {
    for squares in tile.chunks_exact_mut(2 * SIDE) {
        let (top_rows, bottom_rows) = squares.split_at_mut(SIDE);
        for (top, bottom) in top_rows.iter_mut().zip(bottom_rows) {
            let differing = ((*top >> SIDE) ^ *bottom) & left;
            *top ^= differing << SIDE;
            *bottom ^= differing;
        }
    }
}
