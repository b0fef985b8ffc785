//! Tiny fields, whose whole answer fits in a word. Four of them share a register, one in each lane.

use fearless_simd::prelude::*;

use super::add::{Column, add_down};
use super::layout::Layout;
use super::pack::{PAIR, Packer, leading_ones};
use super::squeeze::squeeze;
use super::window::View;
use super::{Plane, WORD};
use crate::format::Neighbours;

/// Sides have one digit.
pub const LONGEST_SIDE: usize = 9;

/// The sides of a tiny field, in a form that loads straight into a lane: the pitch in the lowest
/// byte, and the answer's length in the next.
#[derive(Clone, Copy, Default)]
pub struct Shape(pub u64);

impl Shape {
    #[inline(always)]
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let (pitch, len) = (columns + 1, rows * (columns + 1));
        (len <= WORD).then_some(Self((len << 8 | pitch) as u64))
    }

    pub fn pitch(self) -> usize {
        usize::from(self.0 as u8)
    }

    #[inline(always)]
    pub fn answer_len(self) -> usize {
        usize::from((self.0 >> 8) as u8)
    }
}

/// The first two words of a [`Template`](super::layout::Template): with padding, a tiny field's text
/// may fill both.
pub struct TinyTemplate {
    unmarked: [[u8; WORD]; 2],
    kept: [u64; 2],
}

impl TinyTemplate {
    pub fn new(layout: Layout, columns: usize) -> Self {
        let template = layout.template(columns);
        let unmarked = template.unmarked.start().read().as_chunks().0;
        let padding: [u64; 2] = bytemuck::cast(*template.padding.start().read());
        Self { unmarked: [unmarked[0], unmarked[1]], kept: [!padding[0], !padding[1]] }
    }

    /// Packs the rows in `text[..len]`, if they fit this template. Any bits past theirs are noise.
    #[inline(always)]
    pub fn pack<S: Simd>(&self, simd: S, layout: Layout, text: &[u8; PAIR], len: usize) -> Option<u64> {
        let (text, inside) = (text.as_chunks().0, leading_ones(len).as_chunks().0);
        let mut packer = Packer::new(simd, layout);
        let mut marks = packer.word(&text[0], &self.unmarked[0], &inside[0]);
        if layout.has_padding() {
            let more = squeeze(simd, packer.word(&text[1], &self.unmarked[1], &inside[1]), self.kept[1]);
            marks = squeeze(simd, marks, self.kept[0]) | more.unbounded_shl(self.kept[0].count_ones());
        }
        packer.all_fitted().then_some(marks)
    }
}

/// Lines up the neighbours of four tiny fields, and finds their line ends. Shifting within a lane
/// brings in the zeros that lie outside a field.
#[inline(always)]
pub fn view<S: Simd>(marks: Plane<S>, shapes: Plane<S>, neighbours: Neighbours) -> (View<S>, Plane<S>) {
    let pitches = shapes & 0xff;
    // Clear the noise past each field. The `& 63` keeps the shift in range for an unused lane.
    let past_end = Plane::splat(marks.token(), WORD as u64) - (shapes >> 8);
    let marks = marks & Plane::splat(marks.token(), !0) >> (past_end & 63);
    let Column { own, beside: [ones, twos], .. } = add_down(marks << pitches, marks, marks >> pitches, neighbours);
    let mut line_ends = (Plane::splat(marks.token(), 1) << pitches) >> 1;
    // Copy the first row's line end to two rows, then four, eight and nine.
    for distance in [pitches, pitches << 1, pitches << 2, pitches] {
        line_ends |= line_ends << distance;
    }
    (View { marks, left: [ones << 1, twos << 1], own, right: [ones >> 1, twos >> 1] }, line_ends)
}
