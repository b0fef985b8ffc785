//! Turns a batch into the text of its answers.
//!
//! The kernel writes whole registers, past the end of a field. What comes next covers the excess.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};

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
        let mut digits = *b"0123456789";
        digits[0] = format.zero;
        let counter = Counter::new(kernel, format.neighbours).printing(digits, b'\n', format.marked_symbol());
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
                    if self.format.has_titles() && !(index == 0 && goes_on) {
                        let len = titles.write(output.spare(title::LONGEST));
                        output.advance(len);
                    }
                    let (pitch, len) = (columns + 1, rows * (columns + 1));
                    let last_column = self.line_ends.get(columns, || Cycle::last_column(pitch));
                    let rows = Rows { words: batch.bits.words(), start: start * 8, len, pitch, last_column };
                    if self.format.is_spaced {
                        let counted = self.counted.spare(len);
                        self.counter.count(&rows, counted);
                        with_simd!(self.kernel, simd => space_out(simd, counted, len, pitch, output));
                    } else {
                        self.counter.count(&rows, output.spare(len));
                        output.advance(len);
                    }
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
        if self.format.is_spaced {
            return with_simd!(self.kernel, simd => for (at, &shape) in shapes.iter().enumerate() {
                if self.format.has_titles() && Shape(shape).opens_field() {
                    let len = titles.write(output.spare(title::LONGEST));
                    output.advance(len);
                }
                space_out(simd, &counted[at * WORD..], Shape(shape).answer_len(), Shape(shape).pitch(), output);
            });
        }
        let (answers, text) = (counted.as_chunks().0, output.spare(shapes.len() * (title::LONGEST + WORD)));
        let len = match self.format.has_titles() {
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

/// Appends the first `len` bytes of `rows`, with a space between each two cells.
#[inline(always)]
fn space_out<S: Simd>(simd: S, rows: &[u8], len: usize, pitch: usize, output: &mut Buffer<u8>) {
    const STEP: usize = 32;
    let (text, row_len, mut from, mut to) = (output.spare(2 * len), 2 * (pitch - 1), 0, 0);
    while from < len {
        for done in (0..pitch - 1).step_by(STEP) {
            let (low, high) =
                u8x32::from_slice(simd, &rows[from + done..][..STEP]).interleave(u8x32::splat(simd, b' '));
            low.combine(high).store_slice(&mut text[to + 2 * done..][..2 * STEP]);
        }
        (from, to) = (from + pitch, to + row_len);
        text[to - 1] = b'\n';
    }
    output.advance(to);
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
