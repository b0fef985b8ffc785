//! Reads a board that is drawn in characters, with the reader of bare grids.

use crate::error::{Error, Position};
use crate::format::Format;
use crate::format::rules::Rules;
use crate::format::token::Kind;
use crate::framing::Header;
use crate::kernel::buffer::{Buffer, Text};
use crate::read::packed::Packed;
use crate::read::reader::Reader;

/// The reader's cells are bytes, and a drawing's may be any characters. These stand in for them, since
/// no string has them.
const STAND_INS: [u8; 2] = [0xf8, 0xf9];

/// The cells of a drawing, row by row.
#[derive(Default)]
pub struct Drawing {
    pub rows: usize,
    pub columns: usize,
    pub cells: Vec<bool>,
}

impl Drawing {
    pub fn read(text: &str, marked: char, empty: char) -> Result<Self, Error> {
        if marked == empty {
            return Err(Error::equal_cells(marked));
        }
        // A space stands for itself, since the reader then skips no other blank.
        let byte_for = |cell: char, stand_in: u8| if cell == ' ' { b' ' } else { stand_in };
        let cell_bytes = [
            byte_for(marked, STAND_INS[0]),
            byte_for(empty, STAND_INS[1]),
        ];
        // This format allows one blank between the cells even of a grid that has only marks.
        let format = Format::CHEESE_BREAD
            .with_header(Header::None)
            .with_cell_bytes(cell_bytes);
        let mut reader = Reader::new(Rules {
            format,
            drawn_cells: Some([marked, empty]),
            ..Rules::default()
        });

        let bytes = respell(text, [marked, empty], format);
        let mut packed = Packed::default();
        let outcome = reader.read(Text::of(&bytes), true, &mut packed);
        outcome.map_err(in_no_field)?;

        let mut drawing = Self::of(&packed);
        // With no cell anywhere, each line is a row of no columns.
        if drawing.rows == 0 {
            let tokens = format.tokens(&bytes);
            drawing.rows = tokens.filter(|token| token.kind == Kind::LineEnd).count();
        }
        Ok(drawing)
    }

    fn of(packed: &Packed) -> Self {
        let mut drawing = Self::default();
        for band in packed.bands() {
            drawing.rows += band.rows;
            drawing.columns = band.columns;
            for row in 0..band.rows as isize {
                let columns = 0..band.columns as isize;
                let marks = columns.map(|column| band.is_marked(row, column));
                drawing.cells.extend(marks);
            }
        }
        drawing
    }
}

/// The text with the format's cells in place of its own, and with no byte order mark.
fn respell(text: &str, [marked, empty]: [char; 2], format: Format) -> Buffer<u8> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut bytes = Buffer::default();
    for character in text.chars() {
        // `||` would branch on each cell, and mispredict.
        if (character == marked) | (character == empty) {
            bytes.extend(&[format.cell(character == marked)]);
        } else {
            bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
    bytes
}

/// A board is not one field of several, so its messages give only the row.
fn in_no_field(error: Error) -> Error {
    match error.position() {
        Some(position) => error.at(Position {
            field: None,
            ..position
        }),
        None => error,
    }
}
