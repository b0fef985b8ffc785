//! Formats, and ways to deliver an input, that the tests and the fuzz targets share.

use std::io::{self, Read};
use std::num::NonZero;

use nearcount::command::split::{Folder, LeftOut, split};
use nearcount::internals::{Field, Spelling, reference_answer};
use nearcount::{Error, Format, Header, Input, Marked, Neighbours, Remedy, Solver, Summary};

/// The output, and how the run ended.
pub type Outcome = (Vec<u8>, Result<Summary, Refusal>);

/// An error's message and remedies.
pub type Refusal = (String, Vec<Remedy>);

pub fn refusal_of(error: Error) -> Refusal {
    (error.to_string(), error.remedies().to_vec())
}

pub fn outcome(solver: &Solver, input: impl Read + Send) -> Outcome {
    outcome_from(solver, Input::reader(input))
}

pub fn outcome_from<'a>(solver: &Solver, input: impl Into<Input<'a>>) -> Outcome {
    let mut output = Vec::new();
    let ending = solver.solve_from(input, &mut output);
    (output, ending.map_err(refusal_of))
}

/// The answers to each of the files that a spelling deals these fields out to.
pub fn joined_answer(format: Format, spelling: Spelling, fields: &[Field]) -> Vec<u8> {
    let files = spelling.files(fields).into_iter();
    files
        .flat_map(|file| reference_answer(format, file))
        .collect()
}

/// What `split` makes of an input.
#[derive(Debug, Default, PartialEq)]
pub struct Parts {
    pub tests: Vec<Vec<u8>>,
    pub stretches: Vec<Stretch>,
}

#[derive(Debug, PartialEq)]
pub struct Stretch {
    pub first_fault: Refusal,
    pub lines: [u64; 2],
    pub tests_around: [Option<u64>; 2],
}

/// With 0 fields in a test, tests end where the files did.
pub fn parts_of<'a>(
    solver: &Solver,
    input: impl Into<Input<'a>>,
    fields_in_test: u64,
) -> Result<Parts, Refusal> {
    let mut parts = Parts::default();
    let fields_in_test = NonZero::new(fields_in_test);
    let totals = split(solver, input.into(), fields_in_test, &mut parts).map_err(refusal_of)?;
    assert_eq!(totals.tests, parts.tests.len() as u64);
    assert_eq!(totals.stretches, parts.stretches.len() as u64);
    Ok(parts)
}

impl Folder for Parts {
    type Draft = Vec<u8>;

    fn begin_test(&mut self, _: u64) -> io::Result<Vec<u8>> {
        Ok(Vec::new())
    }

    fn cut(&mut self, draft: &mut Vec<u8>, len: u64) -> io::Result<()> {
        draft.truncate(len as usize);
        Ok(())
    }

    fn finish_test(&mut self, number: u64, draft: Vec<u8>) -> io::Result<()> {
        self.tests.push(draft);
        assert_eq!(number, self.tests.len() as u64);
        Ok(())
    }

    fn leave_out(&mut self, stretch: LeftOut) -> io::Result<()> {
        self.stretches.push(Stretch {
            first_fault: refusal_of(stretch.first_fault),
            lines: [stretch.first_line, stretch.last_line],
            tests_around: [stretch.test_before, stretch.test_after],
        });
        Ok(())
    }
}

/// Gives a text in reads of these sizes, over and over. A size of 0 is an interrupted read.
pub fn in_pieces<'a>(text: &'a [u8], sizes: &'a [usize]) -> impl Read + Send + 'a {
    // One byte is read after each round, so that the text ends even if every size is 0.
    let round = sizes.iter().copied().chain([1]);
    Pieces {
        unread: text,
        sizes: round.cycle(),
    }
}

struct Pieces<'a, Sizes> {
    unread: &'a [u8],
    sizes: Sizes,
}

impl<Sizes: Iterator<Item = usize>> Read for Pieces<'_, Sizes> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.sizes.next().unwrap();
        match size.min(buffer.len()) {
            0 => Err(io::ErrorKind::Interrupted.into()),
            len => self.unread.read(&mut buffer[..len]),
        }
    }
}

/// The judges' formats and some of their family, each with its marked and its empty cell.
pub fn formats() -> Vec<(Format, [char; 2])> {
    let counting = Format::MINESWEEPER.with_marked(Marked::Count).unwrap();
    let digits = counting.with_cells('7', '1').unwrap();
    let letters = Format::CHEESE_BREAD.with_cells('x', 'O').unwrap();
    let untitled = counting.without_titles();
    let turned = Format::MINESWEEPER.with_header(Header::ColumnsRows);
    let spaced = turned.with_spaced_answers();
    vec![
        (Format::MINESWEEPER, ['*', '.']),
        (Format::CHEESE_BREAD, ['1', '0']),
        (Format::ADJACENT_COUNT, ['#', '.']),
        (digits, ['7', '1']),
        (letters.with_neighbours(Neighbours::Nine), ['x', 'O']),
        (untitled.with_neighbours(Neighbours::Four), ['*', '.']),
        (spaced.with_zero('.').unwrap(), ['*', '.']),
    ]
}

/// Formats in which an input is one field.
pub fn one_field_formats() -> Vec<Format> {
    let bare = |format: Format| format.with_header(Header::None);
    let spaces = bare(Format::MINESWEEPER).with_cells('*', ' ').unwrap();
    let blanks = bare(Format::ADJACENT_COUNT).with_cells('"', ',').unwrap();
    vec![
        bare(Format::MINESWEEPER),
        bare(Format::CHEESE_BREAD).with_spaced_answers(),
        spaces.with_zero(' ').unwrap(),
        blanks.with_zero('~').unwrap(),
        Format::MINESWEEPER.with_single_field(),
    ]
}
