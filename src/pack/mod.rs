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

pub mod board;
mod compare;
mod flat;
mod padded;
mod portable;
mod run;
mod squeeze;

use crate::format::layout::{Ending, Layout, with_kind};
use crate::format::rules::Rules;
use crate::kernel::buffer::Text;
use crate::kernel::cycle::Cycles;
use crate::kernel::narrow::Words;
use crate::kernel::with_simd;

/// A text this short would not make up for building a run's templates.
const SHORT_TEXT: usize = 128;

/// Packs rows of one layout, and keeps the templates that it works out for each width.
pub struct Packer {
    rules: Rules,
    pub layout: Layout,
    flat: Cycles,
    narrow: Option<run::Templates>,
}

impl Packer {
    pub fn new(rules: Rules, layout: Layout) -> Self {
        Self {
            rules,
            layout,
            flat: Cycles::default(),
            narrow: None,
        }
    }

    /// Packs whole rows into zeroed words, from bit `used` of the first on. Returns whether they fit the layout.
    #[inline(always)]
    pub fn pack(&mut self, text: Text<'_>, columns: usize, words: &mut [u64], used: usize) -> bool {
        let layout = &self.layout;
        if layout.is_padded {
            with_simd!(self.rules.kernel, simd => padded::pack(simd, *layout, text, columns, words, used))
        } else {
            let template = self.flat.get(columns, || flat::template(*layout, columns));
            with_simd!(self.rules.kernel, simd => flat::pack(simd, *layout, template, text, words, used))
        }
    }

    /// If a run can open with a field of these sides, appends whole fields for as long as they fit the
    /// layout and their headers have this ending. Returns the bytes used.
    #[inline(always)]
    pub fn pack_run(
        &mut self,
        text: Text<'_>,
        [rows, columns]: [usize; 2],
        ending: Ending,
        words: &mut Words,
    ) -> usize {
        if self.narrow.is_none() && text.len() < SHORT_TEXT {
            return 0;
        }
        let layout = self.layout;
        let templates = self
            .narrow
            .get_or_insert_with(|| run::Templates::new(layout, &self.rules));
        if !templates.take(rows, columns) {
            return 0;
        }
        with_simd!(self.rules.kernel, simd => with_kind!(layout => {
            // A constant costs less to compare with. Other endings are rare here, and go without runs.
            let ending = if layout.is_padded { ending } else { Ending::LF };
            templates.pack(simd, layout, text, ending, words)
        }))
    }
}
