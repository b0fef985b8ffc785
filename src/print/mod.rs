//! Turns a batch into the text of its answers.
//!
//! The kernel writes whole registers, past the end of a field. What comes next covers the excess.

mod spaced;
mod title;

use std::ops::Range;

use crate::format::Format;
use crate::kernel::buffer::{Buffer, ROOM};
use crate::kernel::count::{Counter, Rows, Sink};
use crate::kernel::cycle::{Cycle, Cycles};
use crate::kernel::narrow::{Shape, Words};
use crate::kernel::{Kernel, WORD, with_simd};
use crate::read::batch::{Batch, Piece};
use crate::reference;
use title::Titles;

/// Narrow words are counted this many at a time, so that little room is set aside in vain.
const WORDS_AT_ONCE: usize = 512;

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
        let counter =
            Counter::new(kernel, format.neighbours).printing(digits, b'\n', format.marked_symbol());
        Self {
            kernel,
            format,
            counter,
            line_ends: Cycles::default(),
            counted: Buffer::default(),
        }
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
                Piece::Band {
                    start,
                    rows,
                    columns,
                } => {
                    if self.format.has_titles() && !(index == 0 && goes_on) {
                        let len = titles.write(output.spare(title::LONGEST));
                        output.advance(len);
                    }
                    let (pitch, len) = (columns + 1, rows * (columns + 1));
                    let last_column = self.line_ends.get(columns, || Cycle::last_column(pitch));
                    let rows = Rows {
                        words: batch.bits.words(),
                        start: start * 8,
                        len,
                        pitch,
                        last_column,
                    };
                    if self.format.is_spaced {
                        let counted = self.counted.spare(len);
                        self.counter.count(&rows, counted);
                        with_simd!(self.kernel, simd => spaced::rows(simd, counted, len, pitch, output));
                    } else {
                        self.counter.count(&rows, output.spare(len));
                        output.advance(len);
                    }
                }
                Piece::Run(ref run) => {
                    for start in run.clone().step_by(WORDS_AT_ONCE) {
                        self.print_words(
                            &batch.narrow,
                            start..run.end.min(start + WORDS_AT_ONCE),
                            &mut titles,
                            output,
                        );
                    }
                }
                Piece::FileEnd => titles = Titles::from(1),
            }
        }
    }

    fn print_words(
        &mut self,
        words: &Words,
        range: Range<usize>,
        titles: &mut Titles,
        output: &mut Buffer<u8>,
    ) {
        let has_titles = self.format.has_titles();
        if !self.format.is_spaced {
            let len = place(
                &self.counter,
                words,
                range.clone(),
                has_titles.then_some(titles),
                output,
            );
            return output.advance(len);
        }
        place(&self.counter, words, range.clone(), None, &mut self.counted);
        let mut counted = self.counted.with_room();
        let (text, mut len) = (output.spare(range.len() * (title::LONGEST + 2 * WORD)), 0);
        with_simd!(self.kernel, simd => for shape in words.shapes[range].iter().map(|&shape| Shape(shape)) {
            if has_titles && shape.opens_field() {
                len += titles.write(&mut text[len..]);
            }
            len += spaced::word(simd, counted, shape, &mut text[len..]);
            counted = &counted[shape.answer_len()..];
        });
        output.advance(len);
    }
}

/// Writes the answers to some words, and any titles, past the end of `text`. Returns their length.
#[inline(never)]
fn place(
    counter: &Counter,
    words: &Words,
    range: Range<usize>,
    titles: Option<&mut Titles>,
    text: &mut Buffer<u8>,
) -> usize {
    let unused = text.spare(range.len() * (title::LONGEST + WORD));
    let room = unused.len();
    let placer = counter.count_narrow(
        words,
        range,
        Placer {
            unused,
            titles: titles.as_deref().copied(),
        },
    );
    titles
        .into_iter()
        .zip(placer.titles)
        .for_each(|(titles, next)| *titles = next);
    room - placer.unused.len()
}

struct Placer<'a> {
    unused: &'a mut [u8],
    titles: Option<Titles>,
}

impl Sink for Placer<'_> {
    #[inline(always)]
    fn take(&mut self, answer: &[u8; WORD], shape: Shape) {
        let place = &mut self.unused[..ROOM];
        let at = match &mut self.titles {
            Some(titles) if shape.opens_field() => titles.write(place),
            _ => 0,
        };
        place[at..at + WORD].copy_from_slice(answer);
        self.unused = &mut std::mem::take(&mut self.unused)[at + shape.answer_len()..];
    }
}

fn print_by_reference(format: Format, batch: &Batch, output: &mut Buffer<u8>) {
    let mut text = Vec::new();
    for band in batch.bands() {
        if band.opens_field() {
            reference::title(format, band.place.title, &mut text);
        }
        reference::answer(
            format,
            band.rows,
            band.columns,
            |row, column| band.is_marked(row, column),
            &mut text,
        );
    }
    output.extend(&text);
}
