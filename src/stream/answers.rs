//! Turns a batch into the text of its answers.
//!
//! The kernel writes whole groups, past the end of a field. What comes next covers the excess.

use fearless_simd::prelude::*;

use super::title::{TITLE_BYTES, Titles};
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
    titles: Titles,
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
        let room = batch.answer_len() + (batch.most_fields() + 1) * TITLE_BYTES + GROUP;
        self.text.resize(self.text.len().max(room), 0);
        let (mut unused, words) = (&mut self.text[..room], batch.bits.words());
        for piece in &batch.pieces {
            let len = match *piece {
                Piece::Band(band) => {
                    if printer.titles && band.opens_field() {
                        let (stencil, pairs) = self.titles.from(band.field);
                        let len = stencil.write(pairs[0], unused);
                        unused = &mut unused[len..];
                    }
                    let columns = band.columns as usize;
                    let line_ends = self.line_ends.get(columns, move || BitCycle::columns(columns + 1, [columns]));
                    printer.print_band(band, words, line_ends, unused)
                }
                Piece::Tiny(run) => printer.print_tiny_run(run, &batch.tiny, &mut self.titles, unused),
            };
            unused = &mut unused[len..];
        }
        room - unused.len()
    }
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

    /// Returns the answer's length.
    #[inline(always)]
    fn print_band(&self, band: Band, words: &[u64], line_ends: &BitCycle, text: &mut [u8]) -> usize {
        let (Marks::Top(start) | Marks::Rest(start)) = band.marks else { unreachable!("tiny fields come in runs") };
        let mut window = Window::new(self.simd, words, start, band.pitch(), self.neighbours);
        let mut line_ends = line_ends.start();
        for text in text[..band.answer_len() + GROUP - 1].as_chunks_mut().0 {
            self.print(window.slide(), line_ends.plane(self.simd), text);
        }
        band.answer_len()
    }

    /// Returns the length of the answers and their titles.
    #[inline(always)]
    fn print_tiny_run(&self, mut run: TinyRun, fields: &TinyFields, titles: &mut Titles, text: &mut [u8]) -> usize {
        let (len, mut unused, mut answers) = (text.len(), text, [0; GROUP]);
        while run.start < run.end {
            let (stencil, pairs) = titles.from(run.field);
            let pairs = &pairs[..pairs.len().min(run.end - run.start)];
            let marks = &fields.marks[run.start..].as_chunks().0[..pairs.len().div_ceil(LANES)];
            let shapes = &fields.shapes[run.start..].as_chunks::<LANES>().0[..marks.len()];
            for (group, (&marks, shapes)) in marks.iter().zip(shapes).enumerate() {
                let (marks, lanes) = (Plane::load_array(self.simd, marks), Plane::load_array_ref(self.simd, shapes));
                let (view, line_ends) = tiny::view(marks, lanes, self.neighbours);
                self.print(view, line_ends, &mut answers);
                for (lane, answer) in answers.as_chunks::<WORD>().0.iter().enumerate() {
                    let Some(&pair) = pairs.get(group * LANES + lane) else { break };
                    let place = &mut unused[..TITLE_BYTES + WORD];
                    let start = if self.titles { stencil.write(pair, place) } else { 0 };
                    place[start..start + WORD].copy_from_slice(answer);
                    unused = &mut unused[start + Shape(shapes[lane]).answer_len()..];
                }
            }
            (run.start, run.field) = (run.start + pairs.len(), run.field + pairs.len() as u64);
        }
        len - unused.len()
    }
}
