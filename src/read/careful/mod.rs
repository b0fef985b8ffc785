//! The careful reader: takes every tolerated spelling, and finds the first fault.
//!
//! It can stop after any character, and keeps little text, so a line may be of any length. This file cuts
//! the text into tokens. The [`parser`] makes fields of them, and under `validate` the [`strict`] rules
//! look on. The parser's [`fault`] is a value, which then gets its [`message`] and its [`hint`]. Some
//! commands go on past [`damage`].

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
use damage::Salvager;
pub use fault::{Fault, Foreign};
use parser::Parser;
use strict::Inspector;

pub struct CarefulReader {
    pub parser: Parser,
    escort: Escort,
}

/// What hands the parser its tokens.
enum Escort {
    /// The parser's first fault is an error.
    None,
    /// So is the first of the strict rules'.
    Inspector(Inspector),
    /// Faults go into the batch, and reading goes on.
    Salvager(Box<Salvager>),
}

impl CarefulReader {
    pub fn new(rules: Rules) -> Self {
        let escort = if rules.reads_past_damage {
            Escort::Salvager(Box::new(Salvager::new(&rules)))
        } else if rules.is_strict {
            Escort::Inspector(Inspector::default())
        } else {
            Escort::None
        };
        Self {
            parser: Parser::new(rules),
            escort,
        }
    }

    /// Whether a header or a row could begin here, and the quick reader may take over.
    pub fn is_at_line_start(&self) -> bool {
        self.parser.is_at_line_start() && !self.is_busy()
    }

    /// Whether it must see the next line, to settle a fault.
    fn is_busy(&self) -> bool {
        matches!(&self.escort, Escort::Salvager(salvager) if salvager.is_busy())
    }

    /// Reads to the first line end past `at_least` bytes and any damage, or as far as the text has whole
    /// characters.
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
            at += match &mut self.escort {
                Escort::None => self.parser.take_stretch(&text[at..]),
                // The strict rules must see every character.
                Escort::Inspector(_) => 0,
                Escort::Salvager(salvager) => salvager.skip_cells(&text[at..], &mut self.parser),
            };
            let Some(token) = format.first_token(&text[at..], is_last) else {
                break;
            };
            self.take(token, batch)?;
            self.parser.advance(token);
            at += token.bytes.len();
            if token.kind == Kind::LineEnd && at > at_least && !self.is_busy() {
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
        self.escort = Escort::None;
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
        match &mut self.escort {
            Escort::None => {}
            Escort::Inspector(inspector) => {
                if let Some(finding) = inspector.finish(parser) {
                    return Err(finding.fault);
                }
            }
            Escort::Salvager(salvager) => return salvager.finish(parser, batch),
        }
        let outcome = parser.finish(batch);
        outcome.map_err(|fault| fault.word(b"", parser))
    }

    #[inline(always)]
    fn take(&mut self, token: Token<'_>, batch: &mut Batch) -> Result<(), Error> {
        let parser = &mut self.parser;
        match &mut self.escort {
            Escort::None => {
                let outcome = parser.take(token, batch);
                outcome.map_err(|fault| fault.word(token.bytes, parser))
            }
            Escort::Inspector(inspector) => match inspector.take(token, parser, batch) {
                Some(finding) => Err(finding.fault),
                None => Ok(()),
            },
            Escort::Salvager(salvager) => {
                salvager.take(token, parser, batch);
                Ok(())
            }
        }
    }
}
