//! What one worker keeps while it carries a block from text to answers, and reuses for the next.

use crate::format::Format;
use crate::kernel::Kernel;
use crate::kernel::buffer::{Buffer, Text};
use crate::print::Printer;
use crate::read::batch::{Band, Batch, Place};
use crate::read::guess::Guess;
use crate::read::quick::QuickReader;

#[derive(Default)]
pub struct Block {
    /// The rows of the seam before the guess, and all the others.
    pub batches: [Batch; 2],
    /// The most columns that it has been given so far.
    pub widest_row: usize,
    pub guess: Option<Guess>,
    /// Made once the format is known.
    pub quick: Option<QuickReader>,
    printer: Option<Printer>,
}

impl Block {
    /// A block for another worker, which can guess from the start.
    pub fn like(&self) -> Self {
        Self {
            quick: self
                .quick
                .as_ref()
                .map(|quick| QuickReader::new(quick.rules)),
            ..Self::default()
        }
    }

    /// Nothing is packed before this is known.
    pub fn format(&self) -> Option<Format> {
        self.quick.as_ref().map(|quick| quick.rules.format)
    }

    /// Forgets the last block, and packs what it can of this one.
    pub fn guess(&mut self, text: Option<Text<'_>>) {
        self.batches.iter_mut().for_each(Batch::clear);
        let quick = self
            .quick
            .as_mut()
            .filter(|quick| quick.rules.kernel != Kernel::SCALAR);
        self.guess = quick
            .zip(text)
            .and_then(|(quick, text)| Guess::new(quick, text, &mut self.batches[1]));
        if self.guess.is_none() {
            self.batches[1].clear();
        }
    }

    pub fn bands(&self) -> impl Iterator<Item = Band<'_>> {
        self.batches.iter().flat_map(Batch::bands)
    }

    /// Of the last rows.
    pub fn last_place(&self) -> Place {
        self.batches
            .iter()
            .rev()
            .find_map(Batch::last_place)
            .unwrap_or_default()
    }

    /// Appends the answers to its rows.
    pub fn print(&mut self, output: &mut Buffer<u8>) {
        if let Some(format) = self.format() {
            self.print_as(format, output);
        }
    }

    /// The format must be the same in each call.
    pub fn print_as(&mut self, format: Format, output: &mut Buffer<u8>) {
        if let Some(quick) = &self.quick {
            let printer = self
                .printer
                .get_or_insert_with(|| Printer::new(quick.rules.kernel, format));
            self.batches
                .iter()
                .for_each(|batch| printer.print(batch, output));
        }
    }
}
