//! What the reader makes of some text: rows, packed and checked, that are ready to be counted.

use std::ops::Range;

use crate::error::Error;
use crate::kernel::bits::{Bits, low_bits, word_at};
use crate::kernel::narrow::{Shape, Words};
use crate::kernel::{WORD, inlined};

#[derive(Clone)]
pub enum Piece {
    /// Consecutive rows of one field, from this word of the batch's bits on. The row above and the row
    /// below lie next to them, as zeros at the field's edge.
    Band {
        start: usize,
        rows: usize,
        columns: usize,
    },
    /// Whole narrow fields, at these places among the batch's narrow words.
    Run(Range<usize>),
    /// A `0 0` between joined files.
    FileEnd,
}

/// Where some rows stand in the input.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// Their field's number, straight through the input.
    pub field: u64,
    /// The number in its title.
    pub title: u64,
    /// The rows of that field before them.
    pub rows_before: u64,
}

#[derive(Default)]
pub struct Batch {
    /// Of the first rows. Only they can go on from the batch before.
    pub place: Place,
    pub pieces: Vec<Piece>,
    pub bits: Bits,
    pub narrow: Words,
    /// If the last piece does not end its field, the rows that the header gives that field.
    pub unfinished_height: Option<u64>,
    /// What a reader that reports all faults has found.
    pub faults: Vec<Error>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.faults.clear();
        self.unfinished_height = None;
        self.bits.truncate(0);
        self.narrow.set_len(1);
    }

    /// Takes the narrow words from this one on.
    #[inline(always)]
    pub fn push_run(&mut self, start: usize) {
        let end = self.narrow.marks.len();
        match self.pieces.last_mut() {
            Some(Piece::Run(run)) => run.end = end,
            _ => self.pieces.push(Piece::Run(start..end)),
        }
    }

    /// The field of the last rows, found far faster than by [`Self::bands`].
    pub fn last_place(&self) -> Option<Place> {
        let (mut next, mut last) = (self.place, None);
        for piece in &self.pieces {
            let fields = match piece {
                Piece::Band { .. } => 1,
                Piece::Run(run) => self.narrow.shapes[run.clone()]
                    .iter()
                    .filter(|&&shape| Shape(shape).opens_field())
                    .count() as u64,
                Piece::FileEnd => {
                    next.title = 1;
                    continue;
                }
            };
            last = Some(Place {
                field: next.field + fields - 1,
                title: next.title + fields - 1,
                rows_before: 0,
            });
            (next.field, next.title) = (next.field + fields, next.title + fields);
        }
        last
    }

    /// Everything in order, with each narrow field as a band of its own.
    pub fn bands(&self) -> impl Iterator<Item = Band<'_>> {
        let (mut pieces, mut next) = (self.pieces.iter(), self.place);
        let (mut shapes, mut words): (&[u64], &[u64]) = (&[], &[]);
        std::iter::from_fn(inlined!(move || {
            let band = loop {
                if let Some(last) = shapes.iter().position(|&shape| Shape(shape).rows() > 0) {
                    let (first, shape) = (Shape(shapes[0]), Shape(shapes[last]));
                    let marks = Marks::Narrow(&words[..=last], first.answer_len());
                    (shapes, words) = (&shapes[last + 1..], &words[last + 1..]);
                    let (place, rows) = (
                        Place {
                            rows_before: 0,
                            ..next
                        },
                        shape.rows(),
                    );
                    break Band {
                        place,
                        rows,
                        columns: shape.pitch() - 1,
                        height: rows as u64,
                        marks,
                    };
                }
                match *pieces.next()? {
                    Piece::Band {
                        start,
                        rows,
                        columns,
                    } => {
                        let unfinished = self.unfinished_height.filter(|_| pieces.len() == 0);
                        let height = unfinished.unwrap_or(next.rows_before + rows as u64);
                        break Band {
                            place: next,
                            rows,
                            columns,
                            height,
                            marks: Marks::Flat(self.bits.words(), start),
                        };
                    }
                    Piece::Run(ref run) => {
                        (shapes, words) = (
                            &self.narrow.shapes[run.clone()],
                            &self.narrow.marks[run.clone()],
                        );
                    }
                    Piece::FileEnd => next.title = 1,
                }
            };
            next = Place {
                field: next.field + 1,
                title: next.title + 1,
                rows_before: 0,
            };
            Some(band)
        }))
    }
}

/// Consecutive rows of one field, for code that is in no hurry.
#[derive(Clone, Copy)]
pub struct Band<'a> {
    pub place: Place,
    pub rows: usize,
    pub columns: usize,
    /// The rows of the whole field. In a bare one, only the last band knows them.
    pub height: u64,
    marks: Marks<'a>,
}

#[derive(Clone, Copy)]
enum Marks<'a> {
    /// The batch's bits, and the word at which the band starts.
    Flat(&'a [u64], usize),
    /// Its narrow words, and the bits in use in a full one.
    Narrow(&'a [u64], usize),
}

impl Band<'_> {
    pub fn opens_field(&self) -> bool {
        self.place.rows_before == 0
    }

    pub fn ends_field(&self) -> bool {
        self.place.rows_before + self.rows as u64 == self.height
    }

    #[inline(always)]
    pub fn marked(&self) -> u64 {
        let count = |words: &[u64]| {
            words
                .iter()
                .map(|word| u64::from(word.count_ones()))
                .sum::<u64>()
        };
        match self.marks {
            Marks::Narrow(words, _) => count(words),
            Marks::Flat(words, start) => {
                let len = self.rows * (self.columns + 1);
                count(&words[start..start + len / WORD])
                    + count(&[words[start + len / WORD] & low_bits(len % WORD)])
            }
        }
    }

    /// The cells of a row from this column on, as far as the row and a word go. The other bits may be anything.
    pub fn marks_from(&self, row: usize, column: usize) -> u64 {
        let offset = row * (self.columns + 1) + column;
        match self.marks {
            Marks::Flat(words, start) => word_at(words, start * WORD + offset),
            Marks::Narrow(words, full) => words[offset / full] >> (offset % full),
        }
    }

    /// Reads one cell of the band, or of the rows and columns that border it.
    pub fn is_marked(&self, row: isize, column: isize) -> bool {
        let offset = row * (self.columns as isize + 1) + column;
        let is_set = |words: &[u64], bit: usize, in_word: usize| {
            words[bit / in_word] >> (bit % in_word) & 1 == 1
        };
        (0..self.columns as isize).contains(&column)
            && match self.marks {
                Marks::Flat(words, start) => {
                    is_set(words, (start * WORD).wrapping_add_signed(offset), WORD)
                }
                Marks::Narrow(words, full) => {
                    (row as usize) < self.rows && is_set(words, offset as usize, full)
                }
            }
    }
}
