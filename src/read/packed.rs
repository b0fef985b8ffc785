//! What a worker hands the reader with each block, and gets back filled with the block's rows.

use crate::format::rules::Rules;
use crate::framing::Place;
use crate::kernel::buffer::Text;
use crate::read::batch::{Band, Batch};
use crate::read::guess::Guess;
use crate::read::quick::QuickReader;

#[derive(Default)]
pub struct Packed {
    /// The rows before the guess begins.
    pub(super) seam: Batch,
    /// All the other rows.
    pub(super) body: Batch,
    pub(super) guess: Option<Guess>,
    /// It is made after the opening, and keeps its templates from block to block.
    pub(super) quick: Option<QuickReader>,
    /// The most columns that a field has had at the start of one of its blocks.
    pub widest_row: usize,
}

impl Packed {
    /// An empty one for another worker, which can guess from the start.
    pub fn for_helper(&self) -> Self {
        Self {
            quick: self.rules().map(QuickReader::new),
            ..Self::default()
        }
    }

    /// The rules, once the format is known. No rows can be answered before that.
    pub fn rules(&self) -> Option<Rules> {
        let rules = self.quick.as_ref()?.rules;
        (!rules.format.is_untold()).then_some(rules)
    }

    /// Forgets the last block, and packs what it can of this one.
    pub fn guess(&mut self, text: Option<Text<'_>>) {
        self.seam.clear();
        self.body.clear();
        self.guess = None;
        if let Some(text) = text
            && let Some(quick) = &mut self.quick
            && quick.rules.allows_quick_reader()
        {
            self.guess = Guess::new(quick, text, &mut self.body);
            if self.guess.is_none() {
                self.body.clear();
            }
        }
    }

    pub fn batches(&self) -> [&Batch; 2] {
        [&self.seam, &self.body]
    }

    pub fn batches_mut(&mut self) -> [&mut Batch; 2] {
        [&mut self.seam, &mut self.body]
    }

    pub fn bands(&self) -> impl Iterator<Item = Band<'_>> {
        self.batches().into_iter().flat_map(Batch::bands)
    }

    /// The top of the last rows' field.
    pub fn last_place(&self) -> Place {
        let last = self.body.last_place().or_else(|| self.seam.last_place());
        last.unwrap_or_default()
    }
}
