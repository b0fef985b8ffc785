//! Finds a line's first fault, and holds it until the line has ended.
//!
//! The parser reads on meanwhile. If it then fails, that fault's hint may show the cause: that a row is too
//! long by just enough for the header's numbers to be swapped, for one.

use super::clean;
use crate::error::Error;
use crate::format::token::{Kind, Token};
use crate::read::batch::Batch;
use crate::read::careful::hint;
use crate::read::careful::parser::Parser;

/// A fault is held no further into its line than this column, so that an endless line is still refused.
const LAST_COLUMN_HELD: u64 = 1 << 16;

pub enum Finding {
    /// The text is not clean or not within the limits, but the parser could read it.
    Untidy(Error),
    /// The parser cannot go on.
    Unreadable(Error),
}

#[derive(Default)]
pub struct Inspector {
    held: Option<Error>,
}

impl Inspector {
    /// Checks a token, and hands it to the parser. Its field must have had no fault on an earlier line.
    pub fn take(
        &mut self,
        token: Token<'_>,
        parser: &mut Parser,
        batch: &mut Batch,
    ) -> Option<Finding> {
        if self.held.is_none() {
            self.held = clean::check(parser, token.bytes).err();
        }
        if let Err(fault) = parser.take(token, batch) {
            return Some(Finding::Unreadable(match self.held.take() {
                Some(held) => hint::add(held, fault, token.bytes, parser),
                None => fault.word(token.bytes, parser),
            }));
        }
        let has_seen_enough = token.kind == Kind::LineEnd
            || parser.is_done()
            || parser.is_flattened
            || parser.column > LAST_COLUMN_HELD;
        let held = self.held.take_if(|_| has_seen_enough)?;
        Some(Finding::Untidy(hint::or_grid_of_bits(held, parser)))
    }
}
