//! What the reader makes of some text: rows, packed and checked, that are ready to be counted.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::error::Error;
use crate::framing::Place;
use crate::kernel::WORD;
use crate::kernel::bits::{Bits, low_bits, word_at};
use crate::kernel::narrow::{Shape, Words};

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
    Strip(Range<usize>),
    /// A `0 0` that no strip's word stands for.
    FileEnd,
    /// Damage has been passed over, and the next field stands here.
    Gap(Box<Place>),
}

/// Some text that was left out for its damage.
pub struct Gap {
    pub first_fault: Error,
    /// The fields from this one on are not sound, though earlier pieces may have their rows.
    pub first_lost: u64,
    /// Where the field after it stands.
    pub next: Place,
    pub first_line: u64,
    pub last_line: u64,
}

#[derive(Default)]
pub struct Batch {
    /// Where the first rows stand. Only they can go on from the batch before.
    pub place: Place,
    pub pieces: Vec<Piece>,
    pub bits: Bits,
    pub narrow: Words,
    /// If the last piece does not end its field, the rows that the header gives that field.
    pub unfinished_height: Option<u64>,
    /// What a reader that goes on past damage has found: a strict one the faults, and any other the gaps.
    pub faults: Vec<Error>,
    pub gaps: Vec<Gap>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.faults.clear();
        self.gaps.clear();
        self.unfinished_height = None;
        self.bits.truncate(0);
        // The first narrow word is never used, so that every other has one before it.
        self.narrow.set_len(1);
    }

    /// Makes a piece of the narrow words from this one on.
    #[inline(always)]
    pub fn push_strip(&mut self, start: usize) {
        let end = self.narrow.marks.len();
        match self.pieces.last_mut() {
            Some(Piece::Strip(strip)) => strip.end = end,
            _ => self.pieces.push(Piece::Strip(start..end)),
        }
    }

    /// A `0 0` after a strip is only a flag in its last word, so that the strip can go on.
    #[inline(always)]
    pub fn push_file_end(&mut self) {
        if let Some(Piece::Strip(strip)) = self.pieces.last()
            && let last = &mut self.narrow.shapes[strip.end - 1]
            && !Shape(*last).ends_file()
        {
            *last = Shape(*last).ending_file().0;
        } else {
            self.pieces.push(Piece::FileEnd);
        }
    }

    /// Gaps with nothing between them become one.
    pub fn push_gap(&mut self, gap: Gap) {
        if let Some(Piece::Gap(next)) = self.pieces.last_mut()
            && let Some(last) = self.gaps.last_mut()
        {
            **next = gap.next;
            last.next = gap.next;
            last.last_line = gap.last_line;
            return;
        }
        self.pieces.push(Piece::Gap(Box::new(gap.next)));
        self.gaps.push(gap);
    }

    /// The top of the last rows' field, found far faster than by [`Self::bands`].
    pub fn last_place(&self) -> Option<Place> {
        let mut next = self.place;
        let mut last = None;
        for piece in &self.pieces {
            match piece {
                Piece::Band { .. } => {
                    last = Some(next.fields_later(0));
                    next = next.fields_later(1);
                }
                Piece::Strip(strip) => {
                    let (&last_word, others) = self.narrow.shapes[strip.clone()].split_last()?;
                    let place = place_after(others, next);
                    last = Some(place);
                    next = place_after(&[last_word], place);
                }
                Piece::FileEnd => next = next.in_next_file(),
                Piece::Gap(place) => next = **place,
            }
        }
        last
    }

    /// Everything in order, with each narrow field as a band of its own.
    pub fn bands(&self) -> Bands<'_> {
        Bands {
            batch: self,
            pieces: &self.pieces,
            place: self.place,
            strip_shapes: &[],
            strip_marks: &[],
        }
    }
}

/// Where the field after those that end in these words stands, if the first of them stands `at` here.
fn place_after(shapes: &[u64], at: Place) -> Place {
    let count = |shapes: &[u64], is_counted: fn(Shape) -> bool| {
        shapes
            .iter()
            .filter(|&&shape| is_counted(Shape(shape)))
            .count() as u64
    };
    let ends_field = |shape: Shape| shape.rows_if_last() > 0;
    let mut place = at.fields_later(count(shapes, ends_field));
    let file_ends = count(shapes, Shape::ends_file);
    if file_ends > 0 {
        let last_file = shapes.rsplit(|&shape| Shape(shape).ends_file()).next();
        place.title = 1 + count(last_file.unwrap_or_default(), ends_field);
        place.file = place.file.map(|file| file + file_ends);
    }
    place
}

pub struct Bands<'a> {
    batch: &'a Batch,
    /// The pieces that are still to come, and where the next band stands.
    pieces: &'a [Piece],
    place: Place,
    /// What is left of the strip that is being taken apart.
    strip_shapes: &'a [u64],
    strip_marks: &'a [u64],
}

impl<'a> Iterator for Bands<'a> {
    type Item = Band<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Band<'a>> {
        let band = loop {
            if let Some(band) = self.next_in_strip() {
                return Some(band);
            }
            match *self.pieces.split_off_first()? {
                Piece::Band {
                    start,
                    rows,
                    columns,
                } => break self.flat_band(start, rows, columns),
                Piece::Strip(ref strip) => {
                    self.strip_shapes = &self.batch.narrow.shapes[strip.clone()];
                    self.strip_marks = &self.batch.narrow.marks[strip.clone()];
                }
                Piece::FileEnd => self.place = self.place.in_next_file(),
                Piece::Gap(ref place) => self.place = **place,
            }
        };
        self.place = self.place.fields_later(1);
        Some(band)
    }
}

impl<'a> Bands<'a> {
    /// Once all the bands have come: the file that the batch ends in.
    pub fn file(&self) -> Option<u64> {
        self.place.file
    }

    #[inline(always)]
    fn next_in_strip(&mut self) -> Option<Band<'a>> {
        let ends_field = |&shape: &u64| Shape(shape).rows_if_last() > 0;
        let words = self.strip_shapes.iter().position(ends_field)? + 1;
        let shapes = self.strip_shapes.split_off(..words)?;
        let marks = self.strip_marks.split_off(..words)?;
        let first = Shape(shapes[0]);
        let last = Shape(shapes[words - 1]);
        let rows = last.rows_if_last();
        let place = self.place;
        self.place = place.fields_later(1);
        // Among small files this is a toss-up, so a branch would often be mispredicted.
        self.place = select_unpredictable(last.ends_file(), self.place.in_next_file(), self.place);
        Some(Band {
            place,
            rows,
            columns: first.pitch() - 1,
            height: rows as u64,
            marks: Marks::Narrow {
                words: marks,
                bits_in_word: first.answer_len(),
            },
        })
    }

    #[inline(always)]
    fn flat_band(&self, start: usize, rows: usize, columns: usize) -> Band<'a> {
        let is_last_piece = self.pieces.is_empty();
        let height = match self.batch.unfinished_height {
            Some(height) if is_last_piece => height,
            _ => self.place.rows_before + rows as u64,
        };
        Band {
            place: self.place,
            rows,
            columns,
            height,
            marks: Marks::Flat {
                words: self.batch.bits.words(),
                start,
            },
        }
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
    Flat { words: &'a [u64], start: usize },
    /// The field's narrow words, and the bits in use in each but the last.
    Narrow {
        words: &'a [u64],
        bits_in_word: usize,
    },
}

impl Band<'_> {
    pub fn opens_field(&self) -> bool {
        self.place.rows_before == 0
    }

    pub fn ends_field(&self) -> bool {
        self.place.rows_before + self.rows as u64 == self.height
    }

    /// How many of its cells are marked.
    #[inline(always)]
    pub fn marked(&self) -> u64 {
        match self.marks {
            Marks::Narrow { words, .. } => count_ones(words),
            Marks::Flat { words, start } => {
                let len = self.rows * (self.columns + 1);
                let end = start + len / WORD;
                // The row below may begin in the last word.
                let last_word = words[end] & low_bits(len % WORD);
                count_ones(&words[start..end]) + count_ones(&[last_word])
            }
        }
    }

    /// The cells of a row from this column on, as far as the row and a word go. The other bits may be anything.
    pub fn marks_from(&self, row: usize, column: usize) -> u64 {
        let offset = row * (self.columns + 1) + column;
        match self.marks {
            Marks::Flat { words, start } => word_at(words, start * WORD + offset),
            Marks::Narrow {
                words,
                bits_in_word,
            } => words[offset / bits_in_word] >> (offset % bits_in_word),
        }
    }

    /// The words of its bit string, and the bits in use in each but the last. The other bits may be anything.
    #[inline(always)]
    pub fn words(&self) -> (&[u64], usize) {
        match self.marks {
            Marks::Flat { words, start } => (&words[start..], WORD),
            Marks::Narrow {
                words,
                bits_in_word,
            } => (words, bits_in_word),
        }
    }

    /// Reads one cell of the band, or of the rows and columns that border it.
    pub fn is_marked(&self, row: isize, column: isize) -> bool {
        if !(0..self.columns as isize).contains(&column) {
            return false;
        }
        match self.marks {
            Marks::Flat { words, start } => {
                let offset = row * (self.columns as isize + 1) + column;
                let bit = (start * WORD).wrapping_add_signed(offset);
                (words[bit / WORD] >> (bit % WORD)) & 1 == 1
            }
            // A narrow field is whole, so nothing lies above or below it.
            Marks::Narrow { .. } => {
                let is_inside = (0..self.rows as isize).contains(&row);
                is_inside && self.marks_from(row as usize, column as usize) & 1 == 1
            }
        }
    }
}

#[inline(always)]
fn count_ones(words: &[u64]) -> u64 {
    let mut ones = 0;
    for word in words {
        ones += u64::from(word.count_ones());
    }
    ones
}
