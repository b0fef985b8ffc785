//! Looks at the opening of an input until it has told its format. Then the reader starts from the top.
//!
//! A careful reader of its own, the probe, says which characters stand where cells belong.

use crate::error::{Error, Position, Remedy};
use crate::format::header;
use crate::format::rules::Rules;
use crate::format::{Format, Header};
use crate::read::batch::Batch;
use crate::read::careful::CarefulReader;
use crate::read::token::{Token, first_token};

/// How far past the first cell the format must show.
const TELLING_BYTES: usize = 1 << 20;

pub struct Teller {
    rules: Rules,
    probe: CarefulReader,
    scratch: Batch,
    /// The bytes that it has looked at.
    seen: usize,
    /// Of the first cell, or of an opening `0 0`.
    start: Option<(usize, Position)>,
    first_blank: Option<Position>,
    has_empty_cell: bool,
    /// The first line of text, for as long as that has had only `0` and `1`.
    pub line_of_bits: Option<u64>,
    phase: Phase,
}

enum Phase {
    Probing,
    /// The probe has failed, but whole fields of dots still wait for the format to be answered. With the
    /// error go the last four characters since, blanks aside.
    AfterFault(Error, [u8; 4]),
    /// A bare input has shown no empty cell. Blanks in it could be what stands for one.
    OnlyMarks,
    /// The input opens `0 0`, as a grid of digits with no header may.
    AfterZeros {
        is_on_their_line: bool,
        has_bits: bool,
    },
}

/// The format, or nothing if more must be seen.
type Told = Result<Option<Format>, Error>;

impl Teller {
    pub fn new(rules: Rules) -> Self {
        let probe = CarefulReader::new(Rules {
            is_strict: false,
            reports_all: false,
            ..rules
        });
        Self {
            rules,
            probe,
            scratch: Batch::default(),
            seen: 0,
            start: None,
            first_blank: None,
            has_empty_cell: false,
            line_of_bits: None,
            phase: Phase::Probing,
        }
    }

    /// If all that it has seen reads the same in every format, lets go of that and returns its bytes.
    pub fn forget_text(&mut self) -> usize {
        if self.start.is_none() {
            std::mem::take(&mut self.seen)
        } else {
            0
        }
    }

    /// `text` is all of the input so far.
    pub fn read(&mut self, text: &[u8], is_last: bool) -> Told {
        if self.probe.here() == Position::new(1, 1) {
            if text.len() < 4 && !is_last && !text.iter().any(|byte| b"\r\n".contains(byte)) {
                return Ok(None);
            }
            refuse_other_kinds_of_file(text)?;
        }
        while let Some((token, mut len)) =
            first_token(&text[self.seen..], is_last, &self.probe.classes)
        {
            if token == Token::Blank && self.start.is_none() && !self.probe.has_read_only_zeros() {
                len += text[self.seen + len..]
                    .iter()
                    .take_while(|&&byte| self.probe.classes.is_blank(byte))
                    .count();
            }
            if self
                .start
                .is_some_and(|(start, _)| self.seen + len > start + TELLING_BYTES)
            {
                return self.give_up(None).map(Some);
            }
            if self.rules.is_strict && self.start.is_none() && self.seen > header::LONGEST {
                return Ok(Some(self.probe.rules.format.told(Format::MINESWEEPER)));
            }
            let told = self.look(token, &text[self.seen..self.seen + len])?;
            self.seen += len;
            if told.is_some() {
                return Ok(told);
            }
        }
        if !is_last {
            return Ok(None);
        }
        self.look(Token::LineEnd, b"")?
            .map_or_else(|| self.give_up(Some(text)), Ok)
            .map(Some)
    }

    /// The end of the input is a line end with no bytes.
    fn look(&mut self, token: Token, bytes: &[u8]) -> Told {
        let format = self.probe.rules.format;
        if matches!(self.phase, Phase::Probing)
            && token != Token::Text
            && self.probe.has_read_only_zeros()
            && format.untold.name
        {
            self.start = Some((self.seen, Position::new(self.probe.here().line, 1)));
            self.phase = Phase::AfterZeros {
                is_on_their_line: true,
                has_bits: false,
            };
        }
        if token == Token::Blank {
            self.first_blank.get_or_insert(self.probe.here());
        }
        match self.phase {
            Phase::Probing => self.probe(token, bytes),
            Phase::OnlyMarks => Ok(self.look_among_marks(token, bytes)),
            Phase::AfterFault(..) if token == Token::Blank => Ok(None),
            Phase::AfterFault(_, ref mut recent) => {
                *recent = [
                    recent[1],
                    recent[2],
                    recent[3],
                    if token == Token::Text {
                        bytes[0]
                    } else {
                        b'\n'
                    },
                ];
                self.has_empty_cell |= bytes == b".";
                Ok(match *recent {
                    [b'\n', b'0', b'0', b'\n'] if self.has_empty_cell => {
                        Some(format.told(Format::MINESWEEPER))
                    }
                    // The `#` of a pasted title is no cell.
                    [.., before, mark @ (b'*' | b'#')] if !before.is_ascii_alphabetic() => {
                        told_by(mark).map(|judge| format.told(judge))
                    }
                    _ => None,
                })
            }
            Phase::AfterZeros {
                is_on_their_line,
                has_bits,
            } => {
                let has_bits = match (is_on_their_line, token, bytes) {
                    (true, Token::Text, [b'0'..=b'9']) => return Err(self.opens_like_a_grid()),
                    (true, Token::LineEnd, _)
                        if self.rules.is_concatenated || self.rules.is_interactive =>
                    {
                        return Ok(Some(format.told(Format::MINESWEEPER)));
                    }
                    (false, Token::Text, b"0" | b"1") => true,
                    (false, Token::Text, _) => return Ok(Some(format.told(Format::MINESWEEPER))),
                    (false, Token::LineEnd, _) if has_bits => return Err(self.opens_like_a_grid()),
                    _ => has_bits,
                };
                self.phase = Phase::AfterZeros {
                    is_on_their_line: is_on_their_line && token != Token::LineEnd,
                    has_bits,
                };
                Ok(None)
            }
        }
    }

    fn probe(&mut self, token: Token, bytes: &[u8]) -> Told {
        let mut format = self.probe.rules.format;
        if token == Token::Text && self.start.is_none() {
            let is_first = self.probe.has_read_no_text();
            self.line_of_bits = if is_first {
                Some(self.probe.here().line)
            } else {
                self.line_of_bits
            };
            self.line_of_bits
                .take_if(|_| !matches!(bytes, b"0" | b"1") || format.is_bare());
            if is_first
                && format.untold.header
                && !self.rules.is_strict
                && matches!(bytes, b"*" | b"#" | b".")
            {
                format.header = Header::None;
                self.probe.set_format(format);
            }
        }
        if token == Token::Text && self.probe.expects_cell() {
            self.start.get_or_insert((self.seen, self.probe.here()));
            // After dots, a digit is far more likely the next header than a cell.
            if let Some(judge) = told_by(bytes[0])
                .filter(|judge| !self.has_empty_cell || judge.empty == format.empty)
            {
                format = format.told(judge);
            }
            self.has_empty_cell |= bytes[0] == format.empty;
            if !format.untold.cells
                && format.is_bare()
                && format.separator.is_none()
                && !self.has_empty_cell
            {
                self.probe.set_format(format);
                self.phase = Phase::OnlyMarks;
                return Ok(self.look_among_marks(token, bytes));
            } else if !format.untold.cells {
                return Ok(Some(format));
            }
        }
        let outcome = match bytes {
            [] => self.probe.finish(&mut self.scratch),
            _ => self
                .probe
                .read(bytes, usize::MAX, true, &mut self.scratch)
                .map(drop),
        };
        let progress = &self.probe.progress;
        match outcome {
            Ok(()) => Ok(progress
                .file_start
                .map(|_| format.told(Format::MINESWEEPER))),
            // The reader will meet the same fault, or an earlier one.
            Err(_) if !format.untold.cells || self.rules.is_strict && !self.rules.reports_all => {
                Ok(Some(format.told(Format::MINESWEEPER)))
            }
            Err(error)
                if progress.fields <= u64::from(progress.is_in_field())
                    && !self.rules.reports_all =>
            {
                Err(error)
            }
            Err(error) => {
                self.start.get_or_insert((self.seen, self.probe.here()));
                self.phase = Phase::AfterFault(error, [b'\n'; 4]);
                Ok(None)
            }
        }
    }

    /// The probe is only needed to place the first blank.
    fn look_among_marks(&mut self, token: Token, bytes: &[u8]) -> Option<Format> {
        let format = self.probe.rules.format;
        let is_settled = token == Token::Text && bytes[0] != format.marked
            || self.first_blank.is_none()
                && self
                    .probe
                    .read(bytes, usize::MAX, true, &mut self.scratch)
                    .is_err();
        is_settled.then_some(format)
    }

    /// Decides with no more to go on. `whole` is the input, if it has ended.
    fn give_up(&mut self, whole: Option<&[u8]>) -> Result<Format, Error> {
        let format = self.probe.rules.format;
        match (
            std::mem::replace(&mut self.phase, Phase::Probing),
            self.start,
        ) {
            // To list all the faults, any format is better than none.
            (Phase::AfterFault(..), _) if self.rules.reports_all => {
                Ok(format.told(if self.has_empty_cell {
                    Format::MINESWEEPER
                } else {
                    Format::CHEESE_BREAD
                }))
            }
            (Phase::AfterFault(error, _), _) => Err(error),
            (Phase::AfterZeros { has_bits: true, .. }, _) => Err(self.opens_like_a_grid()),
            (Phase::AfterZeros { .. }, _) => Ok(format.told(Format::MINESWEEPER)),
            _ if format.is_bare() && format.separator.is_none() && !self.has_empty_cell => {
                let message =
                    "the grid has blanks, but no empty cell (the blanks could be its empty cells)";
                let error = |position| {
                    Error::input(position, message.to_owned()).with_remedy(Remedy::BlankCell)
                };
                self.first_blank
                    .map_or(Ok(format), |position| Err(error(position)))
            }
            // An input with no fields needs no format.
            (Phase::OnlyMarks, _) | (Phase::Probing, None) => Ok(format),
            // With no titles and no marks, every format gives the same answer.
            (Phase::Probing, _) if format.is_bare() && whole.is_some() => {
                Ok(format.told(Format::MINESWEEPER))
            }
            // Dots with no `0 0` are in doubt only if they could be valid.
            (Phase::Probing, _)
                if self.rules.is_strict
                    && whole.is_some_and(|text| !self.is_adjacent_count(text)) =>
            {
                Ok(format.told(Format::MINESWEEPER))
            }
            (Phase::Probing, Some((_, first_dot))) => {
                let message = "cannot tell minesweeper from adjacent-count, since the input opens with only dots";
                Err(Error::unknown_format(first_dot, message.to_owned()))
            }
        }
    }

    fn is_adjacent_count(&mut self, text: &[u8]) -> bool {
        let format = self.probe.rules.format.told(Format::ADJACENT_COUNT);
        let mut reader = CarefulReader::new(Rules {
            format,
            reports_all: false,
            ..self.rules
        });
        reader
            .read(text, usize::MAX, true, &mut self.scratch)
            .and_then(|_| reader.finish(&mut self.scratch))
            .is_ok()
    }

    fn opens_like_a_grid(&self) -> Error {
        let message = "'0 0' would end the input before any field, but digits follow";
        Error::input(
            self.start
                .map_or(self.probe.here(), |(_, position)| position),
            message.to_owned(),
        )
        .or_bare()
    }
}

/// The format that a cell other than a dot belongs to.
fn told_by(byte: u8) -> Option<Format> {
    let cell = if byte.is_ascii_digit() { b'1' } else { byte };
    Format::ALL
        .iter()
        .copied()
        .find(|format| format.marked == cell)
}

/// These could only fail, and with a message that hides the cause.
fn refuse_other_kinds_of_file(opening: &[u8]) -> Result<(), Error> {
    let compressed = |kind: &str, command: &str| {
        format!("the input is a {kind} file (pipe it through '{command}')")
    };
    let message = match opening {
        [0x1f, 0x8b, ..] => compressed("gzip", "gzip -dc"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => compressed("zstd", "zstd -dc"),
        [b'P', b'K', 3, 4, ..] => "the input is a zip file (pipe it from 'unzip -p')".to_owned(),
        [0, 1..0x80, ..] | [b' '..0x80, 0, ..] => {
            let order = if opening[0] == 0 { "BE" } else { "LE" };
            format!(
                "the input looks like UTF-16 with no byte order mark (pipe it through 'iconv -f UTF-16{order} -t UTF-8')"
            )
        }
        _ => return Ok(()),
    };
    Err(Error::input(Position::new(1, 1), message))
}
