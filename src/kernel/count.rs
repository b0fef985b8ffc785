//! The kernel's two loops: one for rows that lie in a flat bit string, and one for narrow words.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::add::{Neighbours, Planes, View, add_across};
use super::cycle::Cycle;
use super::narrow::{self, Shape, Words};
use super::unpack::{LINE_END, MARK, Symbols, overprint, unpack};
use super::window::{Window, load};
use super::{Kernel, Plane, WIDEST, WORD, with_simd};

/// Compiles an expression once for each neighbourhood, so that each copy holds only its own adders.
macro_rules! with_neighbours {
    ($counter:expr, $simd:ident, $neighbours:ident => $work:expr) => {
        match $counter.neighbours {
            Neighbours::Four => with_simd!($counter.kernel, $simd => { let $neighbours = Neighbours::Four; $work }),
            Neighbours::Eight => with_simd!($counter.kernel, $simd => { let $neighbours = Neighbours::Eight; $work }),
            Neighbours::Nine => with_simd!($counter.kernel, $simd => { let $neighbours = Neighbours::Nine; $work }),
        }
    };
}

/// The words that must lie on each side of some [`Rows`]: enough for the row above, or the one below.
#[inline(always)]
pub fn margin(pitch: usize) -> usize {
    pitch / WORD + 1
}

/// Whole rows in a bit string, with a [`margin`] on each side and room after that.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub words: &'a [u64],
    /// The byte of `words` at which they begin, and their bits.
    pub start: usize,
    pub len: usize,
    pub pitch: usize,
    /// What [`Cycle::last_column`] makes of the pitch.
    pub last_column: &'a Cycle,
}

/// Takes the counts of narrow words. It is handed over and back, so that it can stay in registers.
pub trait Sink {
    fn take(&mut self, counts: &[u8; WORD], shape: Shape);
}

/// Turns marks into counts, a byte for each bit.
#[derive(Clone, Copy)]
pub struct Counter {
    kernel: Kernel,
    neighbours: Neighbours,
    symbols: Symbols,
    /// All ones if marks, or the last column, print a symbol of their own and not a count.
    shows_marks: u64,
    shows_line_ends: u64,
}

impl Counter {
    /// Writes each count as a number.
    pub fn new(kernel: Kernel, neighbours: Neighbours) -> Self {
        let symbols = std::array::from_fn(|code| code as u8);
        Self {
            kernel,
            neighbours,
            symbols,
            shows_marks: 0,
            shows_line_ends: 0,
        }
    }

    /// Writes these digits, `line_end` in the last column, and `mark`, if there is one, for a marked cell.
    pub fn printing(mut self, digits: [u8; 10], line_end: u8, mark: Option<u8>) -> Self {
        self.symbols[..LINE_END].copy_from_slice(&digits);
        self.symbols[LINE_END..MARK].fill(line_end);
        self.symbols[MARK..].fill(mark.unwrap_or_default());
        Self {
            shows_marks: if mark.is_some() { !0 } else { 0 },
            shows_line_ends: !0,
            ..self
        }
    }

    /// Writes `rows.len` bytes. If `output` has room past those, it is written over.
    #[inline(never)]
    pub fn count(&self, rows: &Rows<'_>, output: &mut [u8]) {
        with_neighbours!(self, simd, neighbours => self.count_with(simd, neighbours, rows, output));
    }

    /// Hands the sink each word in order.
    #[inline(always)]
    pub fn count_narrow<T: Sink>(&self, words: &Words, range: Range<usize>, sink: T) -> T {
        with_neighbours!(self, simd, neighbours => self.count_narrow_with(simd, neighbours, words, range, sink))
    }

    #[inline(always)]
    fn count_with<S: Simd>(
        &self,
        simd: S,
        neighbours: Neighbours,
        rows: &Rows<'_>,
        output: &mut [u8],
    ) {
        let mut window = Window::new(
            simd,
            bytemuck::cast_slice(rows.words),
            rows.start,
            rows.pitch,
            neighbours,
        );
        let (mut last_column, cells) = (rows.last_column.start(), Plane::<S>::LEN * WORD);
        let mut next = inlined!(|| {
            let edge = load(simd, last_column.read(cells / 8));
            self.codes(window.slide(!edge), edge & self.shows_line_ends)
        });
        // Adding runs a plane ahead, so that the CPU has work while unpacking waits for its results.
        let (mut codes, (whole, last)) = (
            next(),
            output.split_at_mut(rows.len.saturating_sub(1) / cells * cells),
        );
        for place in whole.chunks_exact_mut(cells) {
            unpack(
                simd,
                std::mem::replace(&mut codes, next()),
                &self.symbols,
                place,
            );
        }
        if last.len() >= cells {
            return unpack(simd, codes, &self.symbols, &mut last[..cells]);
        }
        let mut roomy = [0; WIDEST];
        unpack(simd, codes, &self.symbols, &mut roomy[..cells]);
        last.copy_from_slice(&roomy[..last.len()]);
    }

    #[inline(always)]
    fn count_narrow_with<S: Simd, T: Sink>(
        &self,
        simd: S,
        neighbours: Neighbours,
        words: &Words,
        range: Range<usize>,
        mut sink: T,
    ) -> T {
        let lanes = Plane::<S>::LEN;
        let (marks, shapes, line_ends) = (
            words.marks.with_room(),
            words.shapes.with_room(),
            words.line_ends.with_room(),
        );
        for at in range.clone().step_by(lanes) {
            let around = at - 1..at + lanes + 1;
            let view = narrow::view(simd, &marks[around.clone()], &shapes[around], neighbours);
            let codes = self.codes(
                view,
                Plane::<S>::from_slice(simd, &line_ends[at..at + lanes]),
            );
            let mut counts = [[0; WORD]; WIDEST / WORD];
            unpack(
                simd,
                codes,
                &self.symbols,
                counts[..lanes].as_flattened_mut(),
            );
            let mut give = inlined!(|lane: usize| {
                if lane < lanes && at + lane < range.end {
                    sink.take(&counts[lane], Shape(shapes[at + lane]));
                }
            });
            // The compiler would not unroll a loop, and the counts would go by way of memory.
            _ = (
                give(0),
                give(1),
                give(2),
                give(3),
                give(4),
                give(5),
                give(6),
                give(7),
            );
        }
        sink
    }

    #[inline(always)]
    fn codes<S: Simd>(&self, view: View<S>, line_ends: Plane<S>) -> Planes<S> {
        overprint::<S>(
            add_across::<S>(view.left, view.own, view.right),
            view.marks & self.shows_marks,
            line_ends,
        )
    }
}
