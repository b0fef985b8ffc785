//! Ways to write and to deliver an input, shared by the tests and the fuzz targets.

use std::io::{self, Read};

use nearcount::{Format, Header, Input, Marked, Neighbours, Solver, Summary};

/// The output, and how the run ended.
pub type Outcome = (Vec<u8>, Result<Summary, String>);

pub fn outcome(solver: &Solver, input: impl Read + Send) -> Outcome {
    outcome_from(solver, Input::reader(input))
}

pub fn outcome_from<'a>(solver: &Solver, input: impl Into<Input<'a>>) -> Outcome {
    let mut output = Vec::new();
    let ending = solver
        .solve_from(input, &mut output)
        .map_err(|error| error.to_string());
    (output, ending)
}

/// Gives a text in reads of these sizes, over and over. A size of 0 is an interrupted read.
pub fn in_pieces<'a>(text: &'a [u8], sizes: &'a [usize]) -> impl Read + Send + 'a {
    struct Pieces<'a, I>(&'a [u8], I);

    impl<I: Iterator<Item = usize>> Read for Pieces<'_, I> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            match self.1.next().unwrap_or(1).min(buffer.len()) {
                0 => Err(io::ErrorKind::Interrupted.into()),
                len => self.0.read(&mut buffer[..len]),
            }
        }
    }
    Pieces(text, sizes.iter().copied().chain([1]).cycle())
}

/// The judges' formats and some of their family, each with its marked and its empty cell.
pub fn formats() -> Vec<(Format, [char; 2])> {
    let counting = Format::MINESWEEPER.with_marked(Marked::Count).unwrap();
    vec![
        (Format::MINESWEEPER, ['*', '.']),
        (Format::CHEESE_BREAD, ['1', '0']),
        (Format::ADJACENT_COUNT, ['#', '.']),
        (counting.with_cells('7', '1').unwrap(), ['7', '1']),
        (
            Format::CHEESE_BREAD
                .with_cells('x', 'O')
                .unwrap()
                .with_neighbours(Neighbours::Nine),
            ['x', 'O'],
        ),
        (
            counting.with_neighbours(Neighbours::Four).without_titles(),
            ['*', '.'],
        ),
        (
            Format::MINESWEEPER
                .with_header(Header::ColumnsRows)
                .with_zero('.')
                .unwrap()
                .with_spaced_answers(),
            ['*', '.'],
        ),
    ]
}

/// Formats in which an input is one field.
pub fn one_field_formats() -> Vec<Format> {
    let bare = |format: Format| format.with_header(Header::None);
    vec![
        bare(Format::MINESWEEPER),
        bare(Format::CHEESE_BREAD).with_spaced_answers(),
        bare(Format::MINESWEEPER)
            .with_cells('*', ' ')
            .unwrap()
            .with_zero(' ')
            .unwrap(),
        bare(Format::ADJACENT_COUNT)
            .with_cells('"', ',')
            .unwrap()
            .with_zero('~')
            .unwrap(),
        Format::MINESWEEPER.with_single_field(),
    ]
}
