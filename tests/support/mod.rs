//! Ways to write and to deliver an input, shared by the tests and the fuzz targets.

use std::io::{self, Read};

use nearcount::internals::{Field, header_numbers};
use nearcount::{Format, Header, Input, Marked, Neighbours, Solver, Summary};

/// Picks a number below the one given.
pub type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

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

const BLANKS: [&str; 9] = [
    "\"", "\x0c", " ", "\t", ",", ";", "\u{a0}", "\u{feff}", "\x1a",
];
const LINE_ENDS: [&str; 3] = ["\n", "\r\n", "\r"];

/// Writes fields in some mix of the tolerated spellings.
pub fn respell(format: Format, cells: [char; 2], fields: &[Field], choose: Choose<'_>) -> Vec<u8> {
    let is_flat = !fields.is_empty() && choose(8) == 7;
    // Most files keep to one style, with an oddity here and there or everywhere.
    let rarity = [1000, 60, 8, 1][choose(4)];
    let usual = [
        ["", " ", ","][choose(3)],
        ["", "", " "][choose(3)],
        LINE_ENDS[choose(3)],
    ];
    let mut writer = Respeller {
        text: String::new(),
        choose,
        rarity,
        usual,
        is_flat,
    };
    for field in fields {
        let [first, second] = header_numbers(format, field);
        writer.header(first, second);
        for row in field.cells.chunks(field.columns) {
            writer.blanks("");
            for (column, &is_marked) in row.iter().enumerate() {
                match (column, is_flat) {
                    (0, _) => {}
                    (_, false) => writer.blanks(usual[0]),
                    (_, true) if format.name() == "cheese-bread" => writer.gap(),
                    (_, true) => {}
                }
                writer.text.push(cells[usize::from(!is_marked)]);
            }
            writer.end_line();
        }
    }
    if format.name() == "minesweeper" && (writer.choose)(4) < 3 {
        writer.header(0, 0);
    }
    let Respeller { text, choose, .. } = writer;
    let text = [
        &text,
        text.trim_end_matches(['\r', '\n']),
        &format!("{text}\n \n"),
    ][choose(3)]
    .to_owned();
    let utf16 = || std::iter::once(0xfeff).chain(text.encode_utf16());
    match choose(10) {
        7 => format!("\u{feff}{text}").into_bytes(),
        8 => utf16().flat_map(u16::to_le_bytes).collect(),
        9 => utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

struct Respeller<'a> {
    text: String,
    choose: Choose<'a>,
    rarity: usize,
    /// Between cells, before a line end, and the line end.
    usual: [&'static str; 3],
    is_flat: bool,
}

impl Respeller<'_> {
    fn is_odd(&mut self) -> bool {
        (self.choose)(self.rarity) == self.rarity - 1
    }

    fn blanks(&mut self, usual: &str) {
        if self.is_odd() {
            (0..(self.choose)(3)).for_each(|_| self.text += BLANKS[(self.choose)(BLANKS.len())]);
        } else {
            self.text += usual;
        }
    }

    /// At least one blank.
    fn gap(&mut self) {
        let len = self.text.len();
        self.blanks(" ");
        if self.text.len() == len {
            self.text.push('\t');
        }
    }

    fn header(&mut self, first: usize, second: usize) {
        let [a, b] = [(); 2].map(|()| {
            if self.is_odd() {
                "0".repeat((self.choose)(6))
            } else {
                String::new()
            }
        });
        self.blanks("");
        self.text += &format!("{a}{first}");
        self.gap();
        self.text += &format!("{b}{second}");
        self.end_line();
    }

    fn end_line(&mut self) {
        if self.is_flat {
            return self.gap();
        }
        for _ in 0..if self.is_odd() {
            1 + (self.choose)(3)
        } else {
            1
        } {
            self.blanks(self.usual[1]);
            let line_end = if self.is_odd() {
                LINE_ENDS[(self.choose)(3)]
            } else {
                self.usual[2]
            };
            self.text += line_end;
        }
    }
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
