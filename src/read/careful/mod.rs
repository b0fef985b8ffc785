//! The careful reader: takes every tolerated spelling, and finds the first fault.
//!
//! It can stop after any character, and keeps little text, so a line may be of any length. This file cuts
//! the text into tokens. The [`parser`] makes fields of them, and under `validate` the [`strict`] rules
//! look on. The parser's [`fault`] is a value, which then gets its [`message`] and its [`hint`].

mod damage;
mod fault;
mod fused;
mod header;
mod hint;
mod message;
mod parser;
mod rest;
mod strict;

use crate::error::Error;
use crate::format::rules::Rules;
use crate::format::token::{Kind, Token};
use crate::read::batch::Batch;
pub use fault::{Fault, Foreign};
use parser::Parser;
use strict::Strictness;

pub struct CarefulReader {
    pub parser: Parser,
    strictness: Option<Strictness>,
}

impl CarefulReader {
    pub fn new(rules: Rules) -> Self {
        Self {
            parser: Parser::new(rules),
            strictness: rules.is_strict.then(|| Strictness::new(&rules)),
        }
    }

    /// Whether a header or a row could begin here, and the quick reader may take over.
    pub fn is_at_line_start(&self) -> bool {
        let is_busy = self.strictness.as_ref().is_some_and(Strictness::is_busy);
        self.parser.is_at_line_start() && !is_busy
    }

    /// Reads to the first line end past `at_least` bytes, or as far as the text has whole characters.
    /// Returns the bytes used.
    pub fn read(
        &mut self,
        text: &[u8],
        at_least: usize,
        is_last: bool,
        batch: &mut Batch,
    ) -> Result<usize, Error> {
        let format = self.parser.rules.format;
        let mut at = 0;
        while !self.parser.is_done() {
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
            if token.kind == Kind::LineEnd && at > at_least {
                break;
            }
        }
        Ok(at)
    }

    /// Reads all of a text whose end cuts no character.
    pub fn read_all(&mut self, text: &[u8], batch: &mut Batch) -> Result<(), Error> {
        self.read(text, usize::MAX, true, batch)?;
        Ok(())
    }

    /// The error for a fault that lies straight after a text, unless that text has one of its own.
    pub fn refuse_after(&mut self, text: &[u8], fault: Fault) -> Error {
        // Untidy text does not matter in an input that cannot be read at all.
        self.strictness = None;
        match self.read_all(text, &mut Batch::default()) {
            Ok(()) => fault.word(b"", &self.parser),
            Err(earlier) => earlier,
        }
    }

    /// Ends the last line, and checks that the input may end here.
    pub fn finish(&mut self, batch: &mut Batch) -> Result<(), Error> {
        if self.parser.is_done() {
            return Ok(());
        }
        self.take(Token::END_OF_INPUT, batch)?;
        let parser = &mut self.parser;
        if let Some(Strictness::AllFaults(list)) = &mut self.strictness {
            list.finish(parser, batch);
            return Ok(());
        }
        let outcome = parser.finish(batch);
        outcome.map_err(|fault| fault.word(b"", parser))
    }

    #[inline(always)]
    fn take(&mut self, token: Token<'_>, batch: &mut Batch) -> Result<(), Error> {
        let parser = &mut self.parser;
        if let Some(strictness) = &mut self.strictness {
            return strictness.take(token, parser, batch);
        }
        let outcome = parser.take(token, batch);
        outcome.map_err(|fault| fault.word(token.bytes, parser))
    }
}
