//! Turns text, cut anywhere, into batches of packed rows.
//!
//! Two readers take turns. The quick one packs regular rows with the kernel and gives up at anything
//! odd. The careful one takes any spelling, and is the one that reports errors. So the quick reader
//! never has to explain itself, and the answer and the first error do not depend on which of them
//! read what.

mod bander;
pub mod batch;
mod careful;
pub mod format;
mod header;
pub mod layout;
pub mod pack;
pub mod print;
mod quick;
mod run;
mod title;
mod token;

use memchr::memchr2;

use crate::error::Error;
use crate::kernel::Kernel;
use crate::text::format::Format;
use bander::Bander;
use batch::Batch;
use careful::CarefulReader;
pub use careful::{AtTerminator, TELLING_BYTES};
use quick::QuickReader;

pub struct Parser {
    careful: CarefulReader,
    kernel: Kernel,
    /// Made once the format is known.
    quick: Option<QuickReader>,
    bander: Bander,
    /// The end of the last block, if that stopped inside a row or a character.
    tail: Vec<u8>,
}

impl Parser {
    pub fn new(format: Option<Format>, at_terminator: AtTerminator, kernel: Kernel) -> Self {
        Self {
            careful: CarefulReader::new(format, at_terminator),
            kernel,
            quick: None,
            bander: Bander::default(),
            tail: Vec::new(),
        }
    }

    /// The format, once it is known.
    pub fn format(&self) -> Option<Format> {
        self.careful.format()
    }

    pub fn fields(&self) -> u64 {
        self.careful.fields()
    }

    /// The line of any text that follows the final `0 0`.
    pub fn ignored_line(&self) -> Option<u64> {
        self.careful.ignored_line()
    }

    /// Whether nothing more needs to be read.
    pub fn is_done(&self) -> bool {
        self.careful.is_done()
    }

    /// Reads the next block; an empty one ends the input.
    ///
    /// Even after an error, `batch` holds every row that can be answered. Until the format is
    /// known none can, so they gather there, and each call must be given the same batch.
    pub fn feed(&mut self, block: &[u8], batch: &mut Batch) -> Result<(), Error> {
        if self.format().is_some() {
            batch.clear();
        }
        let outcome = self.read_block(block, batch);
        if self.format().is_some() {
            self.bander.cut(batch);
        }
        outcome
    }

    fn read_block(&mut self, mut block: &[u8], batch: &mut Batch) -> Result<(), Error> {
        let is_last = block.is_empty();
        if !self.tail.is_empty() {
            let line_end = memchr2(b'\n', b'\r', block);
            let wanted = line_end.map_or(block.len(), |at| at + if block[at..].starts_with(b"\r\n") { 2 } else { 1 });
            let mut tail = std::mem::take(&mut self.tail);
            tail.extend_from_slice(block.split_off(..wanted).unwrap_or_default());
            if is_last || line_end.is_some() || !self.may_be_regular_row(tail.len()) {
                let used = self.read(&tail, is_last, batch)?;
                tail.drain(..used);
            }
            self.tail = tail;
        }
        let used = self.read(block, is_last, batch)?;
        self.tail.extend_from_slice(&block[used..]);
        if is_last { self.careful.finish(&mut self.bander, batch) } else { Ok(()) }
    }

    /// Returns how many bytes it used.
    fn read(&mut self, text: &[u8], is_last: bool, batch: &mut Batch) -> Result<usize, Error> {
        let mut rest = text;
        while !rest.is_empty() && !self.is_done() {
            // The quick reader has no part in a flattened input. The reference takes no short cuts at all.
            let mut pause = if self.careful.is_flattened() && self.kernel != Kernel::SCALAR { rest.len() } else { 0 };
            if let Some(format) = self.format()
                && self.kernel != Kernel::SCALAR
                && self.careful.is_at_line_start()
            {
                let quick = self.quick.get_or_insert_with(|| QuickReader::new(self.kernel, format));
                rest = &rest[quick.read(rest, &mut self.careful, &mut self.bander, batch)..];
                if !is_last && self.may_be_regular_row(rest.len()) && memchr2(b'\n', b'\r', rest).is_none() {
                    break;
                }
                pause = self.quick.as_mut().map_or(0, QuickReader::take_pause);
            }
            match self.careful.read(rest, pause, is_last, &mut self.bander, batch)? {
                0 => break,
                used => rest = &rest[used..],
            }
        }
        Ok(text.len() - rest.len())
    }

    /// Whether the start of a line is worth keeping, so that the quick reader can have it whole.
    fn may_be_regular_row(&self, len: usize) -> bool {
        self.quick.is_some()
            && self.careful.is_at_line_start()
            && self.careful.open_field().is_some_and(|field| len < quick::longest_row(field.columns))
    }
}

/// How far the reading of a field has come.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The number in the field's title.
    number: u64,
    rows: u64,
    columns: usize,
    rows_read: u64,
}
