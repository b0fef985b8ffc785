//! Turns a batch into the text of its answers.
//!
//! The kernel writes whole groups, past the end of a field. What comes next covers the excess.

use fearless_simd::prelude::*;

use super::title::{TITLE_BYTES, Title};
use crate::format::{Format, Neighbours};
use crate::kernel::add::add_across;
use crate::kernel::cycle::{BitCycle, ByWidth};
use crate::kernel::tiny::{self, Shape};
use crate::kernel::unpack::{Symbols, overprint, symbols, unpack};
use crate::kernel::window::{View, Window};
use crate::kernel::{GROUP, Kernel, LANES, Plane, WORD, with_simd};
use crate::parse::batch::{Band, Batch, Marks, Piece, TinyFields, TinyRun};
use crate::reference;

/// One worker's buffers, reused from batch to batch.
#[derive(Default)]
pub struct Answers {
    text: Vec<u8>,
    title: Title,
    line_ends: ByWidth<BitCycle>,
}

impl Answers {
    pub fn write(&mut self, kernel: Kernel, format: Format, batch: &Batch) -> &[u8] {
        let neighbours = format.neighbours;
        let len = if kernel == Kernel::SCALAR {
            self.write_by_reference(format, batch)
        } else {
            with_simd!(kernel, simd, const neighbours => self.write_pieces(Printer::new(simd, format, neighbours), batch))
        };
        &self.text[..len]
    }

    fn write_by_reference(&mut self, format: Format, batch: &Batch) -> usize {
        self.text.clear();
        for band in batch.bands() {
            if band.opens_field() {
                reference::title(format, band.field, &mut self.text);
            }
            let is_marked = |row, column| batch.is_marked(&band, row, column);
            reference::answer(format, band.rows as usize, band.columns as usize, is_marked, &mut self.text);
        }
        self.text.len()
    }

    #[inline(always)]
    fn write_pieces<S: Simd>(&mut self, printer: Printer<S>, batch: &Batch) -> usize {
        let mut at = 0;
        for piece in &batch.pieces {
            at = match piece {
                Piece::Band(band) => self.write_band(printer, at, band, batch.bits.words()),
                Piece::Tiny(run) => self.write_tiny_run(printer, at, *run, &batch.tiny),
            };
        }
        at
    }

    /// Writes from `at` on, and returns where the answer ends.
    #[inline(always)]
    fn write_band<S: Simd>(&mut self, printer: Printer<S>, mut at: usize, band: &Band, words: &[u64]) -> usize {
        let (Marks::Top(start) | Marks::Rest(start)) = band.marks else { return at };
        let (pitch, len) = (band.pitch(), band.answer_len());
        let mut text = room(&mut self.text, at, TITLE_BYTES + len + GROUP);
        if printer.titles && band.opens_field() {
            self.title.prepare(band.field);
            let title_len = self.title.write(band.field, &mut text.as_chunks_mut().0[0]);
            (text, at) = (&mut text[title_len..], at + title_len);
        }
        let mut line_ends = self.line_ends.get(pitch - 1, || BitCycle::columns(pitch, [pitch - 1])).start();
        let mut window = Window::new(printer.simd, words, start, pitch, printer.neighbours);
        for text in &mut text.as_chunks_mut().0[..len.div_ceil(GROUP)] {
            printer.print(window.slide(), line_ends.plane(printer.simd), text);
        }
        at + len
    }

    #[inline(always)]
    fn write_tiny_run<S: Simd>(
        &mut self,
        printer: Printer<S>,
        mut at: usize,
        mut run: TinyRun,
        fields: &TinyFields,
    ) -> usize {
        const FIELD_BYTES: usize = TITLE_BYTES + WORD;
        let mut answers = [0; GROUP];
        while run.start < run.end {
            let count = self.title.prepare(run.field).min(run.end - run.start);
            let (title, text) = (self.title, room(&mut self.text, at, (count + LANES) * FIELD_BYTES));
            let marks = fields.marks[run.start..].as_chunks().0;
            let shapes = fields.shapes[run.start..].as_chunks::<LANES>().0;
            let mut len = 0;
            for ((&marks, shapes), done) in marks.iter().zip(shapes).zip((0..count).step_by(LANES)) {
                let simd = printer.simd;
                let (view, line_ends) =
                    tiny::view(Plane::load_array(simd, marks), Plane::load_array_ref(simd, shapes), printer.neighbours);
                printer.print(view, line_ends, &mut answers);
                for (lane, answer) in answers.as_chunks::<WORD>().0.iter().enumerate() {
                    if done + lane == count {
                        break;
                    }
                    let text = &mut text[len..len + FIELD_BYTES];
                    let number = run.field + (done + lane) as u64;
                    let title_len =
                        if printer.titles { title.write(number, &mut text.as_chunks_mut().0[0]) } else { 0 };
                    text[title_len..title_len + WORD].copy_from_slice(answer);
                    len += title_len + Shape(shapes[lane]).answer_len();
                }
            }
            (run.start, run.field, at) = (run.start + count, run.field + count as u64, at + len);
        }
        at
    }
}

#[inline(always)]
fn room(text: &mut Vec<u8>, at: usize, len: usize) -> &mut [u8] {
    if text.len() < at + len {
        text.resize(at + len, 0);
    }
    &mut text[at..at + len]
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
    fn print(&self, view: View<S>, line_ends: Plane<S>, text: &mut [u8; GROUP]) {
        let counts = add_across(view.left, view.own, view.right);
        unpack(self.simd, overprint(counts, view.marks & self.shown, line_ends), &self.symbols, text);
    }
}
