//! What the parser makes of one block: rows, packed and checked, that are ready to be counted.

use crate::kernel::bits::Bits;
use crate::kernel::narrow::Shape;
use crate::kernel::{LANES, WORD};

/// Where the marks of a band are.
#[derive(Clone, Copy)]
pub enum Marks {
    /// From this place among the batch's narrow words on, and the band is a whole field.
    Narrow(usize),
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

/// Narrow fields that follow one another.
#[derive(Clone, Copy)]
pub struct Run {
    /// The number in the first one's title.
    pub field: u64,
    /// Their places among the batch's [`NarrowWords`].
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy)]
pub enum Piece {
    Band(Band),
    Run(Run),
}

/// Lists side by side, so that a register loads four words at once. They go on past `len`.
#[derive(Default)]
pub struct NarrowWords {
    pub marks: Vec<u64>,
    pub line_ends: Vec<u64>,
    pub shapes: Vec<u64>,
    pub len: usize,
}

impl NarrowWords {
    /// The places for the next `N` words.
    #[inline(always)]
    pub fn spare<const N: usize>(&mut self) -> [&mut [u64; N]; 3] {
        // The first word, like any other, has one before it.
        self.len = self.len.max(1);
        let (start, end) = (self.len, self.len + N + LANES + 1);
        let lists = [&mut self.marks, &mut self.line_ends, &mut self.shapes];
        lists.map(|list| {
            list.resize(list.len().max(end), 0);
            &mut list[start..].as_chunks_mut().0[0]
        })
    }

    /// Takes that many spare words as a run, and fills its last register with empty ones.
    #[inline(always)]
    pub fn close_run(&mut self, field: u64, len: usize) -> Run {
        let start = self.len;
        self.marks[start + len..][..LANES].fill(0);
        self.shapes[start + len..][..LANES].fill(Shape::EMPTY.0);
        self.len += len.next_multiple_of(LANES);
        Run { field, start, end: self.len }
    }

    /// The fields of a run.
    fn bands(&self, run: Run) -> impl Iterator<Item = Band> {
        let fields = self.shapes[run.start..run.end].chunk_by(|_, &next| !Shape(next).opens_field());
        fields.zip(run.field..).scan(run.start, |start, (shapes, field)| {
            let (marks, pitch) = (Marks::Narrow(*start), Shape(shapes[0]).pitch() as u32);
            *start += shapes.len();
            Some(Band { marks, field, rows: answer_len(shapes) as u32 / pitch, columns: pitch - 1 })
        })
    }
}

#[inline(always)]
fn answer_len(shapes: &[u64]) -> usize {
    shapes.iter().map(|&shape| Shape(shape).answer_len()).sum()
}

#[derive(Default)]
pub struct Batch {
    pub pieces: Vec<Piece>,
    pub bits: Bits,
    pub narrow: NarrowWords,
}

impl Batch {
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.bits.truncate(0);
        self.narrow.len = 0;
    }

    /// At least as many as the fields that begin here.
    pub fn most_fields(&self) -> usize {
        self.pieces.len() + self.narrow.len
    }

    /// The bytes of all the answers, titles aside.
    #[inline(always)]
    pub fn answer_len(&self) -> usize {
        let band_len = |piece: &Piece| if let Piece::Band(band) = piece { band.answer_len() } else { 0 };
        self.pieces.iter().map(band_len).sum::<usize>() + answer_len(&self.narrow.shapes[..self.narrow.len])
    }

    /// Everything in order, with each narrow field as a band of its own.
    pub fn bands(&self) -> impl Iterator<Item = Band> {
        self.pieces.iter().flat_map(move |&piece| {
            let (band, run) = match piece {
                Piece::Band(band) => (Some(band), Run { field: 0, start: 0, end: 0 }),
                Piece::Run(run) => (None, run),
            };
            band.into_iter().chain(self.narrow.bands(run))
        })
    }

    /// Reads one cell of a band, or of the rows and columns that border it.
    pub fn is_marked(&self, band: &Band, row: isize, column: isize) -> bool {
        let offset = row * band.pitch() as isize + column;
        (0..band.columns as isize).contains(&column)
            && match band.marks {
                Marks::Narrow(start) => {
                    let (offset, full) = (offset as usize, Shape(self.narrow.shapes[start]).answer_len());
                    offset < band.answer_len() && self.narrow.marks[start + offset / full] >> (offset % full) & 1 == 1
                }
                Marks::Top(start) | Marks::Rest(start) => {
                    let bit = (start * WORD).wrapping_add_signed(offset);
                    self.bits.words()[bit / WORD] >> (bit % WORD) & 1 == 1
                }
            }
    }
}
