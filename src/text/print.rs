//! Turns a batch into the text of its answers.
//!
//! The kernel writes whole groups, past the end of a field. What comes next covers the excess.

use fearless_simd::prelude::*;

use super::title::{TITLE_BYTES, Titles};
use crate::kernel::add::{Planes, add_across};
use crate::kernel::cycle::{BitCycle, ByWidth};
use crate::kernel::narrow::{self, Shape};
use crate::kernel::unpack::{Symbols, overprint, symbols, unpack};
use crate::kernel::window::{View, Window};
use crate::kernel::{GROUP, Kernel, LANES, Plane, WORD, with_simd};
use crate::reference;
use crate::text::batch::{Band, Batch, Marks, NarrowWords, Piece, Run};
use crate::text::format::{Format, Neighbours};

/// Room past the answers. A title's or a word's length is kept in a byte, give or take a title's last
/// four characters. With room for four of each at the longest, the compiler drops their bounds checks.
const SLACK: usize = 2 * LANES * (u8::MAX as usize + 5);

/// What one worker keeps from batch to batch.
#[derive(Default)]
pub struct Answers {
    line_ends: ByWidth<BitCycle>,
}

impl Answers {
    /// Writes over the start of `buffer`, and makes it longer if need be.
    pub fn write<'a>(&mut self, kernel: Kernel, format: Format, batch: &Batch, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        if kernel == Kernel::SCALAR {
            let len = write_by_reference(format, batch, buffer);
            return &buffer[..len];
        }
        let neighbours = format.neighbours;
        let len = with_simd!(kernel, simd, const neighbours => {
            let titles = if format.titles { batch.most_fields() * TITLE_BYTES } else { 0 };
            buffer.resize(buffer.len().max(batch.answer_len() + titles + SLACK), 0);
            self.write_pieces(Printer::new(simd, format, neighbours), batch, buffer)
        });
        &buffer[..len]
    }

    #[inline(always)]
    fn write_pieces<S: Simd>(&mut self, printer: Printer<S>, batch: &Batch, text: &mut [u8]) -> usize {
        let (room, mut unused, mut titles) = (text.len(), text, Titles::default());
        for piece in &batch.pieces {
            let len = match *piece {
                Piece::Band(band) => {
                    if printer.titles && band.opens_field() {
                        titles.seek(band.field);
                        let len = titles.write(unused);
                        unused = &mut unused[len..];
                    }
                    let columns = band.columns as usize;
                    let line_ends = self.line_ends.get(columns, move || BitCycle::column(columns + 1, columns));
                    printer.print_band(band, batch.bits.words(), line_ends, unused)
                }
                Piece::Run(run) => printer.print_run(run, &batch.narrow, &mut titles, unused),
            };
            unused = &mut unused[len..];
        }
        room - unused.len()
    }
}

fn write_by_reference(format: Format, batch: &Batch, text: &mut Vec<u8>) -> usize {
    text.clear();
    for band in batch.bands() {
        if band.opens_field() {
            reference::title(format, band.field, text);
        }
        let is_marked = |row, column| batch.is_marked(&band, row, column);
        reference::answer(format, band.rows as usize, band.columns as usize, is_marked, text);
    }
    text.len()
}

/// Adds and unpacks, in the way of one format.
#[derive(Clone, Copy)]
struct Printer<S: Simd> {
    simd: S,
    neighbours: Neighbours,
    titles: bool,
    symbols: Symbols,
    /// All ones if marked cells print a symbol, and zeros if they print their count.
    shown: Plane<S>,
}

impl<S: Simd> Printer<S> {
    #[inline(always)]
    fn new(simd: S, format: Format, neighbours: Neighbours) -> Self {
        let shown = Plane::splat(simd, if format.marked_symbol().is_some() { !0 } else { 0 });
        Self { simd, neighbours, titles: format.titles, symbols: symbols(format), shown }
    }

    #[inline(always)]
    fn codes(&self, view: View<S>, line_ends: Plane<S>) -> Planes<S> {
        overprint(add_across(view.left, view.own, view.right), view.marks & self.shown, line_ends)
    }

    /// Returns the answer's length.
    #[inline(always)]
    fn print_band(&self, band: Band, words: &[u64], line_ends: &BitCycle, text: &mut [u8]) -> usize {
        let (Marks::Top(start) | Marks::Rest(start)) = band.marks else { unreachable!("narrow fields come in runs") };
        let mut window = Window::new(self.simd, words, start, band.pitch(), self.neighbours);
        let mut line_ends = line_ends.start();
        if let [groups @ .., last] = text[..band.answer_len() + GROUP - 1].as_chunks_mut().0 {
            // Adding runs a group ahead, so that the CPU has work while unpacking waits for its results.
            let mut codes = self.codes(window.slide(), line_ends.plane(self.simd));
            for text in groups {
                let next = self.codes(window.slide(), line_ends.plane(self.simd));
                unpack(self.simd, std::mem::replace(&mut codes, next), &self.symbols, text);
            }
            unpack(self.simd, codes, &self.symbols, last);
        }
        band.answer_len()
    }

    /// Returns the length of the answers and their titles.
    #[inline(always)]
    fn print_run(&self, run: Run, words: &NarrowWords, titles: &mut Titles, text: &mut [u8]) -> usize {
        let (room, mut unused, mut answers) = (text.len(), text, [0; GROUP]);
        let (marks, shapes) = (&words.marks[run.start - 1..run.end + 1], &words.shapes[run.start - 1..run.end + 1]);
        let line_ends = words.line_ends[run.start..run.end].as_chunks().0;
        titles.seek(run.field);
        for (group, line_ends) in line_ends.iter().enumerate() {
            let (marks, shapes) = (narrow::around(marks, group), narrow::around(shapes, group));
            let view = narrow::view(self.simd, marks, shapes, self.neighbours);
            unpack(
                self.simd,
                self.codes(view, Plane::load_array_ref(self.simd, line_ends)),
                &self.symbols,
                &mut answers,
            );
            let (place, mut at) = (&mut unused[..SLACK], 0);
            for (answer, &shape) in answers.as_chunks::<WORD>().0.iter().zip(&shapes[1..]) {
                if self.titles && Shape(shape).opens_field() {
                    at += titles.write(&mut place[at..]);
                }
                place[at..at + WORD].copy_from_slice(answer);
                at += Shape(shape).answer_len();
            }
            unused = &mut unused[at..];
        }
        room - unused.len()
    }
}
