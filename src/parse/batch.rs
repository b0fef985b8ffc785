//! What the parser makes of one block: rows, packed and checked, that are ready to be counted.

use crate::kernel::bits::Bits;
use crate::kernel::tiny::Shape;
use crate::kernel::{LANES, WORD};

/// Where the marks of a band are.
#[derive(Clone, Copy)]
pub enum Marks {
    /// Here: the band is a whole field that fits in a word.
    Tiny(u64),
    /// From this word of the batch's bits on, and the band opens its field.
    Top(usize),
    /// From this word of the batch's bits on, and the band goes on from the one before.
    Rest(usize),
}

/// Consecutive rows of one field. In the batch's bits, the row above and the row below lie next
/// to them, as zeros at the field's edge.
#[derive(Clone, Copy)]
pub struct Band {
    pub marks: Marks,
    /// The number in the field's title.
    pub field: u64,
    pub rows: u32,
    pub columns: u32,
}

impl Band {
    #[inline(always)]
    pub fn opens_field(&self) -> bool {
        !matches!(self.marks, Marks::Rest(_))
    }

    /// Bits from one row to the next, and bytes in the answer.
    #[inline(always)]
    pub fn pitch(&self) -> usize {
        self.columns as usize + 1
    }

    #[inline(always)]
    pub fn answer_len(&self) -> usize {
        self.rows as usize * self.pitch()
    }
}

/// Tiny fields that follow one another.
#[derive(Clone, Copy)]
pub struct TinyRun {
    /// The number in the first one's title.
    pub field: u64,
    /// Their places in the batch's [`TinyFields`].
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy)]
pub enum Piece {
    Band(Band),
    Tiny(TinyRun),
}

/// Two lists side by side, so that a register loads four fields at once. Both go on past `len`.
#[derive(Default)]
pub struct TinyFields {
    pub marks: Vec<u64>,
    pub shapes: Vec<u64>,
    pub len: usize,
}

impl TinyFields {
    /// The places for the next `count` fields.
    #[inline(always)]
    pub fn spare(&mut self, count: usize) -> impl Iterator<Item = (&mut u64, &mut u64)> {
        let end = self.len + count;
        if self.marks.len() < end + LANES {
            self.marks.resize(end + LANES, 0);
            self.shapes.resize(end + LANES, 0);
        }
        self.marks[self.len..end].iter_mut().zip(&mut self.shapes[self.len..end])
    }
}

#[derive(Default)]
pub struct Batch {
    pub pieces: Vec<Piece>,
    pub bits: Bits,
    pub tiny: TinyFields,
}

impl Batch {
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.bits.truncate(0);
        self.tiny.len = 0;
    }

    /// At least as many as the fields that begin here.
    pub fn most_fields(&self) -> usize {
        self.pieces.len() + self.tiny.len
    }

    /// The bytes of all the answers, titles aside.
    #[inline(always)]
    pub fn answer_len(&self) -> usize {
        let band_len = |piece: &Piece| if let Piece::Band(band) = piece { band.answer_len() } else { 0 };
        let tiny_len = |&shape: &u64| Shape(shape).answer_len();
        self.pieces.iter().map(band_len).sum::<usize>()
            + self.tiny.shapes[..self.tiny.len].iter().map(tiny_len).sum::<usize>()
    }

    /// Everything in order, with each tiny field as a band of its own.
    pub fn bands(&self) -> impl Iterator<Item = Band> {
        self.pieces.iter().flat_map(move |&piece| {
            let places = if let Piece::Tiny(run) = piece { run.start..run.end } else { 0..1 };
            places.map(move |at| match piece {
                Piece::Band(band) => band,
                Piece::Tiny(run) => {
                    let (marks, shape) = (Marks::Tiny(self.tiny.marks[at]), Shape(self.tiny.shapes[at]));
                    let (rows, columns) = ((shape.answer_len() / shape.pitch()) as u32, shape.pitch() as u32 - 1);
                    Band { marks, field: run.field + (at - run.start) as u64, rows, columns }
                }
            })
        })
    }

    /// Reads one cell of a band, or of the rows and columns that border it.
    pub fn is_marked(&self, band: &Band, row: isize, column: isize) -> bool {
        let offset = row * band.pitch() as isize + column;
        (0..band.columns as isize).contains(&column)
            && match band.marks {
                Marks::Tiny(word) => (0..band.answer_len() as isize).contains(&offset) && word >> offset & 1 == 1,
                Marks::Top(start) | Marks::Rest(start) => {
                    let bit = (start * WORD).wrapping_add_signed(offset);
                    self.bits.words()[bit / WORD] >> (bit % WORD) & 1 == 1
                }
            }
    }
}
