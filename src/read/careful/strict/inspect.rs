//! Finds a line's first fault, and holds it until the line has ended.
//!
//! The parser reads on meanwhile. If it then fails, that fault's hint may show the cause: that a row is too
//! long by just enough for the header's numbers to be swapped, for one.

use super::{clean, limits};
use crate::error::Error;
use crate::format::token::{Kind, Token};
use crate::framing::Place;
use crate::read::batch::Batch;
use crate::read::careful::hint;
use crate::read::careful::parser::Parser;

/// A fault is held no further into its line than this column, so that an endless line is still refused.
const LAST_COLUMN_HELD: u64 = 1 << 16;

pub struct Finding {
    pub fault: Error,
    /// The field that was open when it was found, or else the next one.
    pub owner: Place,
    /// Whether the parser cannot go on. If it can, the text is only not clean, or not within the limits.
    pub is_unreadable: bool,
}

#[derive(Default)]
pub struct Inspector {
    held: Option<Finding>,
}

impl Inspector {
    /// Checks a token, and hands it to the parser. Its field must have had no fault on an earlier line.
    pub fn take(
        &mut self,
        token: Token<'_>,
        parser: &mut Parser,
        batch: &mut Batch,
    ) -> Option<Finding> {
        let needs_clean_layout = parser.rules.needs_clean_layout;
        if !needs_clean_layout {
            self.hold(limits::check_token(parser, token), parser);
        } else if self.held.is_none() {
            self.hold(clean::check(parser, token.bytes), parser);
        }
        let before = parser.bookmark.tally;
        if let Err(fault) = parser.take(token, batch) {
            let (error, owner) = match self.held.take() {
                Some(held) => (
                    hint::add(held.fault, fault, token.bytes, parser),
                    held.owner,
                ),
                None => (fault.word(token.bytes, parser), parser.place()),
            };
            return Some(Finding {
                fault: error,
                owner,
                is_unreadable: true,
            });
        }
        let tally = parser.bookmark.tally;
        if !needs_clean_layout && tally.fields > before.fields && !parser.rules.format.is_bare() {
            self.hold(limits::check_new_field(parser), parser);
        }

        let has_seen_enough = token.kind == Kind::LineEnd
            || tally.ended_files > before.ended_files
            || parser.is_done()
            || parser.is_flattened
            || parser.column > LAST_COLUMN_HELD;
        let mut held = self.held.take_if(|_| has_seen_enough)?;
        held.fault = hint::or_grid_of_bits(held.fault, parser);
        Some(held)
    }

    /// Checks that the input may end here, once its last line has been ended. The clean layout has seen
    /// to that already.
    pub fn finish(&mut self, parser: &Parser) -> Option<Finding> {
        if !parser.rules.needs_clean_layout {
            self.hold(limits::check_end(parser), parser);
        }
        self.held.take()
    }

    #[inline(always)]
    fn hold(&mut self, outcome: Result<(), Error>, parser: &Parser) {
        if let Err(fault) = outcome {
            self.held.get_or_insert(Finding {
                fault,
                owner: parser.place(),
                is_unreadable: false,
            });
        }
    }
}
