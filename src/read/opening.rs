//! Looks at the opening of an input until it has told its format. Then the reader starts from the top.
//!
//! The scan goes by the first cell that only one format has, or by a `0 0`, and leaves faults to the
//! reader. It refuses only what the reader cannot see: a file that is no text, and an opening that could
//! mean two things.

use std::ops::Range;

use crate::format::rules::Rules;
use crate::format::token::{Kind, Token, find_line_end};
use crate::format::{Format, header};
use crate::framing::Header;
use crate::read::batch::Batch;
use crate::read::careful::{CarefulReader, Fault, Foreign};
use crate::read::{gaps, vote};

/// How far past the first text, or past the first dot, the format must show.
const TELLING_BYTES: usize = 1 << 20;

/// More blanks than this before the first text are read at once, and not kept.
const MOST_KEPT_BLANKS: usize = 1 << 16;

/// So much of the first line that is not blank is kept for hints.
const FIRST_LINE_BYTES: usize = 16;

pub enum Finding {
    Told(Told),
    /// The text opens with so many blanks, which are not worth keeping. The next look must be without
    /// them.
    Blanks(usize),
    TooShort,
}

pub struct Told {
    /// It is still untold if the input has no cells, or has a fault before any that tells.
    pub format: Format,
    /// Where the first bytes of the first line that is not blank lie.
    pub first_line: Range<usize>,
    /// A fault, and the byte that it is at.
    pub refusal: Option<(usize, Fault)>,
}

/// Where the scan is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    BeforeText,
    InFirstHeader,
    /// Here a digit is a cell. After dots, it is far more likely the next header.
    BeforeFirstCell,
    AmongDots,
    /// In a line of words, such as `Field #1:`, whose marks are no cells.
    InProse,
    /// In a bare grid that has shown no empty cell, so that blanks could stand for them.
    AmongMarks,
    /// After an opening `0 0`, which could also begin a grid of digits: in its own line, before the next
    /// one, and in a next one that has had only `0` and `1` since this byte.
    InLineOfZeros,
    BelowZeros,
    InBits {
        start: usize,
    },
    /// Digits have followed that `0 0`.
    GridOfZeros,
    Settled,
}

#[derive(Clone)]
pub struct Scan {
    /// Their format takes up what the text tells.
    rules: Rules,
    /// If the format is untold and the input may be damaged, its first cell cannot be trusted to tell.
    format_to_vote_on: Option<Format>,
    stage: Stage,
    /// The bytes that it has looked at.
    seen: usize,
    first_line: Range<usize>,
    first_dot: Option<usize>,
    /// The last character, as [`plain_byte`] gives it.
    previous: u8,
    /// How many numbers have begun since the last line end or other text, and whether all are 0.
    numbers: usize,
    are_zeros: bool,
}

/// Going through the text.
impl Scan {
    pub fn new(rules: Rules) -> Self {
        let format = rules.format;
        // A list of faults writes no fields, and a vote on each file of a folder would slow it many times.
        let leaves_gaps = rules.reads_past_damage && !rules.is_strict;
        let needs_vote = leaves_gaps && format.is_untold() && !format.is_bare();
        Self {
            rules,
            format_to_vote_on: needs_vote.then_some(format),
            stage: Stage::BeforeText,
            seen: 0,
            first_line: 0..0,
            first_dot: None,
            previous: b'\n',
            numbers: 0,
            are_zeros: true,
        }
    }

    /// Looks on from where it stopped. `text` is all of the opening so far.
    pub fn look(&mut self, text: &[u8], is_last: bool) -> Finding {
        while !self.has_seen_enough() {
            let rest = &text[self.seen..];
            let Some(token) = self.rules.format.first_token(rest, is_last) else {
                if !is_last {
                    return Finding::TooShort;
                }
                self.take(Token::END_OF_INPUT, text);
                return Finding::Told(self.decide(text, true));
            };
            if self.stage == Stage::BeforeText
                && let Some(finding) = self.look_for_first_line(token, text, is_last)
            {
                return finding;
            }
            self.take(token, text);
            // A CRLF is taken as two line ends, as it would be if a block's end cut it.
            let is_line_end = token.kind == Kind::LineEnd;
            self.seen += if is_line_end { 1 } else { token.bytes.len() };
        }
        Finding::Told(self.decide(&text[..self.seen], false))
    }

    fn has_seen_enough(&self) -> bool {
        let is_too_far = self.seen >= self.start_of_doubt() + TELLING_BYTES;
        let has_settled = matches!(self.stage, Stage::Settled | Stage::GridOfZeros);
        let is_short_for_vote = self.format_to_vote_on.is_some() && self.seen < vote::TEXT_LEN;
        is_too_far || (has_settled && !is_short_for_vote)
    }

    fn start_of_doubt(&self) -> usize {
        self.first_dot.unwrap_or(self.first_line.start)
    }

    /// Returns a finding if the scan cannot go on with this token.
    fn look_for_first_line(
        &mut self,
        token: Token<'_>,
        text: &[u8],
        is_last: bool,
    ) -> Option<Finding> {
        if token.kind != Kind::Text {
            let are_too_many = self.seen >= MOST_KEPT_BLANKS;
            return are_too_many.then(|| Finding::Blanks(std::mem::take(&mut self.seen)));
        }
        let front = &text[self.seen..text.len().min(self.seen + FIRST_LINE_BYTES)];
        let len = match find_line_end(front) {
            Some(len) => len,
            None if is_last || front.len() == FIRST_LINE_BYTES => front.len(),
            None => return Some(Finding::TooShort),
        };
        self.first_line = self.seen..self.seen + len;
        match Foreign::of(&text[..self.first_line.end]) {
            // A NUL that is no signature may be damage like any other.
            Some(Foreign::Other)
                if self.rules.reads_past_damage && !self.rules.needs_clean_layout => {}
            Some(foreign) => return Some(Finding::Told(self.refuse(0, Fault::Foreign(foreign)))),
            None => {}
        }
        self.stage = self.first_stage(token.bytes[0]);
        None
    }

    fn take(&mut self, token: Token<'_>, text: &[u8]) {
        let byte = plain_byte(token);
        self.stage = self.next_stage(byte, text);
        if byte.is_ascii_digit() {
            self.numbers += usize::from(!self.previous.is_ascii_digit());
            self.are_zeros &= byte == b'0';
        } else if byte != b' ' {
            self.numbers = 0;
            self.are_zeros = true;
        }
        self.previous = byte;
    }
}

/// What each character tells.
impl Scan {
    fn first_stage(&mut self, byte: u8) -> Stage {
        // An input that opens with a row has no header. `validate` and `split` take it for damage.
        let opens_row = !byte.is_ascii_digit() && Format::all_with_cell(byte).next().is_some();
        let expects_header = self.rules.is_strict || self.rules.reads_past_damage;
        if opens_row && self.rules.format.may_be_bare() && !expects_header {
            self.rules.format = self.rules.format.with_header(Header::None);
        }
        let format = self.rules.format;
        if format.is_bare() {
            Stage::BeforeFirstCell
        } else if format.has_judge() {
            Stage::Settled
        } else {
            Stage::InFirstHeader
        }
    }

    /// The first arm that fits decides: for the end of a joined file, for blanks and line ends, and then
    /// for text.
    fn next_stage(&mut self, byte: u8, text: &[u8]) -> Stage {
        let is_after_header = self.numbers == 2;
        let is_after_zeros = is_after_header && self.are_zeros;
        let ends_joined_file = is_after_zeros && self.rules.is_concatenated;
        match (self.stage, byte) {
            (Stage::InFirstHeader, _) if ends_joined_file => self.settle_on(Format::MINESWEEPER),
            (Stage::AmongDots, _) if ends_joined_file && self.first_dot.is_some() => {
                self.settle_on(Format::MINESWEEPER)
            }
            (Stage::InFirstHeader, b' ') if is_after_zeros => self.open_with_zeros(),
            (Stage::InFirstHeader, b'\n') if is_after_zeros => self.end_line_of_zeros(),
            (Stage::InFirstHeader, b'\n') if is_after_header => Stage::BeforeFirstCell,
            (Stage::InFirstHeader, b'\n') => self.past_fault(Stage::AmongDots),
            (Stage::InProse, b'\n') => Stage::AmongDots,
            (Stage::InLineOfZeros, b'\n') => self.end_line_of_zeros(),
            (Stage::InBits { start }, b'\n') => self.end_bits(&text[start..self.seen]),
            (Stage::AmongDots, b' ' | b'\n') if is_after_zeros && self.first_dot.is_some() => {
                self.settle_on(Format::MINESWEEPER)
            }
            (stage, b' ' | b'\n') => stage,

            // A flattened input has cells on the line of its first header.
            (Stage::InFirstHeader, _) if is_after_header && self.previous == b' ' => {
                self.take_first_cell(byte)
            }
            (Stage::InFirstHeader, b'0'..=b'9') => Stage::InFirstHeader,
            (Stage::InFirstHeader, _) => self.past_fault(Stage::InProse),
            (Stage::BeforeFirstCell, _) => self.take_first_cell(byte),
            (Stage::AmongDots, b'0'..=b'9') => Stage::AmongDots,
            (Stage::AmongDots, _) => self.take_cell(byte),
            (Stage::AmongMarks, _) => self.take_known_cell(byte),

            (Stage::InLineOfZeros, b'0'..=b'9') => Stage::GridOfZeros,
            (Stage::BelowZeros, b'0' | b'1') => Stage::InBits { start: self.seen },
            (Stage::InBits { .. }, b'0' | b'1') => self.stage,
            (Stage::BelowZeros | Stage::InBits { .. }, _) => Stage::Settled,
            (stage, _) => stage,
        }
    }

    fn take_first_cell(&mut self, byte: u8) -> Stage {
        // Even a digit that is no cell says most for the format whose cells are digits.
        if byte.is_ascii_digit() {
            self.tell(Format::CHEESE_BREAD);
        }
        if self.rules.format.is_untold() {
            self.take_cell(byte)
        } else {
            self.take_known_cell(byte)
        }
    }

    /// Takes what may be a cell, while the format is untold.
    fn take_cell(&mut self, byte: u8) -> Stage {
        let mut formats = Format::all_with_cell(byte);
        match (formats.next(), formats.next()) {
            (Some(format), None) => {
                self.tell(format);
                self.take_known_cell(byte)
            }
            (Some(_), Some(_)) => {
                self.first_dot.get_or_insert(self.seen);
                Stage::AmongDots
            }
            _ if byte.is_ascii_alphabetic() && self.previous.is_ascii_alphabetic() => {
                self.past_fault(Stage::InProse)
            }
            _ => self.past_fault(Stage::AmongDots),
        }
    }

    /// Takes what may be a cell, once the format is known. Only a bare grid of marks needs a longer look.
    fn take_known_cell(&self, byte: u8) -> Stage {
        let format = self.rules.format;
        let has_only_marks = byte == format.marked && self.stage != Stage::AmongDots;
        if format.is_bare() && format.has_blanks() && has_only_marks {
            Stage::AmongMarks
        } else {
            Stage::Settled
        }
    }

    /// After text that the reader will refuse, the format matters only for answering the fields of dots
    /// before it, or for listing the faults after it.
    fn past_fault(&self, next: Stage) -> Stage {
        let format = self.rules.format;
        let has_answers =
            self.first_dot.is_some() && !self.rules.is_strict && !format.is_one_field();
        if format.is_untold() && (has_answers || self.rules.reads_past_damage) {
            next
        } else {
            Stage::Settled
        }
    }

    fn open_with_zeros(&mut self) -> Stage {
        self.tell(Format::MINESWEEPER);
        Stage::InLineOfZeros
    }

    fn end_line_of_zeros(&mut self) -> Stage {
        self.tell(Format::MINESWEEPER);
        // The later lines are not to be read.
        if self.rules.ignores_rest {
            Stage::Settled
        } else {
            Stage::BelowZeros
        }
    }

    fn end_bits(&self, line: &[u8]) -> Stage {
        match header::numbers_of(line, self.rules.format) {
            // The reader refuses this one, as it does any field after `0 0`.
            Some(sides) if !sides.contains(&0) => Stage::Settled,
            _ => Stage::GridOfZeros,
        }
    }

    fn settle_on(&mut self, judges: Format) -> Stage {
        self.tell(judges);
        Stage::Settled
    }

    fn tell(&mut self, judges: Format) {
        self.rules.format = self.rules.format.told(judges);
    }
}

/// Deciding.
impl Scan {
    /// `text` is all that the scan has seen, which may be the whole input.
    fn decide(&mut self, text: &[u8], is_whole: bool) -> Told {
        let format = self.rules.format;
        match self.stage {
            Stage::InBits { .. } | Stage::GridOfZeros => {
                return self.refuse(self.first_line.start, Fault::GridOfZeros);
            }
            Stage::BeforeText if self.rules.refuses_blank_input => {}
            Stage::BeforeText | Stage::AmongMarks if format.is_bare() => {
                if let Some(at) = gaps::first_spare_blank(text, is_whole, format) {
                    return self.refuse(at, Fault::SpareBlank);
                }
            }
            Stage::BeforeText | Stage::Settled => {}
            _ if !format.is_untold() => {}
            // With no titles and no marks, both formats give the same answer.
            _ if format.is_bare() && self.first_dot.is_some() => self.tell(Format::MINESWEEPER),
            _ if self.may_be_adjacent_count(text, is_whole) => {
                return self.refuse(self.start_of_doubt(), Fault::UnknownFormat);
            }
            // The text has a fault. To list all the others, any format is better than none.
            _ if self.rules.reads_past_damage && self.first_dot.is_some() => {
                self.tell(Format::MINESWEEPER);
            }
            _ if self.rules.reads_past_damage => self.tell(Format::CHEESE_BREAD),
            _ => {}
        }
        if let Some(untold) = self.format_to_vote_on {
            self.rules.format = vote::best_format(text, untold, self.rules);
        }
        Told {
            format: self.rules.format,
            first_line: self.first_line.clone(),
            refusal: None,
        }
    }

    fn refuse(&self, at: usize, fault: Fault) -> Told {
        Told {
            format: self.rules.format,
            first_line: self.first_line.clone(),
            refusal: Some((at, fault)),
        }
    }

    /// Dots with no `0 0` leave the format in doubt only if they have no fault of their own.
    fn may_be_adjacent_count(&self, text: &[u8], is_whole: bool) -> bool {
        let mut reader = CarefulReader::new(Rules {
            format: self.rules.format.told(Format::ADJACENT_COUNT),
            reads_past_damage: false,
            ..self.rules
        });
        let scratch = &mut Batch::default();
        reader.read_all(text, scratch).is_ok() && (!is_whole || reader.finish(scratch).is_ok())
    }
}

/// A space for any blank, an LF for any line end, and the first byte of any other character.
fn plain_byte(token: Token<'_>) -> u8 {
    match token.kind {
        Kind::Blank => b' ',
        Kind::LineEnd => b'\n',
        Kind::Text => token.bytes[0],
    }
}
