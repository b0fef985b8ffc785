//! What one worker keeps while it carries a block from text to answers, and reuses for the next.

use crate::format::Format;
use crate::framing::Place;
use crate::kernel::buffer::Buffer;
use crate::print::Printer;
use crate::read::batch::Band;
use crate::read::packed::Packed;

#[derive(Default)]
pub struct Block {
    pub packed: Packed,
    /// It is made for the first rows that are printed.
    printer: Option<Printer>,
}

impl Block {
    /// A block for another worker, which can guess from the start.
    pub fn for_helper(&self) -> Self {
        Self {
            packed: self.packed.for_helper(),
            printer: None,
        }
    }

    /// The format, once it is known. No row can be answered before that.
    pub fn format(&self) -> Option<Format> {
        self.packed.rules().map(|rules| rules.format)
    }

    pub fn bands(&self) -> impl Iterator<Item = Band<'_>> {
        self.packed.bands()
    }

    /// The top of the last rows' field.
    pub fn last_place(&self) -> Place {
        self.packed.last_place()
    }

    /// Appends the answers to its rows.
    pub fn print(&mut self, output: &mut Buffer<u8>) {
        if let Some(format) = self.format() {
            self.print_as(format, output);
        }
    }

    /// Appends the answers in another format, which must be the same in each call.
    pub fn print_as(&mut self, format: Format, output: &mut Buffer<u8>) {
        let Some(rules) = self.packed.rules() else {
            return;
        };
        let new_printer = || Printer::new(rules.kernel, format);
        let printer = self.printer.get_or_insert_with(new_printer);
        for batch in self.packed.batches() {
            printer.print(batch, output);
        }
    }
}
