//! Looks at the opening of an input until it has told its format. Then the reader starts from the top.
//!
//! A parser of its own, the probe, says which characters stand where cells belong, and the first cell
//! that is no dot tells the format. Three kinds of opening need a longer look, and have a file each.

mod after_fault;
mod after_zeros;
mod foreign;
mod only_marks;

use crate::error::{Error, Position};
use crate::format::rules::Rules;
use crate::format::token::{Kind, Token};
use crate::format::{Format, header};
use crate::framing::Header;
use crate::read::batch::Batch;
use crate::read::careful::CarefulReader;
use crate::read::careful::parser::Parser;
use after_fault::AfterFault;
use after_zeros::AfterZeros;
use only_marks::BlankWatch;

/// How far past the first cell the format must show.
const TELLING_BYTES: usize = 1 << 20;

pub struct Detector {
    /// The rules as they were given.
    given: Rules,
    probe: Parser,
    /// Where the probe puts its rows, which nobody reads.
    scratch: Batch,
    /// The bytes that it has looked at.
    seen: usize,
    /// Whether the text that it is shown has lost its start.
    has_forgotten_text: bool,
    /// Where the wait for the format began: at the first cell, an opening `0 0`, or a fault.
    start: Option<WaitStart>,
    has_empty_cell: bool,
    blanks: BlankWatch,
    phase: Phase,
}

#[derive(Clone, Copy)]
struct WaitStart {
    byte: usize,
    position: Position,
}

enum Phase {
    Probing,
    AfterZeros(AfterZeros),
    AfterFault(AfterFault),
    /// The format is known, but a bare grid has shown no empty cell yet.
    OnlyMarks,
}

/// The format, or nothing if more must be seen.
type Told = Result<Option<Format>, Error>;

impl Detector {
    pub fn new(given: Rules) -> Self {
        let lenient = Rules {
            is_strict: false,
            reports_all: false,
            ..given
        };
        Self {
            given,
            probe: Parser::new(lenient),
            scratch: Batch::default(),
            seen: 0,
            has_forgotten_text: false,
            start: None,
            has_empty_cell: false,
            blanks: BlankWatch::default(),
            phase: Phase::Probing,
        }
    }

    /// If all that it has seen reads the same in every format, lets go of that and returns its bytes.
    pub fn forget_text_before_first_cell(&mut self) -> usize {
        if self.start.is_some() {
            return 0;
        }
        self.has_forgotten_text = true;
        std::mem::take(&mut self.seen)
    }

    /// Returns the rules to read by, or nothing if more must be seen. `text` is all of the input so far,
    /// but for what has been forgotten.
    pub fn read(&mut self, text: &[u8], is_last: bool) -> Result<Option<Rules>, Error> {
        let is_at_top = self.probe.here().line == 1 && self.probe.here().column == 1;
        if is_at_top && self.seen == 0 {
            if !is_last && !foreign::can_tell(text) {
                return Ok(None);
            }
            foreign::refuse(text)?;
            // A named format has nothing left to tell, but a bare grid must still show an empty cell.
            if self.format().has_judge() && !self.format().is_bare() {
                return Ok(Some(self.given));
            }
        }
        while let Some(token) = self.format().first_token(&text[self.seen..], is_last) {
            let end = self.seen + token.bytes.len();
            if token.bytes == b"\r" && end == text.len() && !is_last {
                // It may be half of a CRLF.
                break;
            }
            if self
                .start
                .is_some_and(|start| end > start.byte + TELLING_BYTES)
            {
                return self.decide(None).map(Some);
            }
            if let Some(format) = self.look(token)? {
                return Ok(Some(self.rules_for(format)));
            }
            self.seen = end;
        }
        if !is_last {
            return Ok(None);
        }
        match self.look(Token::END_OF_INPUT)? {
            Some(format) => Ok(Some(self.rules_for(format))),
            None => self.decide(Some(text)).map(Some),
        }
    }

    /// The format as far as it is known.
    fn format(&self) -> Format {
        self.probe.rules.format
    }

    /// The format, with Minesweeper's parts for any that are untold.
    fn or_minesweeper(&self) -> Format {
        self.format().told(Format::MINESWEEPER)
    }

    fn rules_for(&self, format: Format) -> Rules {
        Rules {
            format,
            ..self.given
        }
    }

    fn stops_at_first_fault(&self) -> bool {
        self.given.is_strict && !self.given.reports_all
    }

    fn start_waiting(&mut self) {
        self.start.get_or_insert(WaitStart {
            byte: self.seen,
            position: self.probe.here(),
        });
    }

    fn look(&mut self, token: Token<'_>) -> Told {
        let format = self.format();
        let judge = match &mut self.phase {
            Phase::Probing => return self.look_while_probing(token),
            Phase::OnlyMarks => return Ok(self.look_among_marks(token)),
            Phase::AfterZeros(phase) => phase.look(token)?,
            Phase::AfterFault(phase) => phase.look(token),
        };
        Ok(judge.map(|judge| format.told(judge)))
    }

    fn look_while_probing(&mut self, token: Token<'_>) -> Told {
        // This much text with no cell is not clean in any format.
        if self.stops_at_first_fault() && self.start.is_none() && self.seen > header::LONGEST {
            return Ok(Some(self.or_minesweeper()));
        }
        let ends_zeros = token.kind != Kind::Text && self.probe.has_read_only_zeros();
        if ends_zeros && !self.format().has_judge() {
            self.start_waiting();
            self.phase = Phase::AfterZeros(AfterZeros::new(self.probe.here().line, &self.given));
            return self.look(token);
        }
        if token.kind == Kind::Text {
            self.notice_bare_grid(token.bytes[0]);
        }
        if token.kind == Kind::Text && self.probe.expects_cell() {
            self.look_at_cell(token.bytes[0]);
            let format = self.format();
            if !format.is_untold() && format.is_bare() && !self.has_empty_cell {
                self.phase = Phase::OnlyMarks;
                return self.look(token);
            }
            if !format.is_untold() {
                return Ok(Some(format));
            }
        }
        if let Err(error) = self.feed_probe(token) {
            return self.probe_failed(error);
        }
        // Only Minesweeper has a `0 0`.
        let has_met_terminator = self.probe.bookmark.tally.ended_files > 0;
        Ok(has_met_terminator.then(|| self.or_minesweeper()))
    }

    /// An input that opens with a row has no header. `validate` never assumes so.
    fn notice_bare_grid(&mut self, byte: u8) {
        let may_assume = self.format().may_be_bare() && !self.given.is_strict;
        if may_assume && self.probe.has_read_no_text() && matches!(byte, b'*' | b'#' | b'.') {
            self.probe.rules.format = self.format().with_header(Header::None);
        }
    }

    fn look_at_cell(&mut self, byte: u8) {
        self.start_waiting();
        let judge = match byte {
            b'*' => Some(Format::MINESWEEPER),
            b'#' => Some(Format::ADJACENT_COUNT),
            // After dots, a digit is far more likely the next header than a cell.
            b'0'..=b'9' if !self.has_empty_cell => Some(Format::CHEESE_BREAD),
            _ => None,
        };
        if let Some(judge) = judge {
            self.probe.rules.format = self.format().told(judge);
        }
        self.has_empty_cell |= byte == self.format().empty;
    }

    fn feed_probe(&mut self, token: Token<'_>) -> Result<(), Error> {
        self.blanks.look(token, self.probe.here());
        self.probe.take(token, &mut self.scratch)?;
        if token.bytes.is_empty() {
            return self.probe.finish(&mut self.scratch);
        }
        self.probe.advance(token);
        Ok(())
    }

    fn probe_failed(&mut self, error: Error) -> Told {
        // The reader will meet the same fault, or an earlier one.
        if !self.format().is_untold() || self.stops_at_first_fault() {
            return Ok(Some(self.or_minesweeper()));
        }
        let bookmark = &self.probe.bookmark;
        let whole_fields = bookmark.tally.fields - u64::from(bookmark.is_in_field());
        if whole_fields == 0 && !self.given.reports_all {
            return Err(error);
        }
        self.start_waiting();
        self.phase = Phase::AfterFault(AfterFault::new(error, self.has_empty_cell));
        Ok(None)
    }

    fn look_among_marks(&mut self, token: Token<'_>) -> Option<Format> {
        let format = self.format();
        // Anything but a mark is the empty cell, or a fault that the reader will report.
        if token.kind == Kind::Text && token.bytes[0] != format.marked {
            return Some(format);
        }
        // Once a blank has raised the doubt, only an empty cell can settle it.
        if self.blanks.has_doubt(format) {
            return None;
        }
        // A fault before the first doubtful blank is the reader's to report too.
        let has_failed = self.feed_probe(token).is_err();
        let is_in_doubt = self.blanks.has_doubt(format);
        (has_failed && !is_in_doubt).then_some(format)
    }

    /// Decides with no more to go on. `whole` is the input, if it has ended.
    fn decide(&mut self, whole: Option<&[u8]>) -> Result<Rules, Error> {
        let format = self.format();
        let judge = match std::mem::replace(&mut self.phase, Phase::Probing) {
            Phase::AfterZeros(phase) => phase.decide()?,
            Phase::AfterFault(phase) => phase.decide(&self.given)?,
            Phase::Probing if self.has_empty_cell => return self.decide_among_dots(whole),
            // An input with no cells, or a grid of only marks, is read in the format that it has.
            Phase::Probing | Phase::OnlyMarks => {
                if format.is_bare() {
                    self.blanks.refuse_doubt(format)?;
                }
                return Ok(self.rules_for(format));
            }
        };
        Ok(self.rules_for(format.told(judge)))
    }

    fn decide_among_dots(&mut self, whole: Option<&[u8]>) -> Result<Rules, Error> {
        let minesweeper = self.rules_for(self.or_minesweeper());
        // With no titles and no marks, every format gives the same answer. A mark that is yet to come
        // would need the format after all.
        if self.format().is_bare() {
            return Ok(Rules {
                refuses_marks: whole.is_none(),
                ..minesweeper
            });
        }
        // To `validate`, dots with no `0 0` are in doubt only if they could be valid.
        if self.given.is_strict && whole.is_some_and(|text| !self.is_valid_adjacent_count(text)) {
            return Ok(minesweeper);
        }
        let first_dot = self.start.map_or(self.probe.here(), |start| start.position);
        let message =
            "cannot tell minesweeper from adjacent-count, since the input opens with only dots";
        Err(Error::unknown_format(first_dot, message))
    }

    fn is_valid_adjacent_count(&mut self, text: &[u8]) -> bool {
        // Only a long run with no cell is forgotten, and no clean input has one.
        if self.has_forgotten_text {
            return false;
        }
        let mut reader = CarefulReader::new(Rules {
            reports_all: false,
            ..self.rules_for(self.format().told(Format::ADJACENT_COUNT))
        });
        let scratch = &mut self.scratch;
        reader.read(text, usize::MAX, true, scratch).is_ok() && reader.finish(scratch).is_ok()
    }
}
