//! Text to bits, checking every byte on the way.
//!
//! Whatever the layout, the result has a bit for each cell and a 0 for each line end:
//!
//! ```text
//! text   * . . ␍ ␊ . * . ␍ ␊
//! bits   1 0 0   0 0 1 0   0
//! ```
//!
//! This code only notices that rows are not as expected. The careful reader finds out why.

mod compare;
mod flat;
pub mod narrow;
mod padded;
mod squeeze;

use fearless_simd::Simd;

use super::layout::{Layout, with_kind};
use crate::kernel::bits::put;
use crate::kernel::cycle::ByWidth;
use crate::kernel::narrow::{MOST_COLUMNS, Shape};
use crate::kernel::{Kernel, inlined, with_simd};
pub use compare::pack_bytes;

/// Packs rows of one layout, and keeps what it works out for each width.
pub struct Packer {
    layout: Layout,
    clean: ByWidth<flat::Template>,
    narrow: Option<Box<narrow::Templates>>,
}

impl Packer {
    pub fn new(layout: Layout) -> Self {
        Self { layout, clean: ByWidth::default(), narrow: None }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    pub fn narrow_templates(&mut self) -> &narrow::Templates {
        self.narrow.get_or_insert_with(|| narrow::templates(self.layout))
    }

    /// Packs the first rows of `text` into zeroed words, from bit `at` of the first on. Returns
    /// whether they fit the layout.
    pub fn pack(&mut self, kernel: Kernel, text: &[u8], sides: (usize, usize), words: &mut [u64], at: usize) -> bool {
        let layout = self.layout;
        with_simd!(kernel, simd => with_kind!(layout => self.pack_inline(simd, layout, text, sides, words, at)))
    }

    /// The same, for a caller that has already fixed the instruction set and the kind of layout.
    #[inline(always)]
    pub fn pack_inline<S: Simd>(
        &mut self,
        simd: S,
        layout: Layout,
        text: &[u8],
        (rows, columns): (usize, usize),
        words: &mut [u64],
        mut at: usize,
    ) -> bool {
        let len = rows * layout.row_len(columns);
        if !layout.is_padded {
            let template = self.clean.get(columns, || flat::Template::new(self.layout.unmarked_row(columns)));
            return flat::pack(simd, layout, template, text, len, words, at);
        }
        if columns > MOST_COLUMNS {
            return padded::pack(simd, layout, &text[..len], columns, words, at);
        }
        let copy;
        let text = if let Some(text) = text.get(..len + narrow::REACH) {
            text
        } else {
            copy = [&text[..len], &[0; narrow::REACH]].concat();
            &copy
        };
        let append = inlined!(|marks: u64, shape: Shape| {
            put(words, at, marks);
            at += shape.answer_len();
        });
        self.narrow_templates()[columns - 1].pack(simd, layout, text, rows * (columns + 1), append)
    }
}
