//! The true reader: takes the blocks in order, adopts the guesses that were right, and shares the rest
//! between the quick and the careful reader.

use crate::error::Error;
use crate::format::rules::Rules;
use crate::format::token::{find_line_end, first_line_len};
use crate::format::{Format, header};
use crate::kernel::buffer::{Buffer, Text};
use crate::pack::sieve;
use crate::read::batch::Batch;
use crate::read::careful::CarefulReader;
use crate::read::guess::Guess;
use crate::read::opening::{Finding, Scan, Told};
use crate::read::packed::Packed;
use crate::read::quick::QuickReader;

/// The quick reader is given this much text at first, and twice as much whenever it takes most of it.
/// It notices a misfit only after trying all that it was given, so this bounds the work that is lost.
const FIRST_TRY: usize = 2048;

/// When the quick reader stops again within `WORTHWHILE` bytes, the careful one takes the next `PAUSE`,
/// and twice as many after each further failure. Text that is odd throughout then spends little on
/// attempts.
const WORTHWHILE: usize = 1024;
const PAUSE: usize = 1024;

/// Who read what. Tests use it to see that ordinary input keeps to the fast path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub guessed_bytes: u64,
    /// The bytes outside guesses that the quick reader was given, each as often as it was.
    pub tried_bytes: u64,
    pub careful_bytes: u64,
    pub wrong_guesses: u64,
}

pub struct Reader {
    /// It looks at the text first, until that has told the format.
    scan: Option<Scan>,
    careful: CarefulReader,
    /// Text that is yet to be read: at first the opening, and later a line or a character that a block
    /// cut short.
    kept: Buffer<u8>,
    /// Whether the last text ended in a CR.
    after_cr: bool,
    pub effort: Effort,
}

/// What has been read.
impl Reader {
    pub fn new(rules: Rules) -> Self {
        Self {
            scan: Some(Scan::new(rules)),
            careful: CarefulReader::new(rules),
            kept: Buffer::default(),
            after_cr: false,
            effort: Effort::default(),
        }
    }

    /// The format, if it was given or the input has told it.
    pub fn format(&self) -> Option<Format> {
        let format = self.rules().format;
        (!format.is_untold()).then_some(format)
    }

    /// The clean layout is a matter of bytes, so they must then be seen undecoded.
    pub fn wants_raw_bytes(&self) -> bool {
        self.rules().needs_clean_layout
    }

    pub fn fields(&self) -> u64 {
        self.careful.parser.bookmark.tally.fields
    }

    /// The line of any text that follows the final `0 0`.
    pub fn ignored_line(&self) -> Option<u64> {
        self.careful.parser.ignored_line
    }

    /// Whether the format ends in `0 0`, and the text so far does not.
    pub fn lacks_terminator(&self) -> bool {
        let tally = self.careful.parser.bookmark.tally;
        self.format().is_some() && self.rules().framing().lacks_terminator(tally)
    }

    /// Whether nothing more needs to be read.
    pub fn is_done(&self) -> bool {
        self.careful.parser.is_done()
    }

    fn rules(&self) -> &Rules {
        &self.careful.parser.rules
    }
}

/// Blocks.
impl Reader {
    /// Says whether the blocks have been decoded from UTF-16.
    pub fn set_decoded(&mut self, is_decoded: bool) {
        self.careful.parser.is_decoded = is_decoded;
    }

    /// Reads the next block. Even after an error, `packed` holds every row that can be answered.
    pub fn read(
        &mut self,
        block: Text<'_>,
        is_last: bool,
        packed: &mut Packed,
    ) -> Result<(), Error> {
        match self.scan.take() {
            Some(scan) => self.read_opening(scan, block, is_last, packed),
            None => self.read_block(block, is_last, packed),
        }
    }

    /// Keeps blocks until they have told the format, and then reads them as one.
    fn read_opening(
        &mut self,
        mut scan: Scan,
        block: Text<'_>,
        is_last: bool,
        packed: &mut Packed,
    ) -> Result<(), Error> {
        // The first block nearly always tells the format, and then it need not be copied.
        if self.kept.is_empty()
            && let Finding::Told(told) = scan.clone().look(&block, is_last)
        {
            return self.read_as_told(told, block, is_last, packed);
        }
        let mut opening = std::mem::take(&mut self.kept);
        opening.extend(&block);
        loop {
            match scan.look(&opening, is_last) {
                Finding::Told(told) => {
                    return self.read_as_told(told, Text::of(&opening), is_last, packed);
                }
                Finding::Blanks(len) => {
                    let start = self.skip_lf_of_cut_crlf(&opening[..len]);
                    let blanks = &opening[start..len];
                    self.careful.read_all(blanks, &mut packed.seam)?;
                    opening.drop_front(len);
                }
                Finding::TooShort => break,
            }
        }
        self.kept = opening;
        self.scan = Some(scan);
        Ok(())
    }

    fn read_as_told(
        &mut self,
        told: Told,
        opening: Text<'_>,
        is_last: bool,
        packed: &mut Packed,
    ) -> Result<(), Error> {
        self.careful.parser.rules.format = told.format;
        self.careful.parser.first_line = opening[told.first_line].to_vec();
        let Some((at, fault)) = told.refusal else {
            return self.read_block(opening, is_last, packed);
        };
        let start = self.skip_lf_of_cut_crlf(&opening[..at]);
        Err(self.careful.refuse_after(&opening[start..at], fault))
    }

    /// A line ends at its CR, so that nothing waits for the next byte. If that then comes as an LF at the
    /// start of another text, it is skipped here. Returns where that text is to be read from.
    fn skip_lf_of_cut_crlf(&mut self, text: &[u8]) -> usize {
        let opens_with_cut_lf = self.after_cr && text.starts_with(b"\n");
        if !text.is_empty() {
            self.after_cr = text.ends_with(b"\r");
        }
        usize::from(opens_with_cut_lf)
    }

    fn read_block(
        &mut self,
        block: Text<'_>,
        is_last: bool,
        packed: &mut Packed,
    ) -> Result<(), Error> {
        let columns = self.careful.parser.bookmark.field.columns;
        packed.widest_row = packed.widest_row.max(columns);
        let new_quick_reader = || QuickReader::new(*self.rules());
        let quick = packed.quick.get_or_insert_with(new_quick_reader);

        let mut start = self.skip_lf_of_cut_crlf(&block);
        let guess = packed.guess.take();
        if let Some(guess) = &guess {
            let seam = block.before(guess.start).after(start);
            packed.seam.place = self.careful.parser.place();
            if let Err(error) = self.fill(&mut packed.seam, seam, false, quick) {
                packed.body.clear();
                return Err(error);
            }
        }
        packed.body.place = self.careful.parser.place();
        if let Some(guess) = guess {
            start = self.adopt_or_drop(guess, &mut packed.body);
        }
        self.fill(&mut packed.body, block.after(start), is_last, quick)
    }

    /// Settles a guess that packed `batch`, once its seam has been read. Returns where to read on.
    fn adopt_or_drop(&mut self, guess: Guess, batch: &mut Batch) -> usize {
        let is_at_line_start = self.kept.is_empty() && self.careful.is_at_line_start();
        let parser = &mut self.careful.parser;
        if !is_at_line_start || !guess.is_right(&parser.bookmark, parser.fields_left()) {
            self.effort.wrong_guesses += 1;
            batch.clear();
            return guess.start;
        }
        let end = guess.end;
        self.effort.guessed_bytes += (end - guess.start) as u64;
        guess.hand_over(&mut parser.bookmark, batch);
        parser.follow_quick_reader();
        end
    }
}

/// Lines.
impl Reader {
    /// Fills a batch with the rows of the kept text and of this one. Even after an error, it holds
    /// every row that can be answered.
    fn fill(
        &mut self,
        batch: &mut Batch,
        text: Text<'_>,
        is_last: bool,
        quick: &mut QuickReader,
    ) -> Result<(), Error> {
        let outcome = self.read_lines(text, is_last, quick, batch);
        self.careful.parser.bookmark.cut(batch);
        outcome
    }

    fn read_lines(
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
            if line_len.is_none() && !is_last && self.is_worth_keeping(self.kept.len()) {
                return Ok(());
            }
            let mut line = std::mem::take(&mut self.kept);
            let used = self.alternate(Text::of(&line), is_last, quick, batch)?;
            line.drop_front(used);
            self.kept = line;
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
        let mut pause = 0;
        while !rest.is_empty() && !self.is_done() {
            if self.is_ready_for_quick_reader() {
                let taken = self.read_quickly(rest, quick, batch);
                rest = rest.after(taken);
                if taken >= WORTHWHILE {
                    pause = 0;
                }
            }
            let is_part_of_line = !is_last && find_line_end(&rest).is_none();
            if is_part_of_line && self.is_worth_keeping(rest.len()) {
                break;
            }
            let used = self.careful.read(&rest, pause, is_last, batch)?;
            if used == 0 {
                break;
            }
            self.effort.careful_bytes += used as u64;
            rest = rest.after(used);
            pause = PAUSE.max(2 * pause);
        }
        Ok(text.len() - rest.len())
    }

    /// Returns the bytes that the quick reader took.
    fn read_quickly(
        &mut self,
        text: Text<'_>,
        quick: &mut QuickReader,
        batch: &mut Batch,
    ) -> usize {
        let parser = &mut self.careful.parser;
        let mut rest = text;
        let mut at_least = FIRST_TRY;
        loop {
            let lines = first_lines(rest, at_least);
            let taken = quick.read(lines, parser.fields_left(), &mut parser.bookmark, batch);
            self.effort.tried_bytes += lines.len() as u64;
            if taken > 0 {
                parser.follow_quick_reader();
            }
            let has_tried_all = lines.len() == rest.len();
            rest = rest.after(taken);
            if has_tried_all || taken < lines.len() / 2 {
                return text.len() - rest.len();
            }
            at_least *= 2;
        }
    }

    fn is_ready_for_quick_reader(&self) -> bool {
        self.rules().allows_quick_reader() && self.careful.is_at_line_start()
    }

    /// Whether to keep the first `len` bytes of a line, so that the quick reader can have it whole.
    fn is_worth_keeping(&self, len: usize) -> bool {
        let bookmark = &self.careful.parser.bookmark;
        let longest = if bookmark.is_in_field() {
            sieve::longest_row(bookmark.field.columns)
        } else {
            header::LONGEST
        };
        self.is_ready_for_quick_reader() && len < longest
    }
}

/// A text up to its first line end past `at_least` bytes, or all of it.
fn first_lines(text: Text<'_>, at_least: usize) -> Text<'_> {
    match text.get(at_least..).and_then(first_line_len) {
        Some(len) => text.before(at_least + len),
        None => text,
    }
}
