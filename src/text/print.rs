//! Turns a batch into the text of its answers.
//!
//! The kernel writes whole registers, past the end of a field. What comes next covers the excess.

use std::ops::Range;

use super::batch::{Batch, Piece};
use super::format::Format;
use super::title::{self, Titles};
use crate::kernel::buffer::{Buffer, ROOM};
use crate::kernel::count::{Counter, Rows};
use crate::kernel::cycle::{Cycle, Cycles};
use crate::kernel::narrow::{Shape, Words};
use crate::kernel::{Kernel, WORD, with_simd};
use crate::reference;

/// Narrow words are counted this many at a time, so that their answers stay in the nearest cache.
const WORDS_AT_ONCE: usize = 64;

pub struct Printer {
    kernel: Kernel,
    format: Format,
    counter: Counter,
    line_ends: Cycles,
    /// Answers on the way to their places.
    counted: Buffer<u8>,
}

impl Printer {
    pub fn new(kernel: Kernel, format: Format) -> Self {
        let counter = Counter::new(kernel, format.neighbours).printing(*b"0123456789", b'\n', format.marked_symbol());
        Self { kernel, format, counter, line_ends: Cycles::default(), counted: Buffer::default() }
    }

    /// Appends the answers.
    pub fn print(&mut self, batch: &Batch, output: &mut Buffer<u8>) {
        if self.kernel == Kernel::SCALAR {
            return print_by_reference(self.format, batch, output);
        }
        let goes_on = batch.place.rows_before > 0;
        let mut titles = Titles::from(batch.place.title + u64::from(goes_on));
        for (index, piece) in batch.pieces.iter().enumerate() {
            match *piece {
                Piece::Band { start, rows, columns } => {
                    if self.format.titles && !(index == 0 && goes_on) {
                        let len = titles.write(output.spare(title::LONGEST));
                        output.advance(len);
                    }
                    let (pitch, len) = (columns + 1, rows * (columns + 1));
                    let last_column = self.line_ends.get(columns, || Cycle::last_column(pitch));
                    let rows = Rows { words: batch.bits.words(), start: start * 8, len, pitch, last_column };
                    self.counter.count(&rows, output.spare(len));
                    output.advance(len);
                }
                Piece::Run(ref run) => {
                    for start in run.clone().step_by(WORDS_AT_ONCE) {
                        self.print_words(&batch.narrow, start..run.end.min(start + WORDS_AT_ONCE), &mut titles, output);
                    }
                }
                Piece::FileEnd => titles = Titles::from(1),
            }
        }
    }

    fn print_words(&mut self, words: &Words, range: Range<usize>, titles: &mut Titles, output: &mut Buffer<u8>) {
        let (counted, shapes) = (self.counted.spare(range.len() * WORD), &words.shapes[range.clone()]);
        self.counter.count_narrow(words, range, counted);
        let (answers, text) = (counted.as_chunks().0, output.spare(shapes.len() * (title::LONGEST + WORD)));
        let len = match self.format.titles {
            true => with_simd!(self.kernel, _simd => place(answers, shapes, Some(titles), text)),
            false => with_simd!(self.kernel, _simd => place(answers, shapes, None, text)),
        };
        output.advance(len);
    }
}

/// Closes the gaps between the answers to some words, and puts in their titles. Returns the length of it all.
#[inline(always)]
fn place(answers: &[[u8; WORD]], shapes: &[u64], titles: Option<&mut Titles>, text: &mut [u8]) -> usize {
    // A copy can stay in registers.
    let (room, mut unused, mut own_titles) = (text.len(), text, titles.as_deref().copied());
    for (answer, &shape) in answers.iter().zip(shapes) {
        let place = &mut unused[..ROOM];
        let at = match &mut own_titles {
            Some(titles) if Shape(shape).opens_field() => titles.write(place),
            _ => 0,
        };
        place[at..at + WORD].copy_from_slice(answer);
        unused = &mut unused[at + Shape(shape).answer_len()..];
    }
    titles.into_iter().zip(own_titles).for_each(|(titles, own)| *titles = own);
    room - unused.len()
}

fn print_by_reference(format: Format, batch: &Batch, output: &mut Buffer<u8>) {
    let mut text = Vec::new();
    for band in batch.bands() {
        if band.opens_field() {
            reference::title(format, band.place.title, &mut text);
        }
        reference::answer(format, band.rows, band.columns, |row, column| band.is_marked(row, column), &mut text);
    }
    output.extend(&text);
}
