//! Adding and unpacking as loops of their own, so that benchmarks can time them apart.
//!
//! The kernel itself joins the two, and takes less than their sum.

use fearless_simd::prelude::*;

use super::add::{Neighbours, add_across};
use super::buffer::Buffer;
use super::codes::{PLANES, Symbols, load_planes, store_planes};
use super::count::margin;
use super::cycle::Cycle;
use super::unpack::unpack;
use super::window::{Window, load};
use super::{Kernel, Plane, WIDEST, WORD, with_simd};

/// A board on its way from marks to counts of eight neighbours.
pub struct Stages {
    kernel: Kernel,
    columns: usize,
    last_column: Cycle,
    /// The marks, with a margin on each side.
    marks: Buffer<u64>,
    planes: Vec<u64>,
    counts: Vec<u8>,
}

impl Stages {
    /// Takes a bit for each cell. They must make whole rows, and fill whole planes on every kernel.
    pub fn new(kernel: Kernel, columns: usize, words: &[u64]) -> Self {
        let cells = words.len() * WORD;
        assert!(cells.is_multiple_of(columns) && cells.is_multiple_of(WIDEST));
        let margin = vec![0; margin(columns)];
        let mut marks = Buffer::default();
        marks.extend(&[&margin, words, &margin].concat());
        Self {
            kernel,
            columns,
            last_column: Cycle::last_column(columns),
            marks,
            planes: vec![0; PLANES * words.len()],
            counts: vec![0; cells],
        }
    }

    /// Turns the marks into planes.
    pub fn add(&mut self) {
        with_simd!(self.kernel, simd => self.add_with(simd));
    }

    /// Turns the planes into counts.
    pub fn unpack(&mut self) -> &[u8] {
        with_simd!(self.kernel, simd => self.unpack_with(simd));
        &self.counts
    }

    #[inline(always)]
    fn add_with<S: Simd>(&mut self, simd: S) {
        let bytes = bytemuck::cast_slice(self.marks.with_room());
        let start = margin(self.columns) * size_of::<u64>();
        let mut window = Window::new(simd, bytes, start, self.columns, Neighbours::Eight);
        let mut last_columns = self.last_column.start();
        for place in self.planes.chunks_exact_mut(PLANES * Plane::<S>::LEN) {
            let view = window.slide(load(simd, last_columns.read(S::u8s::LEN)));
            store_planes::<S>(add_across::<S>(view.left, view.own, view.right), place);
        }
    }

    #[inline(always)]
    fn unpack_with<S: Simd>(&mut self, simd: S) {
        let numbers: Symbols = std::array::from_fn(|code| code as u8);
        let planes = self.planes.chunks_exact(PLANES * Plane::<S>::LEN);
        let places = self.counts.chunks_exact_mut(Plane::<S>::LEN * WORD);
        for (planes, place) in planes.zip(places) {
            unpack(simd, load_planes(simd, planes), &numbers, place);
        }
    }
}
