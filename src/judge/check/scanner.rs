//! Takes an output apart into gaps and words, and keeps count of its lines.

use std::io::Read;

use memchr::{memchr_iter, memchr2};

use super::spacing::{Gap, Next, RightGap, is_space};
use super::title;
use crate::error::{Error, QUOTED_BYTES, Stream, quote_line};
use crate::framing::MAX_COLUMNS;
use crate::judge::lookahead::Lookahead;

/// This is enough text to quote from, since it shows whether the quotation is cut short.
pub const QUOTE_REACH: usize = 2 * QUOTED_BYTES;

/// An output that never ends must get a verdict too, so white space may go on for only this long.
pub const LONGEST_GAP: u64 = 1 << 24;

/// For the same reason, only this much wrong text is passed over at a time. It is twice the longest
/// row that an answer can have.
const LONGEST_SKIP: u64 = 4 * MAX_COLUMNS;

pub struct Scanner<'a> {
    output: Lookahead<&'a mut (dyn Read + Send)>,
    ignores_case: bool,
    /// The line of the next byte, counted from 1.
    line: u64,
}

impl<'a> Scanner<'a> {
    pub fn new(output: &'a mut (dyn Read + Send), stream: Stream, ignores_case: bool) -> Self {
        Self {
            output: Lookahead::new(output, stream),
            ignores_case,
            line: 1,
        }
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn ignores_case(&self) -> bool {
        self.ignores_case
    }

    /// Shows the next `len` bytes, or all that are left. It never shows more, so that no verdict
    /// depends on how the output happened to be read.
    #[inline(always)]
    pub fn peek(&mut self, len: usize) -> Result<&[u8], Error> {
        let text = self.output.peek(len)?;
        Ok(&text.with_room()[..len.min(text.len())])
    }

    /// Says what comes next, for a message.
    pub fn describe_next(&mut self) -> Result<String, Error> {
        match self.peek(QUOTE_REACH)? {
            [] => Ok("the end of the output".to_owned()),
            text => Ok(quote_line(text)),
        }
    }

    /// Takes `gap` and `lines` if they come next byte for byte, and returns whether they do. The
    /// last line end is left, since it belongs to the next gap.
    pub fn take_lines(&mut self, gap: RightGap, lines: &[u8]) -> Result<bool, Error> {
        let len = gap.text().len() + lines.len();
        if self.peek(len)?.strip_prefix(gap.text()) != Some(lines) {
            return Ok(false);
        }
        self.output.skip(len - 1);
        self.line += gap.line_ends() + line_ends(lines) - 1;
        Ok(true)
    }

    /// Takes the white space that comes next. Returns nothing if it does not end.
    #[inline(always)]
    pub fn take_gap(&mut self, right: RightGap, next: Next) -> Result<Option<Gap>, Error> {
        let mut gap = Gap::on_line(self.line);
        while let &[byte] = self.peek(1)? {
            let is_on_next_line = gap.line_ends > 0 || right == RightGap::Nothing;
            let is_cell = byte == b' ' && next == Next::RowWithSpaces && is_on_next_line;
            if is_cell || !is_space(byte) {
                break;
            }
            if gap.len == LONGEST_GAP {
                return Ok(None);
            }
            gap.push(byte);
            self.output.skip(1);
        }
        self.line += gap.line_ends;
        Ok(Some(gap))
    }

    /// Takes the next word if it is this one, and returns whether it is.
    pub fn take_word(&mut self, word: &[u8]) -> Result<bool, Error> {
        let ignores_case = self.ignores_case;
        let Some((found, rest)) = self.peek(word.len() + 1)?.split_at_checked(word.len()) else {
            return Ok(false);
        };
        let is_same = found == word || (ignores_case && found.eq_ignore_ascii_case(word));
        let ends_there = rest.first().is_none_or(|&byte| is_space(byte));
        if !is_same || !ends_there {
            return Ok(false);
        }
        self.output.skip(word.len());
        Ok(true)
    }

    /// Moves to the end of the line. Returns the bytes passed, or nothing if the line does not end.
    pub fn skip_line(&mut self) -> Result<Option<usize>, Error> {
        let mut passed = 0;
        while passed as u64 <= LONGEST_SKIP {
            let text = self.output.peek(1)?;
            let len = memchr2(b'\n', b'\r', &text).unwrap_or(text.len());
            if len == 0 {
                return Ok(Some(passed));
            }
            self.output.skip(len);
            passed += len;
        }
        Ok(None)
    }

    /// Moves to the next title, and returns its number. Returns nothing if none comes within a
    /// generous distance of the `expected_len` bytes that should lie before it.
    pub fn skip_to_title(&mut self, expected_len: u64) -> Result<Option<u64>, Error> {
        let initial = title::FIRST_WORD[0];
        let mut allowance = expected_len.saturating_mul(2).saturating_add(LONGEST_SKIP);
        while allowance > 0 {
            let text = self.output.peek(title::LONGEST)?;
            let number = title::number(&text);
            if number.is_some() || text.is_empty() {
                return Ok(number);
            }
            // A title can begin only at its initial, so all up to the next one is passed at once.
            let text = &text[..allowance.min(text.len() as u64) as usize];
            let len = match memchr2(initial, initial.to_ascii_lowercase(), &text[1..]) {
                Some(at) => 1 + at,
                None => text.len(),
            };
            self.line += line_ends(&text[..len]);
            self.output.skip(len);
            allowance -= len as u64;
        }
        Ok(None)
    }
}

fn line_ends(text: &[u8]) -> u64 {
    memchr_iter(b'\n', text).count() as u64
}
