//! Goes on past damage, for `validate --all` and `split`.
//!
//! The parser reads until it fails. The lines from there on are skipped until [`recover`] has found the next
//! header, by what it knows of each [`line`]. For `validate` the fault then goes on the [`list`]. For `split`
//! the batch gets a gap, which takes in the fields that share the [`blame`].

mod blame;
mod line;
mod list;
mod recover;

use super::parser::Parser;
use crate::error::Error;
use crate::format::rules::Rules;
use crate::format::token::{Kind, Token};
use crate::read::batch::{Batch, Gap};
use crate::read::trail::TRAIL_LEN;
use line::LineSoFar;
use list::FaultList;
use recover::{Recovery, Step};

/// Stands between the tokens and the parser.
pub struct Salvager {
    /// Without one, damage leaves gaps.
    list: Option<FaultList>,
    line: LineSoFar,
    /// While there is any, the parser is not given the tokens.
    damage: Option<Damage>,
    /// The fields up to this one lie before earlier damage, and no later blame reaches them.
    settled_fields: u64,
    /// The line of the last header that was found at the end of a line of words.
    doubtful_line: Option<u64>,
}

struct Damage {
    recovery: Recovery,
    /// A list keeps it for itself.
    fault: Option<Error>,
    /// The faulty line, and the last that has been left out.
    first_line: u64,
    last_line: u64,
}

impl Salvager {
    pub fn new(rules: &Rules) -> Self {
        Self {
            list: rules.is_strict.then(FaultList::default),
            line: LineSoFar::default(),
            damage: None,
            settled_fields: 0,
            doubtful_line: None,
        }
    }

    /// Whether it must see the next line, to settle a fault.
    pub fn is_busy(&self) -> bool {
        self.damage.is_some() || self.list.as_ref().is_some_and(FaultList::is_busy)
    }

    /// Takes, and moves the parser past, the cells ahead that are being skipped. Returns their bytes.
    pub fn skip_cells(&mut self, text: &[u8], parser: &mut Parser) -> usize {
        if self.damage.is_none() {
            return 0;
        }
        let bytes = self.line.push_cells(text, parser.rules.format);
        parser.column += bytes as u64;
        bytes
    }

    pub fn take(&mut self, token: Token<'_>, parser: &mut Parser, batch: &mut Batch) {
        if self.damage.is_none() {
            self.parse(token, parser, batch);
        }
        self.line.push(token, parser.rules.format);
        if token.kind == Kind::LineEnd {
            if self.damage.is_some() && !self.line.content.is_blank() {
                self.recover(token, parser, batch);
            }
            self.line.clear();
        }
    }

    /// Checks that the input may end here, once its last line has been ended.
    pub fn finish(&mut self, parser: &mut Parser, batch: &mut Batch) -> Result<(), Error> {
        if let Some(damage) = &mut self.damage {
            // Text with no header anywhere is taken for one field, as it would be if it were bare.
            damage.recovery.has_new_field |= parser.bookmark.tally.fields == 0;
            self.end_damage(parser, batch);
        }
        if let Some(list) = &mut self.list {
            list.finish(parser, batch);
            return Ok(());
        }
        let Err(fault) = parser.finish(batch) else {
            return Ok(());
        };
        let fault = fault.word(b"", parser);
        if !parser.bookmark.is_in_field() {
            return Err(fault);
        }
        self.begin_damage(Some(fault), parser.last_text_line, parser);
        self.end_damage(parser, batch);
        parser.stop();
        Ok(())
    }

    fn parse(&mut self, token: Token<'_>, parser: &mut Parser, batch: &mut Batch) {
        let was_in_field = parser.bookmark.is_in_field();
        let files_before = parser.bookmark.tally.ended_files;
        let (is_readable, fault) = match &mut self.list {
            Some(list) => (list.take(token, parser, batch), None),
            None => match parser.take(token, batch) {
                Ok(()) => (true, None),
                Err(fault) => (false, Some(fault.word(token.bytes, parser))),
            },
        };
        // What is fused with a row or a `0 0` counts as a line of its own.
        let has_ended_field = was_in_field && !parser.bookmark.is_in_field();
        if has_ended_field || parser.bookmark.tally.ended_files > files_before {
            self.line.clear();
        }
        if is_readable {
            return;
        }
        let framing = parser.rules.framing();
        let is_last_line = parser.is_flattened && !framing.is_concatenated;
        self.begin_damage(fault, parser.line(), parser);
        if is_last_line || framing.is_bare() || framing.fields_left(parser.bookmark.tally) == 0 {
            self.end_damage(parser, batch);
            parser.stop();
            if let Some(list) = &mut self.list {
                list.list(parser, batch);
            }
        }
    }

    fn begin_damage(&mut self, fault: Option<Error>, line: u64, parser: &mut Parser) {
        let bookmark = &mut parser.bookmark;
        let mut recovery = Recovery::new(bookmark, bookmark.tally.fields == self.settled_fields);
        // The rest of such a line may hold any number of fields.
        recovery.has_lost_count = parser.is_flattened;
        // Words such as `Round 3, 2024` end in a header only if its rows follow.
        let header_line = bookmark.trail.footprints()[0].line;
        let is_doubtful = self.doubtful_line == Some(header_line);
        let mut first_line = line;
        if is_doubtful && bookmark.is_in_field() && bookmark.field.rows_read == 0 {
            bookmark.tally.fields -= 1;
            recovery.forget_header();
            first_line = header_line;
        }
        parser.abandon_field();
        self.damage = Some(Damage {
            recovery,
            fault,
            first_line,
            last_line: line,
        });
    }

    /// Does what the recovery makes of the line that this token ends.
    fn recover(&mut self, line_end: Token<'_>, parser: &mut Parser, batch: &mut Batch) {
        let Some(damage) = &mut self.damage else {
            return;
        };
        let step = damage.recovery.step(&self.line, &parser.rules);
        damage.last_line = match step {
            Step::Header(_) => damage.last_line.min(parser.line() - 1),
            _ => parser.line(),
        };
        let header = match step {
            Step::Skip => return,
            Step::LastRow => return self.end_damage(parser, batch),
            Step::Header(header) | Step::FusedHeader(header) => header.to_vec(),
        };
        let follows_words =
            matches!(step, Step::FusedHeader(_)) && damage.recovery.is_after_stray_line();
        self.doubtful_line = follows_words.then(|| parser.line());
        self.end_damage(parser, batch);
        self.read_again(&header, line_end, parser, batch);
    }

    /// Gives the parser a header that it did not see, because the recovery was under way.
    fn read_again(
        &mut self,
        header: &[u8],
        line_end: Token<'_>,
        parser: &mut Parser,
        batch: &mut Batch,
    ) {
        let tokens: Vec<_> = parser.rules.format.tokens(header).collect();
        parser.go_back(tokens.len() as u64);
        for token in tokens {
            self.parse(token, parser, batch);
            parser.advance(token);
        }
        self.parse(line_end, parser, batch);
    }

    fn end_damage(&mut self, parser: &mut Parser, batch: &mut Batch) {
        let Some(damage) = self.damage.take() else {
            return;
        };
        let lost = self.fields_lost(&damage.recovery, parser);
        let bookmark = &mut parser.bookmark;
        let first_lost = bookmark.tally.fields + 1 - lost as u64;
        let first_line = match lost {
            0 => damage.first_line,
            _ => bookmark.trail.footprints()[lost - 1].line,
        };
        bookmark.tally.fields += u64::from(damage.recovery.has_new_field);
        self.settled_fields = bookmark.tally.fields;

        if let Some(list) = &mut self.list {
            list.end_recovery(&damage.recovery, damage.first_line, parser, batch);
        }
        if let Some(first_fault) = damage.fault {
            batch.push_gap(Gap {
                first_fault,
                first_lost,
                next: parser.place(),
                first_line,
                last_line: damage.last_line.max(first_line),
            });
        }
    }

    /// How many of the last fields that the parser began are not sound.
    fn fields_lost(&self, recovery: &Recovery, parser: &Parser) -> usize {
        let Some(flaw) = recovery.flaw else {
            return 0;
        };
        let tally = parser.bookmark.tally;
        let unsettled = tally
            .fields_in_file()
            .min(tally.fields - self.settled_fields);
        let footprints = &parser.bookmark.trail.footprints()[..TRAIL_LEN.min(unsettled as usize)];
        blame::fields_lost(flaw, footprints, parser.rules.format).min(footprints.len())
    }
}
