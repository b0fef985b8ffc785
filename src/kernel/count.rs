//! The kernel's loops: one for rows that lie in a flat bit string, and a pair for narrow words.
//!
//! Each plane goes through the same steps: line up the neighbours, add, overprint, unpack.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::add::{Neighbours, Planes, View, add_across};
use super::buffer::Buffer;
use super::codes::{LINE_END, MARK, PLANES, Symbols, load_planes, overprint, store_planes};
use super::cycle::Cycle;
use super::narrow::{self, Shape, Words};
use super::unpack::unpack;
use super::window::{Window, load};
use super::{Kernel, Plane, WIDEST, WORD, with_simd};

/// Does what [`with_simd`] does, with a copy for each neighbourhood too, so that each holds only its own adders.
macro_rules! with_neighbours {
    ($counter:expr, $simd:ident, $neighbours:ident => $work:expr) => {
        match $counter.neighbours {
            Neighbours::Four => with_simd!($counter.kernel, $simd => {
                let $neighbours = Neighbours::Four;
                $work
            }),
            Neighbours::Eight => with_simd!($counter.kernel, $simd => {
                let $neighbours = Neighbours::Eight;
                $work
            }),
            Neighbours::Nine => with_simd!($counter.kernel, $simd => {
                let $neighbours = Neighbours::Nine;
                $work
            }),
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
    /// The byte of `words` at which the rows begin.
    pub first_byte: usize,
    /// The bits in all the rows.
    pub len: usize,
    pub pitch: usize,
    /// What [`Cycle::last_column`] makes of the pitch.
    pub last_column: &'a Cycle,
}

/// Turns marks into counts, a byte for each bit.
#[derive(Clone, Copy)]
pub struct Counter {
    kernel: Kernel,
    neighbours: Neighbours,
    symbols: Symbols,
    /// All ones if a marked cell prints a symbol of its own, and zero if it prints its count.
    shows_marks: u64,
    /// All ones if the last column prints a line end, and zero if it holds cells.
    shows_line_ends: u64,
}

impl Counter {
    /// Writes each count as a number.
    pub fn new(kernel: Kernel, neighbours: Neighbours) -> Self {
        Self {
            kernel,
            neighbours,
            symbols: std::array::from_fn(|code| code as u8),
            shows_marks: 0,
            shows_line_ends: 0,
        }
    }

    /// Writes text instead: `zero` or a digit for each count, and a line end in the last column.
    /// A marked cell prints `mark`, if there is one.
    pub fn printing(mut self, zero: u8, mark: Option<u8>) -> Self {
        self.symbols[0] = zero;
        self.symbols[1..LINE_END].copy_from_slice(b"123456789");
        self.symbols[LINE_END..MARK].fill(b'\n');
        self.shows_line_ends = !0;
        if let Some(mark) = mark {
            self.symbols[MARK..].fill(mark);
            self.shows_marks = !0;
        }
        self
    }

    /// Writes `rows.len` bytes. If `output` has room past those, it is written over.
    #[inline(never)]
    pub fn count(&self, rows: &Rows<'_>, output: &mut [u8]) {
        with_neighbours!(self, simd, neighbours => self.count_with(simd, neighbours, rows, output));
    }

    /// Adds up the words in the range, and leaves their codes in `scratch` to be unpacked. Narrow words
    /// always have line ends, so the counter must be [`printing`](Self::printing).
    ///
    /// One loop for both stages would run out of registers, and `mines-tiny` and `adjacent-30`
    /// would take a tenth longer here. For flat rows, two loops are the slower.
    #[inline(never)]
    pub fn add_narrow<'a>(
        &self,
        words: &'a Words,
        range: Range<usize>,
        scratch: &'a mut Buffer<u64>,
    ) -> NarrowCodes<'a> {
        let shapes = &words.shapes[range.clone()];
        let codes = scratch.spare(PLANES * range.len());
        with_neighbours!(self, simd, neighbours => {
            self.add_narrow_with(simd, neighbours, words, range, codes)
        });
        NarrowCodes {
            codes,
            shapes,
            symbols: self.symbols,
        }
    }

    #[inline(always)]
    fn count_with<S: Simd>(
        &self,
        simd: S,
        neighbours: Neighbours,
        rows: &Rows<'_>,
        output: &mut [u8],
    ) {
        let cells = Plane::<S>::LEN * WORD;
        let bytes = bytemuck::cast_slice(rows.words);
        let mut window = Window::new(simd, bytes, rows.first_byte, rows.pitch, neighbours);
        let mut last_columns = rows.last_column.start();
        let mut add_next = inlined!(|| {
            let last_column = load(simd, last_columns.read(cells / 8));
            let view = window.slide(last_column);
            self.codes(view, last_column & self.shows_line_ends)
        });

        // Adding runs a plane ahead, so that the CPU has work while unpacking waits for its results.
        let planes_before_last = rows.len.saturating_sub(1) / cells;
        let (places, last_place) = output.split_at_mut(planes_before_last * cells);
        let mut codes = add_next();
        for place in places.chunks_exact_mut(cells) {
            let next_codes = add_next();
            unpack(simd, codes, &self.symbols, place);
            codes = next_codes;
        }

        if last_place.len() >= cells {
            unpack(simd, codes, &self.symbols, &mut last_place[..cells]);
        } else {
            // A board's counts go into the caller's slice, which has no room past its end.
            let mut roomy = [0; WIDEST];
            unpack(simd, codes, &self.symbols, &mut roomy[..cells]);
            last_place.copy_from_slice(&roomy[..last_place.len()]);
        }
    }

    #[inline(always)]
    fn add_narrow_with<S: Simd>(
        &self,
        simd: S,
        neighbours: Neighbours,
        words: &Words,
        range: Range<usize>,
        codes: &mut [u64],
    ) {
        let lanes = Plane::<S>::LEN;
        let len = range.len().next_multiple_of(lanes);
        // Each list is taken with one more word on both sides.
        let around = range.start - 1..range.start + len + 1;
        let marks = &words.marks.with_room()[around.clone()];
        let shapes = &words.shapes.with_room()[around.clone()];
        let line_ends = &words.line_ends.with_room()[around];

        let places = codes[..PLANES * len].chunks_exact_mut(PLANES * lanes);
        for (index, place) in places.enumerate() {
            let around = index * lanes..(index + 1) * lanes + 2;
            let line_ends = Plane::<S>::from_slice(simd, &line_ends[around.clone()][1..=lanes]);
            let view = narrow::view(simd, &marks[around.clone()], &shapes[around], neighbours);
            store_planes::<S>(self.codes(view, line_ends), place);
        }
    }

    #[inline(always)]
    fn codes<S: Simd>(&self, view: View<S>, line_ends: Plane<S>) -> Planes<S> {
        let counts = add_across::<S>(view.left, view.own, view.right);
        overprint::<S>(counts, view.marks & self.shows_marks, line_ends)
    }
}

/// Narrow words that have been added up, and are yet to be unpacked.
pub struct NarrowCodes<'a> {
    /// The planes of each register of words, with room after the last.
    codes: &'a [u64],
    shapes: &'a [u64],
    symbols: Symbols,
}

impl NarrowCodes<'_> {
    /// How many words there are.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.shapes.len()
    }

    /// Hands `take` each word's shape, and 64 bytes that open with its answer. `simd` must be that
    /// of the kernel that added.
    #[inline(always)]
    pub fn unpack<S: Simd>(self, simd: S, mut take: impl FnMut(Shape, &[u8; WORD])) {
        let lanes = Plane::<S>::LEN;
        // Full registers go apart from the last, so that their lanes need no test.
        let full = self.shapes.chunks_exact(lanes);
        let last_shapes = full.remainder();
        let last_codes = &self.codes[full.len() * PLANES * lanes..];
        for (shapes, codes) in full.zip(self.codes.chunks_exact(PLANES * lanes)) {
            self.unpack_register(simd, shapes, codes, &mut take);
        }
        self.unpack_register(simd, last_shapes, last_codes, &mut take);
    }

    #[inline(always)]
    fn unpack_register<S: Simd>(
        &self,
        simd: S,
        shapes: &[u64],
        codes: &[u64],
        take: &mut impl FnMut(Shape, &[u8; WORD]),
    ) {
        let mut answers = [[0; WORD]; WIDEST / WORD];
        let text = answers[..Plane::<S>::LEN].as_flattened_mut();
        unpack(simd, load_planes(simd, codes), &self.symbols, text);

        let mut give = inlined!(|lane: usize| {
            if lane < Plane::<S>::LEN && lane < shapes.len() {
                take(Shape(shapes[lane]), &answers[lane]);
            }
        });
        // The compiler would not unroll a loop here, and the answers would go by way of memory.
        give(0);
        give(1);
        give(2);
        give(3);
        give(4);
        give(5);
        give(6);
        give(7);
    }
}
