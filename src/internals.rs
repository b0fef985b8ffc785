//! What tests, benchmarks and fuzz targets need. None of it is promised to users.

use fearless_simd::prelude::*;

pub use crate::judge::field::{Field, Spelling, reference_answer};
pub use crate::judge::random::Random;
use crate::kernel::add::add_across;
use crate::kernel::bits::Bits;
use crate::kernel::unpack::{symbols, unpack};
use crate::kernel::window::{Window, margin};
use crate::kernel::{GROUP, Kernel, LANES, Plane, WORD, inlined, with_simd};
use crate::stream::Solver;
use crate::text::format::{Format, Neighbours};
use crate::text::layout::Layout;
use crate::text::pack::Packer;

pub fn with_block_size(solver: Solver, bytes: usize) -> Solver {
    solver.with_block_size(bytes)
}

/// The kernel's three stages, to be run one at a time on the rows of one Minesweeper field.
pub struct Stages {
    kernel: Kernel,
    rows: Vec<u8>,
    pitch: usize,
    bits: Bits,
    planes: Vec<[[u64; LANES]; 4]>,
    text: Vec<[u8; GROUP]>,
}

impl Stages {
    pub fn new(kernel: Kernel, rows: Vec<u8>, columns: usize) -> Self {
        let groups = rows.len().div_ceil(GROUP);
        let (planes, text) = (vec![Default::default(); groups], vec![[0; GROUP]; groups]);
        Self { kernel, rows, pitch: columns + 1, bits: Bits::default(), planes, text }
    }

    /// Returns whether the rows are well formed.
    pub fn pack(&mut self) -> bool {
        let (layout, margin) = (Layout::clean(Format::MINESWEEPER), margin(self.pitch));
        let (mut packer, sides) = (Packer::new(layout), (self.rows.len() / self.pitch, self.pitch - 1));
        self.bits.truncate(0);
        let words = &mut self.bits.grow_words(2 * margin + self.rows.len() / WORD + 1)[margin..];
        packer.pack(self.kernel, &self.rows, sides, words, 0)
    }

    pub fn add(&mut self) {
        with_simd!(self.kernel, simd => {
            let mut window = Window::new(simd, self.bits.words(), margin(self.pitch), self.pitch, Neighbours::Eight);
            for planes in &mut self.planes {
                let view = window.slide();
                let [a, b, c, d] = add_across(view.left, view.own, view.right);
                *planes = [*a, *b, *c, *d];
            }
        });
    }

    /// Returns a digit for each byte of the rows.
    pub fn unpack(&mut self) -> &[u8] {
        let symbols = symbols(Format::MINESWEEPER);
        with_simd!(self.kernel, simd => {
            for (&[a, b, c, d], text) in self.planes.iter().zip(&mut self.text) {
                let load = inlined!(|words| Plane::load_array(simd, words));
                let planes = [load(a), load(b), load(c), load(d)];
                unpack(simd, planes, &symbols, text);
            }
        });
        &self.text.as_flattened()[..self.rows.len()]
    }
}
