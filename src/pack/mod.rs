//! Bytes to bits, checking every byte of text on the way.
//!
//! Whatever the spelling, the result has a bit for each cell and a 0 for each line end:
//!
//! ```text
//! text   * . . ␍ ␊ . * . ␍ ␊
//! bits   1 0 0   0 0 1 0   0
//! ```
//!
//! A [`Packer`] must know the layout, and is fastest. The [`sieve`] takes any ordinary spelling. Both only
//! notice that rows are not as expected, and the careful reader finds out why.
//!
//! The packer has three loops:
//!
//! - [`flat`] takes rows that have a byte for each bit. Read it first, with [`compare`].
//! - [`padded`] takes rows that have more bytes than that.
//! - [`strip`] takes many small fields, headers and all, with a [`template`] for each width.
//!
//! [`board`] is for cells that are not text.

pub mod board;
mod compare;
mod flat;
mod narrow;
mod padded;
mod portable;
pub mod sieve;
mod squeeze;
mod strip;
mod template;

use crate::format::header::ShortHeader;
use crate::format::layout::{Ending, Layout, with_kind};
use crate::format::rules::Rules;
use crate::kernel::buffer::Text;
use crate::kernel::cycle::Cycles;
use crate::kernel::narrow::Words;
use crate::kernel::with_simd;
pub use narrow::every_pitch;
use strip::{Pattern, Taken, Templates};
use template::Template;

/// Templates are kept for this many layouts. Rows in any further layout are left to the sieve.
const MOST_LAYOUTS: usize = 8;

/// Packs rows of one layout at a time. It works out a template for each width that it meets, and keeps it.
pub struct Packer {
    rules: Rules,
    pub layout: Layout,
    /// The templates for flat rows, which only one layout has.
    flat: Cycles,
    /// The templates for strips, in each layout that has been met. The current layout's come first.
    narrow: Vec<(Layout, Option<Box<Templates>>)>,
}

impl Packer {
    pub fn new(rules: Rules) -> Self {
        let layout = Layout::clean(rules.format);
        Self {
            rules,
            layout,
            flat: Cycles::default(),
            narrow: vec![(layout, None)],
        }
    }

    /// Takes up the layout of the row that opens a text. Returns whether the layout changed. It does not
    /// if the row has no regular layout, has the current one, or has one more than can be kept.
    pub fn learn_layout(&mut self, text: &[u8], columns: usize) -> bool {
        let Some(layout) = Layout::of_row(text, columns, self.rules.format) else {
            return false;
        };
        if layout == self.layout {
            return false;
        }
        let place = match self.narrow.iter().position(|(met, _)| *met == layout) {
            Some(place) => place,
            None if self.narrow.len() == MOST_LAYOUTS => return false,
            None => {
                self.narrow.push((layout, None));
                self.narrow.len() - 1
            }
        };
        self.narrow.swap(0, place);
        self.layout = layout;
        true
    }

    /// Packs whole rows into zeroed words, from bit `used` of the first on. Returns whether they fit the layout.
    #[inline(always)]
    pub fn pack(&mut self, text: Text<'_>, columns: usize, words: &mut [u64], used: usize) -> bool {
        let kernel = self.rules.kernel;
        let layout = &self.layout;
        if layout.is_padded {
            with_simd!(kernel, simd => padded::pack(simd, *layout, text, columns, words, used))
        } else {
            let template = self.flat.get(columns, || flat::template(*layout, columns));
            with_simd!(kernel, simd => flat::pack(simd, *layout, template, text, words, used))
        }
    }

    /// Appends whole narrow fields, for as long as their headers have this ending. `first` is the header
    /// that the text opens with, which the limits must allow. Returns nothing if a row does not
    /// fit the layout.
    #[inline(always)]
    pub fn pack_strip(
        &mut self,
        text: Text<'_>,
        first: ShortHeader,
        header_ending: Ending,
        words: &mut Words,
    ) -> Option<Taken> {
        let layout = self.layout;
        let framing = self.rules.framing();
        let takes_joints = self.rules.allows_quick_joints();
        let (_, templates) = &mut self.narrow[0];
        let templates = templates.get_or_insert_with(unmade_templates);
        // Only the first field's template is made here. A strip ends before a width that has none, and
        // that field then opens the next strip.
        let template = &mut templates[first.columns];
        if !template.is_made() {
            *template = Template::new(layout, self.rules.limits(), first.columns);
        }
        if !template.heights.contain(first.rows) {
            return Some(Taken::default());
        }
        with_simd!(self.rules.kernel, simd => with_kind!(layout => {
            // A constant costs less to compare with. Where rows end in LF, headers that do not are
            // rare, and go without strips.
            let header_ending = if layout.is_padded { header_ending } else { Ending::LF };
            let pattern = Pattern { layout, templates, framing, header_ending, takes_joints };
            if framing.is_concatenated {
                strip::pack(simd, pattern, text, words)
            } else {
                // This copy of the loop has no code for joined files, which would slow `adjacent-30`.
                strip::pack(simd, pattern.of_one_file(), text, words)
            }
        }))
    }
}

#[cold]
fn unmade_templates() -> Box<Templates> {
    Box::new([Template::UNMADE; _])
}
