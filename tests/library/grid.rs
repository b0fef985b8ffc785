//! Boards that are not text.

use nearcount::internals::grid_with_kernel;
use nearcount::{Grid, Neighbours};

use super::*;

#[test]
fn every_way_to_make_a_grid_gives_the_same_one() {
    let grid = Grid::from_fn(2, 3, |row, column| column == 2 * row).unwrap();
    assert_eq!(Grid::from_bytes(2, 3, &[200, 0, 0, 0, 0, 1]).unwrap(), grid);
    assert_eq!(Grid::from_bools(2, 3, &[true, false, false, false, false, true]).unwrap(), grid);
    for text in ["*..\n..*", "\u{feff}* . .\r\n\r\n. . *\r\n", "*..\r..*\r"] {
        assert_eq!(Grid::from_text(text, '*', '.').unwrap(), grid);
    }
    assert_ne!(Grid::from_bytes(3, 2, &[1, 0, 0, 0, 0, 1]).unwrap(), grid);
    assert_eq!((grid.rows(), grid.columns(), grid.is_marked(1, 2), grid.is_marked(0, 5)), (2, 3, true, false));
}

#[test]
fn a_marked_cell_counts_itself_only_among_nine() {
    let full = Grid::from_fn(3, 3, |_, _| true).unwrap();
    assert_eq!(full.counts(Neighbours::Four), [2, 3, 2, 3, 4, 3, 2, 3, 2]);
    assert_eq!(full.counts(Neighbours::Eight), [3, 5, 3, 5, 8, 5, 3, 5, 3]);
    assert_eq!(full.counts(Neighbours::Nine), [4, 6, 4, 6, 9, 6, 4, 6, 4]);
}

#[test]
fn one_count_is_the_same_as_all_of_them() {
    let grid = Grid::from_bools(23, 71, &random_field(23, 71, &mut Random::new(1)).cells).unwrap();
    let each: Vec<_> = (0..23 * 71).filter_map(|at| grid.count(at / 71, at % 71, Neighbours::Eight)).collect();
    assert_eq!(each, grid.counts(Neighbours::Eight));
    assert_eq!([(23, 0), (0, 71)].map(|(row, column)| grid.count(row, column, Neighbours::Eight)), [None; 2]);
}

#[test]
fn grids_may_have_no_rows_or_no_columns() {
    for (rows, columns) in [(0, 0), (0, 5), (5, 0), (usize::MAX, 0)] {
        let grid = Grid::from_fn(rows, columns, |_, _| true).unwrap();
        assert_eq!(grid, Grid::from_bytes(rows, columns, &[]).unwrap());
        assert_eq!((grid.counts(Neighbours::Nine), grid.count(0, 0, Neighbours::Nine)), (vec![], None));
    }
    assert_eq!(["", "\n"].map(|text| Grid::from_text(text, '*', ' ').unwrap().rows()), [0, 1]);
}

#[test]
fn wrong_sizes_and_text_are_errors() {
    assert!(Grid::from_bytes(2, 2, &[0; 3]).is_err());
    assert!(Grid::from_fn(usize::MAX, 2, |_, _| true).is_err());
    assert!(Grid::from_fn(1 << 60, 8, |_, _| true).is_err());
    assert!(Grid::from_fn(0, usize::MAX, |_, _| true).is_err());
    assert!(Grid::from_bytes(1, 1, &[0]).unwrap().write_counts(Neighbours::Four, &mut [0; 2]).is_err());
    let error = |text| Grid::from_text(text, '*', '.').unwrap_err().to_string();
    assert_eq!(error("*.\n\n*\n"), "3:2: row 2: expected 2 cells, found 1");
    assert_eq!(error("*.\r\r\n*"), "3:2: row 2: expected 2 cells, found 1");
    assert_eq!(error("*x"), "1:2: row 1: expected a cell ('*' or '.'), found 'x'");
}

#[test]
fn a_large_grid_can_be_counted_inside_a_pool_of_one() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let counts = pool.install(|| Grid::from_bytes(1500, 1000, &vec![1; 1_500_000]).unwrap().counts(Neighbours::Four));
    assert_eq!(counts.iter().map(|&count| u64::from(count)).sum::<u64>(), 2 * (1500 * 999 + 1499 * 1000));
}

#[test]
fn every_kernel_counts_grids_like_the_reference() {
    let small = (1..=70).chain([127, 128, 129, 255, 256, 257, 511, 512, 513]).flat_map(|n| [(1, n), (n, 1), (7, n)]);
    let random = &mut Random::new(2);
    for (rows, columns) in small.chain([(1100, 1001)]) {
        let field = random_field(rows, columns, random);
        let cells: Vec<u8> = field.cells.iter().map(|&cell| u8::from(cell) * random.pick(&[1, 128, 255])).collect();
        for neighbours in [Neighbours::Four, Neighbours::Eight, Neighbours::Nine] {
            let answer =
                reference_answer(Format::ADJACENT_COUNT.with_neighbours(neighbours), std::slice::from_ref(&field));
            let expected: Vec<u8> = answer.into_iter().filter_map(|digit| digit.checked_sub(b'0')).collect();
            for kernel in Kernel::available() {
                let counts = grid_with_kernel(kernel, rows, columns, &cells).unwrap().counts(neighbours);
                assert!(counts == expected, "{kernel}, {rows} by {columns}, {neighbours:?}");
            }
        }
    }
}
