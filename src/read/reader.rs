//! The true reader: takes the blocks in order, adopts the guesses that were right, and reads the rest.

use memchr::memchr2;

use crate::error::Error;
use crate::format::Format;
use crate::format::header;
use crate::format::layout::Ending;
use crate::format::rules::Rules;
use crate::kernel::Kernel;
use crate::kernel::buffer::{Buffer, Text};
use crate::read::batch::Batch;
use crate::read::careful::CarefulReader;
use crate::read::detect::Teller;
use crate::read::quick::QuickReader;
use crate::stream::block::Block;

/// When the quick reader takes less than `WORTHWHILE` bytes, the next `PAUSE` are left to the careful one.
/// Text that is irregular throughout then spends little on attempts.
const WORTHWHILE: usize = 1024;
const PAUSE: usize = 4096;

/// More text than this before the first cell is read at once, and not kept until the format is known.
const TELLER_KEEPS: usize = 1 << 16;

/// Who read what. Tests and benchmarks use it to see that clean input keeps to the fast path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub guessed_bytes: u64,
    pub careful_bytes: u64,
    pub wrong_guesses: u64,
    #[cfg(feature = "unstable-internals")]
    pub in_turns: std::time::Duration,
}

pub struct Reader {
    /// It looks at the text first, until it knows the format.
    teller: Option<Teller>,
    careful: CarefulReader,
    /// Text that is yet to be read: what the teller has seen, or a line or character that a block cut short.
    tail: Buffer<u8>,
    /// The first line of text, if that opens like a grid of 0 and 1.
    line_of_bits: Option<u64>,
    pub effort: Effort,
}

impl Reader {
    pub fn new(rules: Rules) -> Self {
        let (teller, careful) = (Some(Teller::new(rules)), CarefulReader::new(rules));
        Self {
            teller,
            careful,
            tail: Buffer::default(),
            line_of_bits: None,
            effort: Effort::default(),
        }
    }

    /// The format, if it was given or the input has told it.
    pub fn format(&self) -> Option<Format> {
        Some(self.careful.rules.format).filter(|format| !format.untold.cells)
    }

    /// The clean layout is a matter of bytes, so a strict reader must see them undecoded.
    pub fn wants_raw_bytes(&self) -> bool {
        self.careful.rules.is_strict
    }

    pub fn fields(&self) -> u64 {
        self.careful.progress.fields
    }

    /// The line of any text that follows the final `0 0`.
    pub fn ignored_line(&self) -> Option<u64> {
        self.careful.ignored_line()
    }

    /// Whether nothing more needs to be read.
    pub fn is_done(&self) -> bool {
        self.careful.is_done()
    }

    /// Reads the next block. Even after an error, its batches hold every row that can be answered.
    pub fn read(&mut self, text: Text<'_>, is_last: bool, block: &mut Block) -> Result<(), Error> {
        #[cfg(feature = "unstable-internals")]
        let start = std::time::Instant::now();
        let outcome = self.read_block(text, is_last, block);
        #[cfg(feature = "unstable-internals")]
        {
            self.effort.in_turns += start.elapsed();
        }
        // Such a grid can pass for a header, but fails by its second line.
        let is_early = |error: &Error| {
            error
                .position()
                .zip(self.line_of_bits)
                .is_some_and(|(at, first)| at.line <= first + 1)
        };
        outcome.map_err(|error| {
            if is_early(&error) {
                error.or_bare()
            } else {
                error
            }
        })
    }

    fn read_block(
        &mut self,
        mut text: Text<'_>,
        is_last: bool,
        block: &mut Block,
    ) -> Result<(), Error> {
        let Block {
            batches: [seam, body],
            guess,
            quick,
            widest_row,
            ..
        } = block;
        *widest_row = self.careful.progress.field.columns.max(*widest_row);
        if let Some(teller) = &mut self.teller {
            self.tail.extend(&std::mem::replace(&mut text, Text::EMPTY));
            let told = teller.read(&self.tail, is_last);
            self.line_of_bits = teller.line_of_bits;
            match told? {
                Some(format) => {
                    self.careful.set_format(format);
                    (self.teller, *quick) = (None, Some(QuickReader::new(self.careful.rules)));
                }
                // Any amount of blanks may come first. They read the same in every format.
                None if self.tail.len() > TELLER_KEEPS => {
                    let used = teller.forget_text();
                    self.careful
                        .read(&self.tail[..used], usize::MAX, false, seam)?;
                    self.tail.drop_front(used);
                    return Ok(());
                }
                None => return Ok(()),
            }
        }
        let quick = quick.get_or_insert_with(|| QuickReader::new(self.careful.rules));
        if let Some(guess) = guess.take() {
            seam.place = self.careful.progress.place();
            self.fill(text.before(guess.start), false, quick, seam)
                .inspect_err(|_| body.clear())?;
            body.place = self.careful.progress.place();
            if self.tail.is_empty()
                && self.careful.is_at_line_start()
                && guess.is_right(&self.careful.progress)
            {
                self.effort.guessed_bytes += (guess.end - guess.start) as u64;
                text = text.after(guess.end);
                guess.hand_over(&mut self.careful.progress, body);
                self.careful.follow_quick_reader();
            } else {
                self.effort.wrong_guesses += 1;
                text = text.after(guess.start);
                body.clear();
            }
        } else {
            body.place = self.careful.progress.place();
        }
        self.fill(text, is_last, quick, body)
    }

    fn fill(
        &mut self,
        text: Text<'_>,
        is_last: bool,
        quick: &mut QuickReader,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let outcome = self.read_after_tail(text, is_last, quick, batch);
        self.careful.progress.cut(batch);
        outcome
    }

    fn read_after_tail(
        &mut self,
        mut text: Text<'_>,
        is_last: bool,
        quick: &mut QuickReader,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        if !self.tail.is_empty() {
            let line_end = memchr2(b'\n', b'\r', &text);
            let wanted = line_end.map_or(text.len(), |at| {
                at + if text[at..].starts_with(b"\r\n") {
                    2
                } else {
                    1
                }
            });
            self.tail.extend(&text[..wanted]);
            text = text.after(wanted);
            // A row of many blocks is not looked through again for each of them.
            if is_last || line_end.is_some() || wanted == 0 || !self.may_be_regular(self.tail.len())
            {
                let tail = std::mem::take(&mut self.tail);
                let used = self.read_lines(Text::of(&tail), is_last, quick, batch)?;
                self.tail = tail;
                self.tail.drop_front(used);
            }
        }
        let used = self.read_lines(text, is_last, quick, batch)?;
        self.tail.extend(&text[used..]);
        if is_last {
            self.careful.finish(batch)
        } else {
            Ok(())
        }
    }

    /// Lets the two readers take turns. Returns the bytes used.
    fn read_lines(
        &mut self,
        text: Text<'_>,
        is_last: bool,
        quick: &mut QuickReader,
        batch: &mut Batch,
    ) -> Result<usize, Error> {
        let mut rest = text;
        while !rest.is_empty() && !self.is_done() {
            let mut pause = if self.has_quick_reader() {
                0
            } else {
                usize::MAX
            };
            if self.has_quick_reader() && self.careful.is_at_line_start() {
                let taken = quick.read(rest, &mut self.careful.progress, batch);
                if taken > 0 {
                    self.careful.follow_quick_reader();
                }
                rest = rest.after(taken);
                if !is_last
                    && self.may_be_regular(rest.len())
                    && memchr2(b'\n', b'\r', &rest).is_none()
                {
                    break;
                }
                pause = if taken < WORTHWHILE { PAUSE } else { 0 };
            }
            let used = self.careful.read(&rest, pause, is_last, batch)?;
            self.effort.careful_bytes += used as u64;
            match used {
                0 => break,
                _ => rest = rest.after(used),
            }
        }
        Ok(text.len() - rest.len())
    }

    /// The reference takes no short cuts, and a flattened input has no lines.
    fn has_quick_reader(&self) -> bool {
        self.careful.rules.kernel != Kernel::SCALAR && !self.careful.is_flattened()
    }

    /// Whether the start of a line is worth keeping, so that the quick reader can have it whole.
    fn may_be_regular(&self, len: usize) -> bool {
        let progress = &self.careful.progress;
        let longest = if progress.is_in_field() {
            2 * progress.field.columns + Ending::LONGEST
        } else {
            header::LONGEST
        };
        self.has_quick_reader() && self.careful.is_at_line_start() && len < longest
    }
}
