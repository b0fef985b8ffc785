//! Lists the first fault of each faulty field, and those that belong to no field.
//!
//! A fault between fields belongs to the next one. So it is listed only when that field begins, or when
//! the file ends without one.

use super::recover::{LineSoFar, Recovery, Step};
use crate::error::Error;
use crate::format::token::{Kind, Token};
use crate::framing::Place;
use crate::read::batch::Batch;
use crate::read::careful::parser::Parser;
use crate::read::careful::strict::inspect::{Finding, Inspector};

#[derive(Default)]
pub struct FaultList {
    inspector: Inspector,
    /// The current line, and the field that a fault in it belongs to.
    line: LineSoFar,
    owner: Place,
    unlisted: Option<Unlisted>,
    /// The last field that has been listed, counted straight through.
    last_listed: u64,
    /// While this is under way, the parser is not given the tokens.
    recovery: Option<Recovery>,
}

/// A fault whose field may not have begun yet.
struct Unlisted {
    fault: Error,
    owner: Place,
}

impl FaultList {
    pub fn is_busy(&self) -> bool {
        self.unlisted.is_some() || self.recovery.is_some()
    }

    /// Hands a token to the parser or, after a line that the parser could not read, to the recovery.
    pub fn take(&mut self, token: Token<'_>, parser: &mut Parser, batch: &mut Batch) {
        if parser.column == 1 {
            self.line.clear();
            self.owner = parser.place();
        }
        self.line.push(token, parser.rules.format);
        let files_before = parser.bookmark.tally.ended_files;
        if self.recovery.is_none() {
            self.parse(token, parser, batch);
        }
        if token.kind == Kind::LineEnd {
            self.recover(token, parser, batch);
        }
        // No field can begin after the end of a file, so a fault that waited for one belongs to none.
        let has_ended_file = parser.bookmark.tally.ended_files > files_before;
        if has_ended_file || parser.is_done() {
            self.list(parser, batch);
        } else if token.kind == Kind::LineEnd && self.recovery.is_none() {
            self.list_if_field_has_begun(parser, batch);
        }
    }

    pub fn finish(&mut self, parser: &mut Parser, batch: &mut Batch) {
        // Text with no header anywhere is taken for one field, as it would be if it were bare.
        if self.recovery.is_some() && parser.bookmark.tally.fields == 0 {
            parser.bookmark.tally.fields = 1;
        }
        self.owner = parser.place();
        if let Err(fault) = parser.finish(batch) {
            self.note(fault.word(b"", parser));
        }
        self.list(parser, batch);
    }

    fn parse(&mut self, token: Token<'_>, parser: &mut Parser, batch: &mut Batch) {
        let is_known_faulty = self.unlisted.is_some() || self.last_listed == self.owner.field;
        let finding = if is_known_faulty || parser.is_flattened {
            let fault = parser.take(token, batch).err();
            fault.map(|fault| Finding::Unreadable(fault.word(token.bytes, parser)))
        } else {
            self.inspector.take(token, parser, batch)
        };
        match finding {
            None => {}
            Some(Finding::Untidy(fault)) => self.note(fault),
            Some(Finding::Unreadable(fault)) => {
                self.note(fault);
                self.begin_recovery(parser);
            }
        }
    }

    fn note(&mut self, fault: Error) {
        let owner = self.owner;
        self.unlisted.get_or_insert(Unlisted { fault, owner });
    }

    fn begin_recovery(&mut self, parser: &mut Parser) {
        let framing = parser.rules.framing();
        if parser.is_flattened {
            // There is no later line to go on from.
            self.lose_count();
            parser.stop();
        } else if framing.is_bare() || framing.fields_left(parser.bookmark.tally) == 0 {
            parser.stop();
        } else {
            self.recovery = Some(Recovery::new(&parser.bookmark));
            parser.abandon_field();
        }
    }

    /// Does what the recovery, if there is one, makes of the line that this token ends.
    fn recover(&mut self, line_end: Token<'_>, parser: &mut Parser, batch: &mut Batch) {
        let Some(recovery) = &mut self.recovery else {
            return;
        };
        let step = recovery.step(&self.line, &parser.rules);
        if recovery.has_lost_count() {
            self.lose_count();
        }
        match step {
            Step::Skip => {}
            Step::RowTooMany => self.blame_last_field(parser),
            Step::RowOfNewField => parser.bookmark.tally.fields += 1,
            Step::LastRow => self.recovery = None,
            Step::Header => {
                self.recovery = None;
                self.list_if_field_has_begun(parser, batch);
                self.read_line_again(line_end, parser, batch);
            }
        }
    }

    fn blame_last_field(&mut self, parser: &Parser) {
        let message = "the field has a row more than its header gives";
        self.unlisted = Some(Unlisted {
            fault: Error::input(parser.in_line(1), message),
            owner: parser.rules.framing().last_place(parser.bookmark.tally),
        });
    }

    /// Gives the parser a header that it did not see, because the recovery was under way.
    fn read_line_again(&mut self, line_end: Token<'_>, parser: &mut Parser, batch: &mut Batch) {
        let text = self.line.start().to_vec();
        parser.restart_line();
        for token in parser.rules.format.tokens(&text) {
            self.take(token, parser, batch);
            parser.advance(token);
        }
        self.take(line_end, parser, batch);
    }

    fn lose_count(&mut self) {
        if let Some(Unlisted { fault, owner }) = self.unlisted.take() {
            let fault = fault.losing_count();
            self.unlisted = Some(Unlisted { fault, owner });
        }
    }

    fn list_if_field_has_begun(&mut self, parser: &Parser, batch: &mut Batch) {
        let has_begun = |unlisted: &Unlisted| unlisted.owner.field <= parser.bookmark.tally.fields;
        if self.unlisted.as_ref().is_some_and(has_begun) {
            self.list(parser, batch);
        }
    }

    /// A field is listed once. A second fault in it is dropped, unless it loses the count of fields.
    fn list(&mut self, parser: &Parser, batch: &mut Batch) {
        let Some(Unlisted { fault, owner }) = self.unlisted.take() else {
            return;
        };
        let position = fault.position().unwrap_or(parser.here());
        let has_begun = owner.field <= parser.bookmark.tally.fields;
        let is_listed = owner.field == self.last_listed;
        if has_begun && !is_listed {
            self.last_listed = owner.field;
            batch.faults.push(fault.at(position.in_field(owner)));
        } else if !has_begun || fault.loses_count() {
            batch.faults.push(fault.at(position.in_no_field()));
        }
    }
}
