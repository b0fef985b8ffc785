//! A board that is refilled and changed must count as the reference does, with every edge and kernel.
#![no_main]

use arbitrary::{Result, Unstructured};
use nearcount::internals::{grid_with_kernel, reference_counts};
use nearcount::{Edge, Grid, Neighbours};
use nearcount_fuzz::{fast_kernel, field};

const NEIGHBOURS: [Neighbours; 3] = [Neighbours::Four, Neighbours::Eight, Neighbours::Nine];
const EDGES: [Edge; 3] = [Edge::Empty, Edge::Marked, Edge::Wrap];

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(&mut Unstructured::new(data)).unwrap());

fn check(choices: &mut Unstructured<'_>) -> Result<()> {
    let kernel = fast_kernel(choices)?;
    let neighbours = *choices.choose(&NEIGHBOURS)?;
    let first_edge = *choices.choose(&EDGES)?;
    let edge = *choices.choose(&EDGES)?;
    let mut field = field(choices)?;
    let (rows, columns) = (field.rows, field.columns);

    // The board starts full and with another edge, so that anything left over shows.
    let full = grid_with_kernel(kernel, rows, columns, &vec![1; rows * columns]);
    let mut grid = full.unwrap().with_edge(first_edge);
    let mark = choices.int_in_range(1..=u8::MAX)?;
    let to_byte = |&is_marked: &bool| if is_marked { mark } else { 0 };
    let bytes: Vec<u8> = field.cells.iter().map(to_byte).collect();
    grid.refill(&bytes).unwrap();
    grid = grid.with_edge(edge);
    for _ in 0..choices.int_in_range(0..=3)? {
        let row = choices.choose_index(rows)?;
        let column = choices.choose_index(columns)?;
        field.cells[row * columns + column] ^= true;
        grid.set(row, column, field.get(row, column));
    }

    let expected = reference_counts(&field, neighbours, edge);
    assert!(
        grid.counts(neighbours) == expected,
        "{kernel}, {neighbours:?}, {edge:?} on {field:?}"
    );
    let row = choices.choose_index(rows)?;
    let column = choices.choose_index(columns)?;
    let count = grid.count(row, column, neighbours);
    assert_eq!(count, Some(expected[row * columns + column]));

    check_text(&grid, choices)
}

/// A drawing reads as its board. However it is damaged, which characters are its cells changes nothing.
fn check_text(grid: &Grid, choices: &mut Unstructured<'_>) -> Result<()> {
    let mut text = format!("{grid}\n");
    let read_back = Grid::from_text(&text, '*', '.').unwrap();
    assert_eq!(read_back.to_string(), grid.to_string());

    let at = choices.choose_index(text.len())?;
    let raw_bytes = choices.bytes(choices.len())?;
    let to_ascii = |byte: &u8| char::from(byte & 0x7f);
    let damage: String = raw_bytes.iter().map(to_ascii).collect();
    text.insert_str(at, &damage);

    let with_dots = Grid::from_text(&text, '*', '.').ok();
    let with_others = Grid::from_text(&text.replace('.', "\u{a0}"), '*', '\u{a0}');
    assert_eq!(with_dots, with_others.ok(), "{text:?}");

    // Where a space is a cell, no other blank is skipped. Without blanks, it is like any other cell.
    if !text.contains([' ', '\t', ',', ';', '"', '\x0c', '\x1a']) {
        let with_spaces = Grid::from_text(&text.replace('.', " "), '*', ' ');
        assert_eq!(with_dots, with_spaces.ok(), "{text:?}");
    }
    Ok(())
}
