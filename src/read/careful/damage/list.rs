//! Lists the first fault of each faulty field, and those that belong to no field.
//!
//! A fault between fields belongs to the next one. So it is listed only when that field begins, or when
//! the file ends without one.

use super::blame::Flaw;
use super::recover::Recovery;
use crate::error::{Error, Position};
use crate::format::token::{Kind, Token};
use crate::framing::Place;
use crate::read::batch::Batch;
use crate::read::careful::parser::Parser;
use crate::read::careful::strict::Inspector;

#[derive(Default)]
pub struct FaultList {
    inspector: Inspector,
    unlisted: Option<Unlisted>,
    /// The last field that has been listed, counted straight through.
    last_listed: u64,
}

/// A fault whose field may not have begun yet.
struct Unlisted {
    fault: Error,
    owner: Place,
}

impl FaultList {
    pub fn is_busy(&self) -> bool {
        self.unlisted.is_some()
    }

    /// Checks a token, and hands it to the parser. Returns whether the parser can go on.
    pub fn take(&mut self, token: Token<'_>, parser: &mut Parser, batch: &mut Batch) -> bool {
        let files_before = parser.bookmark.tally.ended_files;
        let is_readable = self.parse(token, parser, batch);
        // No field can begin after the end of a file, so a fault that waited for one belongs to none.
        if parser.bookmark.tally.ended_files > files_before || parser.is_done() {
            self.list(parser, batch);
        } else if token.kind == Kind::LineEnd && is_readable {
            self.list_if_field_has_begun(parser, batch);
        }
        is_readable
    }

    /// Takes up what the recovery has learned about the last fault, which was in this line.
    pub fn end_recovery(
        &mut self,
        recovery: &Recovery,
        line: u64,
        parser: &Parser,
        batch: &mut Batch,
    ) {
        let Some(Unlisted {
            mut fault,
            mut owner,
        }) = self.unlisted.take()
        else {
            return;
        };
        if recovery.flaw == Some(Flaw::RowTooMany) {
            owner = parser.rules.framing().last_place(parser.bookmark.tally);
            // What the clean layout would have of a header is then beside the point.
            if parser.rules.needs_clean_layout {
                let message = "the field has a row more than its header gives";
                fault = Error::input(Position::new(line, 1), message);
            }
        }
        if recovery.has_lost_count {
            fault = fault.losing_count();
        }
        self.note(fault, owner);
        // Where the layout is free, the field after such lines is as good as any.
        let is_apart = recovery.is_between_fields && !parser.rules.needs_clean_layout;
        if is_apart && owner.field != self.last_listed {
            self.list(parser, batch);
        }
        self.list_if_field_has_begun(parser, batch);
    }

    pub fn finish(&mut self, parser: &mut Parser, batch: &mut Batch) {
        if let Some(finding) = self.inspector.finish(parser) {
            self.note(finding.fault, finding.owner);
        }
        if let Err(fault) = parser.finish(batch) {
            self.note(fault.word(b"", parser), parser.place());
        }
        self.list(parser, batch);
    }

    fn parse(&mut self, token: Token<'_>, parser: &mut Parser, batch: &mut Batch) -> bool {
        let is_known_faulty = self.unlisted.is_some() || self.last_listed == parser.place().field;
        // The inspector would find a fault in each character of such text.
        if parser.rules.needs_clean_layout && (is_known_faulty || parser.is_flattened) {
            let Err(fault) = parser.take(token, batch) else {
                return true;
            };
            self.note(fault.word(token.bytes, parser), parser.place());
            return false;
        }
        let Some(finding) = self.inspector.take(token, parser, batch) else {
            return true;
        };
        self.note(finding.fault, finding.owner);
        !finding.is_unreadable
    }

    fn note(&mut self, fault: Error, owner: Place) {
        self.unlisted.get_or_insert(Unlisted { fault, owner });
    }

    fn list_if_field_has_begun(&mut self, parser: &Parser, batch: &mut Batch) {
        let has_begun = |unlisted: &Unlisted| unlisted.owner.field <= parser.bookmark.tally.fields;
        if self.unlisted.as_ref().is_some_and(has_begun) {
            self.list(parser, batch);
        }
    }

    /// A field is listed once. A second fault in it is dropped, unless it loses the count of fields.
    pub fn list(&mut self, parser: &Parser, batch: &mut Batch) {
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
