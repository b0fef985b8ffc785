//! Boards that are not text.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use nearcount::internals::{grid_with_kernel, reference_counts};
use nearcount::{Edge, Grid, Neighbours};

use super::*;

const EDGES: [Edge; 3] = [Edge::Empty, Edge::Marked, Edge::Wrap];
const NEIGHBOURS: [Neighbours; 3] = [Neighbours::Four, Neighbours::Eight, Neighbours::Nine];

fn random_grid(rows: usize, columns: usize, seed: u64) -> Grid {
    let field = random_field(rows, columns, &mut Random::new(seed));
    Grid::from_bools(rows, columns, &field.cells).unwrap()
}

#[test]
fn every_way_to_make_a_grid_gives_the_same_one() {
    let grid = Grid::from_fn(2, 3, |row, column| column == 2 * row).unwrap();
    assert_eq!(Grid::from_bytes(2, 3, &[200, 0, 0, 0, 0, 1]).unwrap(), grid);
    let bools = [true, false, false, false, false, true];
    assert_eq!(Grid::from_bools(2, 3, &bools).unwrap(), grid);
    for text in ["*..\n..*", "\u{feff}* . .\r\n\r\n. . *\r\n", "*..\r..*\r"] {
        assert_eq!(Grid::from_text(text, '*', '.').unwrap(), grid);
    }
    assert_ne!(Grid::from_bytes(3, 2, &[1, 0, 0, 0, 0, 1]).unwrap(), grid);
    assert_eq!((grid.rows(), grid.columns()), (2, 3));
    assert!(grid.is_marked(1, 2));
    assert!(!grid.is_marked(0, 5));
}

#[test]
fn a_marked_cell_counts_itself_only_among_nine() {
    let full = Grid::from_fn(3, 3, |_, _| true).unwrap();
    assert_eq!(full.counts(Neighbours::Four), [2, 3, 2, 3, 4, 3, 2, 3, 2]);
    assert_eq!(full.counts(Neighbours::Eight), [3, 5, 3, 5, 8, 5, 3, 5, 3]);
    assert_eq!(full.counts(Neighbours::Nine), [4, 6, 4, 6, 9, 6, 4, 6, 4]);
}

#[test]
fn edges_are_empty_marked_or_wrapped() {
    let corner = Grid::from_text("*..\n...\n...\n...", '*', '.').unwrap();
    for (edge, expected) in [
        (Edge::Empty, [0, 1, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0]),
        (Edge::Marked, [5, 4, 5, 4, 1, 3, 3, 0, 3, 5, 3, 5]),
        (Edge::Wrap, [0, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1]),
    ] {
        let grid = corner.clone().with_edge(edge);
        assert_eq!(grid.counts(Neighbours::Eight), expected);
    }
    let lone_mark = Grid::from_bytes(1, 1, &[1]).unwrap().with_edge(Edge::Wrap);
    assert_eq!(lone_mark.counts(Neighbours::Nine), [9]);
}

#[test]
fn one_count_is_the_same_as_all_of_them() {
    for (rows, columns) in [(23, 71), (1, 1), (2, 1), (1, 2), (2, 2)] {
        for edge in EDGES {
            let grid = random_grid(rows, columns, 1).with_edge(edge);
            for neighbours in NEIGHBOURS {
                let counts = grid.counts(neighbours);
                assert_eq!(counts.len(), rows * columns);
                for (at, count) in counts.into_iter().enumerate() {
                    let alone = grid.count(at / columns, at % columns, neighbours);
                    assert_eq!(alone, Some(count));
                }
                assert_eq!(grid.count(rows, 0, neighbours), None);
                assert_eq!(grid.count(0, columns, neighbours), None);
            }
        }
    }
}

#[test]
fn a_changed_grid_equals_one_made_afresh() {
    let random = &mut Random::new(3);
    for (rows, columns) in [(1, 1), (1, 70), (5, 13), (3, 128)] {
        for edge in EDGES {
            let field = random_field(rows, columns, random);
            let mut cells: Vec<u8> = field.cells.into_iter().map(u8::from).collect();
            // Nothing may be left of its old cells, or of its old edge.
            let full = Grid::from_fn(rows, columns, |_, _| true).unwrap();
            let mut grid = full.with_edge(Edge::Marked).with_edge(edge);
            grid.refill(&cells).unwrap();
            for _ in 0..200 {
                let at = random.within(0..=cells.len() as u64 - 1) as usize;
                let is_marked = random.pick(&[false, true]);
                let was_marked = grid.set(at / columns, at % columns, is_marked);
                assert_eq!(was_marked, Some(cells[at] == 1));

                cells[at] = u8::from(is_marked);
                let afresh = Grid::from_bytes(rows, columns, &cells).unwrap();
                assert_eq!(grid, afresh.with_edge(edge));
            }

            let before = grid.clone();
            assert!(grid.refill(&cells[1..]).is_err());
            assert_eq!(grid.set(rows, 0, true), None);
            assert_eq!(grid.set(0, columns, true), None);
            assert_eq!(grid, before);
        }
    }
}

#[test]
fn a_transposed_grid_has_the_columns_as_its_rows_and_keeps_the_edge() {
    let random = &mut Random::new(5);
    let sides = [0, 1, 2, 63, 64, 65, 130];
    let mut shapes = vec![(1100, 1001)];
    for rows in sides {
        shapes.extend(sides.map(|columns| (rows, columns)));
    }
    for (rows, columns) in shapes {
        let grid = Grid::from_fn(rows, columns, |_, _| random.pick(&[true, false])).unwrap();
        let expected = Grid::from_fn(columns, rows, |row, column| grid.is_marked(column, row));
        let expected = expected.unwrap();
        for edge in EDGES {
            let transposed = grid.clone().with_edge(edge).transposed().unwrap();
            assert_eq!(transposed, expected.clone().with_edge(edge));
        }
    }
    let too_tall = Grid::from_bytes(usize::MAX, 0, &[]).unwrap();
    assert!(too_tall.transposed().is_err());
}

#[test]
fn counting_a_refilled_board_allocates_nothing() {
    for ((rows, columns), edge) in [(9, 9), (500, 501), (1100, 1001)].into_iter().zip(EDGES) {
        let cells = vec![1; rows * columns];
        let mut counts = vec![0; rows * columns];
        let grid = Grid::from_bytes(rows, columns, &counts).unwrap();
        let mut grid = grid.with_edge(edge);
        let count = || {
            grid.refill(&cells).unwrap();
            grid.write_counts(Neighbours::Eight, &mut counts).unwrap();
        };
        let allocations = pool_of(1).install(|| allocation_counter::measure(count));
        assert_eq!(allocations.count_total, 0);
        assert_eq!(counts[columns + 1], 8);
    }
}

#[test]
fn text_of_any_length_and_spelling_gives_the_grid_that_it_shows() {
    for (rows, columns) in [(2, 3), (90, 70), (3000, 1), (1, 3000), (600, 700)] {
        let grid = random_grid(rows, columns, 4);
        let text = grid.to_string();
        let from_windows = format!("\u{feff}\n{}\r\n\r\n", text.replace('\n', "\r\n"));
        for (text, marked, empty) in [
            (text.clone(), '*', '.'),
            (from_windows, '*', '.'),
            (text.replace('\n', "\n\n"), '*', '.'),
            (text.replace('.', " "), '*', ' '),
            (text.replace('*', "1,").replace('.', "0,"), '1', '0'),
            (text.replace('*', "█"), '█', '.'),
        ] {
            assert!(Grid::from_text(&text, marked, empty).unwrap() == grid);
        }

        let long_row = "*".repeat(columns) + ".";
        let ragged = format!("{text}\n{long_row}");
        let error = Grid::from_text(&ragged, '*', '.').unwrap_err();
        assert_eq!(error.position().unwrap().line, rows as u64 + 1);
    }
}

#[test]
fn grids_may_have_no_rows_or_no_columns() {
    for (rows, columns) in [(0, 0), (0, 5), (5, 0), (usize::MAX, 0)] {
        let grid = Grid::from_fn(rows, columns, |_, _| true).unwrap();
        assert_eq!(grid, Grid::from_bytes(rows, columns, &[]).unwrap());
        for edge in EDGES {
            let grid = grid.clone().with_edge(edge);
            assert!(grid.counts(Neighbours::Nine).is_empty());
            assert_eq!(grid.count(0, 0, Neighbours::Nine), None);
            assert_eq!(grid.to_string(), "");
        }
    }
    assert_eq!(Grid::from_text("", '*', ' ').unwrap().rows(), 0);
    assert_eq!(Grid::from_text("\n", '*', ' ').unwrap().rows(), 1);
}

#[test]
fn wrong_sizes_and_text_are_errors() {
    assert!(Grid::from_bytes(2, 2, &[0; 3]).is_err());
    assert!(Grid::from_fn(usize::MAX, 2, |_, _| true).is_err());
    assert!(Grid::from_fn(1 << 60, 8, |_, _| true).is_err());
    assert!(Grid::from_fn(0, usize::MAX, |_, _| true).is_err());
    let one_cell = Grid::from_bytes(1, 1, &[0]).unwrap();
    let two_counts = &mut [0; 2];
    assert!(one_cell.write_counts(Neighbours::Four, two_counts).is_err());

    let error = |text| Grid::from_text(text, '*', '.').unwrap_err().to_string();
    assert_eq!(error("*.\n\n*\n"), "3:2: row 2: expected 2 cells, found 1");
    assert_eq!(error("*.\r\r\n*"), "3:2: row 2: expected 2 cells, found 1");
    assert_eq!(
        error("*x"),
        "1:2: row 1: expected a cell ('*' or '.'), found 'x'"
    );
}

#[test]
fn a_grid_that_is_large_enough_for_threads_gives_the_same_on_any_number() {
    let (rows, columns) = (3001, 2801);
    let random = &mut Random::new(6);
    let some_cells = random_field(1, 10_007, random).cells;
    let cells = &some_cells.repeat(rows * columns / some_cells.len() + 1)[..rows * columns];
    let use_grid = || {
        let grid = Grid::from_bools(rows, columns, cells).unwrap();
        let grid = grid.with_edge(Edge::Wrap);
        let counts = grid.counts(Neighbours::Eight);
        let transposed = grid.transposed().unwrap();
        (grid, counts, transposed)
    };
    let alone = pool_of(1).install(use_grid);
    assert!(pool_of(3).install(use_grid) == alone);
    assert!(use_grid() == alone);

    let (grid, counts, _) = alone;
    for at in (0..counts.len()).step_by(997) {
        let count = grid.count(at / columns, at % columns, Neighbours::Eight);
        assert_eq!(count, Some(counts[at]));
    }
}

fn pool_of(threads: usize) -> rayon::ThreadPool {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    builder.build().unwrap()
}

#[test]
fn grids_hash_alike_just_where_they_are_equal() {
    let hash = |grid: &Grid| BuildHasherDefault::<DefaultHasher>::default().hash_one(grid);
    let grid = Grid::from_bytes(2, 3, &[1, 0, 0, 0, 0, 1]).unwrap();

    let full = Grid::from_fn(2, 3, |_, _| true).unwrap();
    let mut changed = full.with_edge(Edge::Wrap);
    changed.refill(&[9, 0, 0, 0, 0, 0]).unwrap();
    changed.set(1, 2, true);
    assert_eq!(hash(&changed.with_edge(Edge::Empty)), hash(&grid));

    for other in [
        grid.clone().with_edge(Edge::Wrap),
        Grid::from_bytes(3, 2, &[1, 0, 0, 0, 0, 1]).unwrap(),
        Grid::from_bytes(2, 3, &[1, 0, 0, 0, 1, 1]).unwrap(),
    ] {
        assert_ne!(hash(&other), hash(&grid));
    }
}

#[test]
fn every_kernel_counts_grids_like_the_reference() {
    let mut shapes = Vec::new();
    for side in (1..=70).chain([127, 128, 129, 255, 256, 257, 511, 512, 513]) {
        shapes.extend([(1, side), (side, 1), (2, side), (side, 2), (7, side)]);
    }
    shapes.push((1100, 1001));
    let random = &mut Random::new(2);
    for (rows, columns) in shapes {
        let field = random_field(rows, columns, random);
        let mut cells = Vec::new();
        for &is_marked in &field.cells {
            let mark = random.pick(&[1, 128, 255]);
            cells.push(if is_marked { mark } else { 0 });
        }
        assert_kernels_count(&field, &cells);
    }
}

/// The `cells` are those of the field, with any byte but 0 for a mark.
fn assert_kernels_count(field: &Field, cells: &[u8]) {
    let (rows, columns) = (field.rows, field.columns);
    for neighbours in NEIGHBOURS {
        for edge in EDGES {
            let expected = reference_counts(field, neighbours, edge);
            for kernel in Kernel::available() {
                let grid = grid_with_kernel(kernel, rows, columns, cells).unwrap();
                let counts = grid.with_edge(edge).counts(neighbours);
                assert!(
                    counts == expected,
                    "{kernel}, {rows} by {columns}, {neighbours:?}, {edge:?}"
                );
            }
        }
    }
}

#[test]
fn a_board_with_no_columns_may_wrap_at_any_height() {
    let board = Grid::from_fn(usize::MAX / 2 + 1, 0, |_, _| false).unwrap();
    assert_eq!(board.with_edge(Edge::Wrap).counts(Neighbours::Eight), []);
}
