//! A board that is refilled and changed must count as the reference does, with every edge and kernel.
#![no_main]

use nearcount::internals::{grid_with_kernel, reference_counts};
use nearcount::{Edge, Grid, Neighbours};
use nearcount_fuzz::Dice;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut dice = Dice(data);
    let (kernel, neighbours) = (
        dice.fast_kernel(),
        dice.pick(&[Neighbours::Four, Neighbours::Eight, Neighbours::Nine]),
    );
    let [first_edge, edge] = [(); 2].map(|()| dice.pick(&[Edge::Empty, Edge::Marked, Edge::Wrap]));
    let Some(mut field) = dice.fields().pop() else {
        return;
    };
    let (rows, columns, mark) = (field.rows, field.columns, 1 + dice.below(255) as u8);
    let mut grid = grid_with_kernel(kernel, rows, columns, &vec![1; rows * columns])
        .unwrap()
        .with_edge(first_edge);
    grid.refill(
        &field
            .cells
            .iter()
            .map(|&cell| u8::from(cell) * mark)
            .collect::<Vec<_>>(),
    )
    .unwrap();
    grid = grid.with_edge(edge);
    for _ in 0..dice.below(4) {
        let (row, column) = (dice.below(rows), dice.below(columns));
        field.cells[row * columns + column] ^= true;
        grid.set(row, column, field.get(row, column));
    }
    let (expected, at) = (
        reference_counts(&field, neighbours, edge),
        dice.below(rows * columns),
    );
    assert!(
        grid.counts(neighbours) == expected,
        "{kernel}, {neighbours:?}, {edge:?} on {field:?}"
    );
    assert_eq!(
        grid.count(at / columns, at % columns, neighbours),
        Some(expected[at])
    );

    // A no-break space reads as a space does. With one for a cell, only the slow reader can take the text.
    let mut text = format!("{grid}\n").replace('.', " ").into_bytes();
    let at = dice.below(text.len());
    text.splice(at..at, dice.0.iter().map(|byte| byte & 0x7f));
    let text = String::from_utf8(text).unwrap();
    let slowly = Grid::from_text(&text.replace(' ', "\u{a0}"), '*', '\u{a0}');
    assert_eq!(
        Grid::from_text(&text, '*', ' ').ok(),
        slowly.ok(),
        "{text:?}"
    );
});
