//! Turns a batch into the text of its answers.
//!
//! The kernel writes whole registers, past the end of a field. What comes next covers the excess.

mod spaced;
mod strip;
mod title;

use std::ops::Range;

use crate::format::Format;
use crate::kernel::buffer::Buffer;
use crate::kernel::count::{Counter, Rows};
use crate::kernel::cycle::{Cycle, Cycles};
use crate::kernel::{Kernel, with_simd};
use crate::read::batch::{Batch, Piece};
use crate::reference;
use title::Titles;

/// A strip is counted this many words at a time, so that their codes wait in the first cache.
const WORDS_AT_ONCE: usize = 256;

/// Prints batches in one format, and keeps what it can reuse from one to the next.
pub struct Printer {
    kernel: Kernel,
    format: Format,
    counter: Counter,
    /// The last column of rows of each width.
    last_columns: Cycles,
    /// Holds a band's answer until spaces are put into it.
    unspaced: Buffer<u8>,
    /// Holds a strip's codes between adding and unpacking.
    codes: Buffer<u64>,
}

impl Printer {
    pub fn new(kernel: Kernel, format: Format) -> Self {
        let counter = Counter::new(kernel, format.neighbours);
        Self {
            kernel,
            format,
            counter: counter.printing(format.zero, format.marked_symbol()),
            last_columns: Cycles::default(),
            unspaced: Buffer::default(),
            codes: Buffer::default(),
        }
    }

    /// Appends the answers.
    pub fn print(&mut self, batch: &Batch, output: &mut Buffer<u8>) {
        if self.kernel == Kernel::SCALAR {
            return print_by_reference(self.format, batch, output);
        }
        // If the first band goes on from the batch before, that batch has printed its title.
        let goes_on = batch.place.rows_before > 0;
        let mut titles = self.titles_from(batch.place.title + u64::from(goes_on));
        for (index, piece) in batch.pieces.iter().enumerate() {
            match *piece {
                Piece::Band {
                    start,
                    rows,
                    columns,
                } => {
                    let opens_field = index > 0 || !goes_on;
                    if opens_field && let Some(titles) = &mut titles {
                        titles.append(output);
                    }
                    self.print_band(batch.bits.words(), start, rows, columns, output);
                }
                Piece::Strip(ref strip) => {
                    for start in strip.clone().step_by(WORDS_AT_ONCE) {
                        let end = strip.end.min(start + WORDS_AT_ONCE);
                        self.print_words(batch, start..end, &mut titles, output);
                    }
                }
                Piece::FileEnd => titles = self.titles_from(1),
                Piece::Gap(ref next) => titles = self.titles_from(next.title),
            }
        }
    }

    /// Returns nothing if the format has no titles.
    fn titles_from(&self, number: u64) -> Option<Titles> {
        let has_titles = self.format.has_titles();
        has_titles.then(|| Titles::starting_at(number))
    }

    /// Appends the answer to the rows that begin at `words[first_word]`.
    fn print_band(
        &mut self,
        words: &[u64],
        first_word: usize,
        rows: usize,
        columns: usize,
        output: &mut Buffer<u8>,
    ) {
        let pitch = columns + 1;
        let len = rows * pitch;
        let rows = Rows {
            words,
            first_byte: first_word * size_of::<u64>(),
            len,
            pitch,
            last_column: self.last_columns.get(columns, || Cycle::last_column(pitch)),
        };
        if self.format.is_spaced {
            let unspaced = self.unspaced.spare(len);
            self.counter.count(&rows, unspaced);
            with_simd!(self.kernel, simd => spaced::append(simd, unspaced, len, pitch, output));
        } else {
            self.counter.count(&rows, output.spare(len));
            output.advance(len);
        }
    }

    /// Appends the answers to some words of a strip.
    fn print_words(
        &mut self,
        batch: &Batch,
        range: Range<usize>,
        titles: &mut Option<Titles>,
        output: &mut Buffer<u8>,
    ) {
        let codes = self
            .counter
            .add_narrow(&batch.narrow, range, &mut self.codes);
        if self.format.is_spaced {
            with_simd!(self.kernel, simd => strip::append_spaced(simd, codes, titles, output));
        } else if let Some(titles) = titles {
            with_simd!(self.kernel, simd => match batch.place.file {
                Some(_) => strip::append_titled::<_, true>(simd, codes, titles, output),
                None => strip::append_titled::<_, false>(simd, codes, titles, output),
            });
        } else {
            with_simd!(self.kernel, simd => strip::append(simd, codes, output));
        }
    }
}

/// The scalar kernel's way to print, which shares no code with the others'.
fn print_by_reference(format: Format, batch: &Batch, output: &mut Buffer<u8>) {
    let mut text = Vec::new();
    for band in batch.bands() {
        if band.opens_field() {
            reference::title(format, band.place.title, &mut text);
        }
        let is_marked = |row, column| band.is_marked(row, column);
        reference::answer(format, band.rows, band.columns, is_marked, &mut text);
    }
    output.extend(&text);
}
