//! The true reader: takes the blocks in order, adopts the guesses that were right, and reads the rest.

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Rules;
use crate::kernel::buffer::Text;
use crate::read::detect::Detector;
use crate::read::hints::Opening;
use crate::read::lines::LineReader;
use crate::read::packed::Packed;
use crate::read::quick::QuickReader;

/// More text than this before the first cell is read at once, and not kept until the format is known.
const MOST_KEPT_BLANKS: usize = 1 << 16;

pub struct Reader {
    /// The rules as they were given, before the input told anything.
    given: Rules,
    /// It looks at the text first, until it knows the format.
    detector: Option<Detector>,
    lines: LineReader,
    opening: Opening,
    /// An error that waits for enough of the opening to name its cause.
    failure: Option<Error>,
}

impl Reader {
    pub fn new(rules: Rules) -> Self {
        Self {
            given: rules,
            detector: Some(Detector::new(rules)),
            lines: LineReader::new(rules),
            opening: Opening::new(rules),
            failure: None,
        }
    }

    /// The format, if it was given or the input has told it.
    pub fn format(&self) -> Option<Format> {
        let format = self.lines.rules().format;
        (!format.is_untold()).then_some(format)
    }

    /// The clean layout is a matter of bytes, so a strict reader must see them undecoded.
    pub fn wants_raw_bytes(&self) -> bool {
        self.given.is_strict
    }

    pub fn fields(&self) -> u64 {
        self.lines.careful.bookmark().tally.fields
    }

    /// The line of any text that follows the final `0 0`.
    pub fn ignored_line(&self) -> Option<u64> {
        self.lines.careful.ignored_line()
    }

    /// Whether the format ends in `0 0`, and the text so far does not.
    pub fn lacks_terminator(&self) -> bool {
        let tally = self.lines.careful.bookmark().tally;
        self.format().is_some() && self.lines.rules().framing().lacks_terminator(tally)
    }

    /// Whether nothing more needs to be read.
    pub fn is_done(&self) -> bool {
        self.lines.careful.is_done() && self.failure.is_none()
    }

    #[cfg(feature = "unstable-internals")]
    pub fn effort(&self) -> super::lines::Effort {
        self.lines.effort
    }

    /// Reads the next block. Even after an error, `packed` holds every row that can be answered.
    pub fn read(
        &mut self,
        text: Text<'_>,
        is_last: bool,
        packed: &mut Packed,
    ) -> Result<(), Error> {
        self.opening.take(&text, is_last);
        if self.failure.is_none() {
            self.failure = self.read_block(text, is_last, packed).err();
        } else {
            packed.forget();
        }
        let is_ready = |error: &mut Error| self.given.ignores_rest || self.opening.shows(error);
        match self.failure.take_if(is_ready) {
            Some(error) => Err(self.opening.explain(error, self.lines.rules().format)),
            None => Ok(()),
        }
    }

    fn read_block(
        &mut self,
        text: Text<'_>,
        is_last: bool,
        packed: &mut Packed,
    ) -> Result<(), Error> {
        let Some(text) = self.detect(text, is_last, packed)? else {
            return Ok(());
        };
        let columns = self.lines.careful.bookmark().field.columns;
        packed.widest_row = packed.widest_row.max(columns);

        let new_quick_reader = || QuickReader::new(*self.lines.rules());
        let quick = packed.quick.get_or_insert_with(new_quick_reader);
        let Some(guess) = packed.guess.take() else {
            packed.body.place = self.lines.place();
            return self.lines.read(text, is_last, quick, &mut packed.body);
        };

        packed.seam.place = self.lines.place();
        let seam = text.before(guess.start);
        if let Err(error) = self.lines.read(seam, false, quick, &mut packed.seam) {
            packed.body.clear();
            return Err(error);
        }
        packed.body.place = self.lines.place();
        let rest = text.after(self.lines.adopt_or_drop(guess, &mut packed.body));
        self.lines.read(rest, is_last, quick, &mut packed.body)
    }

    /// Shows the detector a block, and lets the detector go once the format is known. Returns the text to
    /// read after any that was kept, or nothing while the format is unknown.
    fn detect<'a>(
        &mut self,
        text: Text<'a>,
        is_last: bool,
        packed: &mut Packed,
    ) -> Result<Option<Text<'a>>, Error> {
        let Some(detector) = &mut self.detector else {
            return Ok(Some(text));
        };
        // The first block nearly always tells the format, and then it need not be copied.
        let is_kept = !self.lines.kept().is_empty();
        let told = if is_kept {
            self.lines.keep(&text);
            detector.read(self.lines.kept(), is_last)?
        } else {
            detector.read(&text, is_last)?
        };
        if let Some(rules) = told {
            self.lines.careful.set_rules(rules);
            self.detector = None;
            let not_kept = if is_kept { Text::EMPTY } else { text };
            return Ok(Some(not_kept));
        }
        if !is_kept {
            self.lines.keep(&text);
        }
        // Any amount of blanks may come first, and they read the same in every format.
        if self.lines.kept().len() > MOST_KEPT_BLANKS {
            let len = detector.forget_text_before_first_cell();
            self.lines.read_kept(len, &mut packed.seam)?;
        }
        Ok(None)
    }
}
