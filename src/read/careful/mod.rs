//! The careful reader: takes every tolerated spelling, and finds the first error.
//!
//! It can stop after any character, and keeps no text, so a line may be of any length. This file cuts
//! the text into tokens. The [`parser`] makes fields of them, and under `validate` the [`strict`] rules
//! look on.

mod fault;
mod header;
pub mod parser;
mod row;
mod strict;
mod table;

use crate::error::Error;
use crate::format::rules::Rules;
use crate::format::token::{Kind, Token};
use crate::read::batch::Batch;
use crate::read::bookmark::Bookmark;
use parser::Parser;
use strict::Strictness;

pub struct CarefulReader {
    parser: Parser,
    strictness: Option<Strictness>,
    /// Whether the last text ended in a CR, so that an LF that opens the next is part of that line end.
    after_cr: bool,
}

impl CarefulReader {
    pub fn new(rules: Rules) -> Self {
        Self {
            parser: Parser::new(rules),
            strictness: rules.is_strict.then(|| Strictness::new(&rules)),
            after_cr: false,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.parser.rules
    }

    /// Takes up what the input has told. No cell may have been read yet.
    pub fn set_rules(&mut self, rules: Rules) {
        self.parser.rules = rules;
    }

    pub fn bookmark(&self) -> &Bookmark {
        &self.parser.bookmark
    }

    pub fn bookmark_mut(&mut self) -> &mut Bookmark {
        &mut self.parser.bookmark
    }

    /// How many more fields may begin.
    pub fn fields_left(&self) -> u64 {
        self.rules().fields_left(self.bookmark().tally)
    }

    pub fn is_done(&self) -> bool {
        self.parser.is_done()
    }

    /// The line of any text that follows the final `0 0`.
    pub fn ignored_line(&self) -> Option<u64> {
        self.parser.ignored_line
    }

    /// Whether a header or a row could begin here, and the quick reader may take over.
    pub fn is_at_line_start(&self) -> bool {
        let is_busy = self.strictness.as_ref().is_some_and(Strictness::is_busy);
        self.parser.is_at_line_start() && !self.after_cr && !is_busy
    }

    /// Takes note that the next byte is no LF.
    pub fn expect_no_lf(&mut self) {
        self.after_cr = false;
    }

    /// Takes note that the quick reader took some lines. It never ends on a blank one.
    pub fn follow_quick_reader(&mut self) {
        self.parser.last_text_line = self.parser.bookmark.lines;
    }

    /// Reads to the first line end past `at_least` bytes, or as far as the text goes. Returns the
    /// bytes used.
    pub fn read(
        &mut self,
        text: &[u8],
        at_least: usize,
        is_last: bool,
        batch: &mut Batch,
    ) -> Result<usize, Error> {
        let format = self.rules().format;
        let mut at = 0;
        if self.after_cr && !text.is_empty() {
            self.after_cr = false;
            if text[0] == b'\n' {
                at = 1;
            }
        }
        // The LF of a CRLF that was cut in two ends a line like any other.
        let mut has_enough = at > at_least;
        while !has_enough && !self.is_done() {
            // The strict rules must see every character.
            if self.strictness.is_none() {
                at += self.parser.take_stretch(&text[at..]);
            }
            let Some(token) = format.first_token(&text[at..], is_last) else {
                break;
            };
            self.take(token, batch)?;
            self.parser.advance(token);
            at += token.bytes.len();
            if token.kind == Kind::LineEnd {
                self.after_cr = at == text.len() && token.bytes == b"\r";
                has_enough = at > at_least;
            }
        }
        Ok(at)
    }

    /// Ends the last line, and checks that the input may end here.
    pub fn finish(&mut self, batch: &mut Batch) -> Result<(), Error> {
        if self.is_done() {
            return Ok(());
        }
        self.take(Token::END_OF_INPUT, batch)?;
        match &mut self.strictness {
            Some(strictness) => strictness.finish(&mut self.parser, batch),
            None => self.parser.finish(batch),
        }
    }

    #[inline(always)]
    fn take(&mut self, token: Token<'_>, batch: &mut Batch) -> Result<(), Error> {
        match &mut self.strictness {
            Some(strictness) => strictness.take(token, &mut self.parser, batch),
            None => self.parser.take(token, batch),
        }
    }
}
