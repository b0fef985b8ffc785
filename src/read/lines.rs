//! Reads text that may be cut anywhere, with the quick and the careful reader alternating.

use crate::error::Error;
use crate::format::header;
use crate::format::rules::Rules;
use crate::format::token::find_line_end;
use crate::framing::Place;
use crate::kernel::buffer::{Buffer, Text};
use crate::pack::sieve;
use crate::read::batch::Batch;
use crate::read::careful::CarefulReader;
use crate::read::guess::Guess;
use crate::read::quick::QuickReader;

/// When the quick reader stops again within `WORTHWHILE` bytes, the careful one takes the next `PAUSE`,
/// and twice as many after each further failure. Text that is odd throughout then spends little on
/// attempts.
const WORTHWHILE: usize = 1024;
const PAUSE: usize = 1024;

/// Who read what. Tests use it to see that ordinary input keeps to the fast path.
#[cfg(feature = "unstable-internals")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub guessed_bytes: u64,
    pub careful_bytes: u64,
    pub wrong_guesses: u64,
}

pub struct LineReader {
    pub careful: CarefulReader,
    /// Text that is yet to be read: a line or a character that a block cut short, or all that came
    /// before the format was known.
    kept: Buffer<u8>,
    #[cfg(feature = "unstable-internals")]
    pub effort: Effort,
}

impl LineReader {
    pub fn new(rules: Rules) -> Self {
        Self {
            careful: CarefulReader::new(rules),
            kept: Buffer::default(),
            #[cfg(feature = "unstable-internals")]
            effort: Effort::default(),
        }
    }

    pub fn rules(&self) -> &Rules {
        self.careful.rules()
    }

    /// Where the next rows to be answered stand.
    pub fn place(&self) -> Place {
        self.careful.bookmark().place(self.rules().framing())
    }

    pub fn kept(&self) -> &[u8] {
        &self.kept
    }

    /// Puts text aside, to be read before any other.
    pub fn keep(&mut self, text: &[u8]) {
        self.kept.extend(text);
    }

    /// Reads the start of the kept text, which must hold no row.
    pub fn read_kept(&mut self, len: usize, batch: &mut Batch) -> Result<(), Error> {
        let text = &self.kept[..len];
        let used = self.careful.read(text, usize::MAX, false, batch)?;
        self.kept.drop_front(used);
        Ok(())
    }

    /// Fills a batch with the rows of the kept text and of this one. Even after an error, it holds
    /// every row that can be answered.
    pub fn read(
        &mut self,
        text: Text<'_>,
        is_last: bool,
        quick: &mut QuickReader,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let outcome = self.read_after_kept(text, is_last, quick, batch);
        self.careful.bookmark_mut().cut(batch);
        outcome
    }

    /// Settles a guess that packed `batch`, once its seam has been read. Returns where to read on.
    pub fn adopt_or_drop(&mut self, guess: Guess, batch: &mut Batch) -> usize {
        let start = guess.start;
        let end = guess.end;
        // A guess starts after a whole line end, so a CR just before it was a lone one.
        self.careful.expect_no_lf();
        let is_right = self.kept.is_empty()
            && self.careful.is_at_line_start()
            && guess.is_right(self.careful.bookmark(), self.careful.fields_left());
        if !is_right {
            #[cfg(feature = "unstable-internals")]
            {
                self.effort.wrong_guesses += 1;
            }
            batch.clear();
            return start;
        }
        #[cfg(feature = "unstable-internals")]
        {
            self.effort.guessed_bytes += (end - start) as u64;
        }
        guess.hand_over(self.careful.bookmark_mut(), batch);
        self.careful.follow_quick_reader();
        end
    }

    fn read_after_kept(
        &mut self,
        mut text: Text<'_>,
        is_last: bool,
        quick: &mut QuickReader,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        if !self.kept.is_empty() {
            // Only the rest of the kept line is copied to it. The other lines are read where they lie.
            let line_len = first_line_len(&text);
            let copied = line_len.unwrap_or(text.len());
            self.kept.extend(&text[..copied]);
            text = text.after(copied);
            // A row of many blocks is not looked through again for each of them.
            let is_unfinished = line_len.is_none() && copied > 0 && !is_last;
            if is_unfinished && self.is_worth_keeping(self.kept.len()) {
                return Ok(());
            }
            let kept = std::mem::take(&mut self.kept);
            let used = self.alternate(Text::of(&kept), is_last, quick, batch)?;
            self.kept = kept;
            self.kept.drop_front(used);
        }
        let used = self.alternate(text, is_last, quick, batch)?;
        if is_last {
            return self.careful.finish(batch);
        }
        self.kept.extend(&text[used..]);
        Ok(())
    }

    /// Lets the quick reader take what it can, and the careful one what stopped it, again and again.
    /// Returns the bytes used.
    fn alternate(
        &mut self,
        text: Text<'_>,
        is_last: bool,
        quick: &mut QuickReader,
        batch: &mut Batch,
    ) -> Result<usize, Error> {
        let mut rest = text;
        let mut next_pause = 0;
        while !rest.is_empty() && !self.careful.is_done() {
            // The careful reader goes on to the first line end past this many bytes.
            let mut pause = 0;
            if !self.rules().allows_quick_reader() {
                pause = usize::MAX;
            } else if self.careful.is_at_line_start() {
                let taken = self.read_quickly(rest, quick, batch);
                rest = rest.after(taken);
                let is_part_of_line = !is_last && find_line_end(&rest).is_none();
                if is_part_of_line && self.is_worth_keeping(rest.len()) {
                    break;
                }
                if taken >= WORTHWHILE {
                    next_pause = 0;
                }
                pause = next_pause;
                next_pause = PAUSE.max(2 * pause);
            } else if rest.len() < text.len() {
                // A whole line did not make way for the quick reader, as after a bare grid's last
                // row. Asking again at each line would make such text slower than on `scalar`.
                pause = PAUSE;
            }
            let used = self.careful.read(&rest, pause, is_last, batch)?;
            #[cfg(feature = "unstable-internals")]
            {
                self.effort.careful_bytes += used as u64;
            }
            if used == 0 {
                break;
            }
            rest = rest.after(used);
        }
        Ok(text.len() - rest.len())
    }

    fn read_quickly(
        &mut self,
        text: Text<'_>,
        quick: &mut QuickReader,
        batch: &mut Batch,
    ) -> usize {
        let fields_left = self.careful.fields_left();
        let taken = quick.read(text, fields_left, self.careful.bookmark_mut(), batch);
        if taken > 0 {
            self.careful.follow_quick_reader();
        }
        taken
    }

    /// Whether to keep the first `len` bytes of a line, so that the quick reader can have it whole.
    fn is_worth_keeping(&self, len: usize) -> bool {
        let bookmark = self.careful.bookmark();
        let longest = if bookmark.is_in_field() {
            sieve::longest_row(bookmark.field.columns)
        } else {
            header::LONGEST
        };
        self.rules().allows_quick_reader() && self.careful.is_at_line_start() && len < longest
    }
}

/// The length of the first line with its line end, if it has one.
fn first_line_len(text: &[u8]) -> Option<usize> {
    let end = find_line_end(text)?;
    let is_crlf = text[end..].starts_with(b"\r\n");
    Some(end + if is_crlf { 2 } else { 1 })
}
