//! What is needed of a line to tell a header from a row, and to find a header at its end.

use crate::format::Format;
use crate::format::header::{self, LONGEST, TERMINATOR};
use crate::format::layout::Layout;
use crate::format::rules::{Limits, Rules};
use crate::format::token::{Kind, Token};
use crate::framing::Meaning;

/// The characters of some text that are no blanks.
#[derive(Clone, Copy, Default)]
pub struct Content {
    pub cells: u64,
    strays: u64,
}

impl Content {
    pub fn is_blank(self) -> bool {
        self.len() == 0
    }

    pub fn has_only_cells(self) -> bool {
        self.cells > 0 && self.strays == 0
    }

    pub fn is_row_of(self, columns: u64) -> bool {
        self.has_only_cells() && self.cells == columns
    }

    fn len(self) -> u64 {
        self.cells + self.strays
    }
}

#[derive(Default)]
pub struct LineSoFar {
    pub content: Content,
    characters: u64,
    /// The digits and blanks that it ends in, or enough of them for a header.
    tail: Vec<u8>,
}

/// Gathering.
impl LineSoFar {
    pub fn clear(&mut self) {
        self.content = Content::default();
        self.characters = 0;
        self.tail.clear();
    }

    pub fn push(&mut self, token: Token<'_>, format: Format) {
        match token.kind {
            Kind::LineEnd => return,
            Kind::Blank => {}
            Kind::Text if format.is_cell(token.bytes[0]) => self.content.cells += 1,
            Kind::Text => self.content.strays += 1,
        }
        self.characters += 1;
        if token.kind == Kind::Blank || token.bytes[0].is_ascii_digit() {
            self.extend_tail(token.bytes);
        } else {
            self.tail.clear();
        }
    }

    /// Takes the cells and spaces ahead, which are most of what damage costs. Returns their bytes.
    pub fn push_cells(&mut self, text: &[u8], format: Format) -> usize {
        let is_other = |&byte: &u8| !format.is_cell(byte) && byte != b' ';
        let run = &text[..text.iter().position(is_other).unwrap_or(text.len())];
        let cells = run.iter().filter(|&&byte| format.is_cell(byte));
        self.content.cells += cells.count() as u64;
        self.characters += run.len() as u64;

        let ends_tail = |&byte: &u8| !byte.is_ascii_digit() && byte != b' ';
        match run.iter().rposition(ends_tail) {
            Some(at) => {
                self.tail.clear();
                self.extend_tail(&run[at + 1..]);
            }
            None => self.extend_tail(run),
        }
        run.len()
    }

    fn extend_tail(&mut self, text: &[u8]) {
        self.tail
            .extend(&text[text.len().saturating_sub(LONGEST)..]);
        if self.tail.len() > 2 * LONGEST {
            self.tail.drain(..LONGEST);
        }
    }
}

/// Asking.
impl LineSoFar {
    /// Whether it is as long as a clean row, and has one wrong character.
    pub fn is_nearly_row_of(&self, columns: usize, format: Format) -> bool {
        let row_len = Layout::clean(format).row_len(columns);
        self.content.strays == 1 && self.characters + 1 == row_len as u64
    }

    /// What it holds before an end of its tail.
    pub fn before(&self, end: &[u8], format: Format) -> Content {
        let mut content = self.content;
        for &digit in end.iter().filter(|byte| byte.is_ascii_digit()) {
            if format.is_cell(digit) {
                content.cells -= 1;
            } else {
                content.strays -= 1;
            }
        }
        content
    }

    /// The line, if the parser would take all of it for a header.
    pub fn whole_header(&self, rules: &Rules) -> Option<&[u8]> {
        let tail = self.tail();
        let is_all = self.before(tail, rules.format).is_blank();
        (is_all && is_header(tail, rules)).then_some(tail)
    }

    /// The header that ends it, if other text comes first. That text may be a row of so many cells.
    ///
    /// A wrong find costs little, since its field is sound only if it has just the rows that follow.
    pub fn fused_header(&self, columns: Option<u64>, rules: &Rules) -> Option<&[u8]> {
        let tail = self.tail();
        let columns = columns.filter(|_| rules.format.has_digit_cell());
        let candidates = [
            columns.and_then(|columns| self.after_row(columns, rules.format)),
            Some(tail),
            last_two_numbers(tail),
        ];
        // Where cells are digits, every row ends in two numbers.
        let has_stray = |text: &&[u8]| self.before(text, rules.format).strays < self.content.strays;
        let candidates = candidates.into_iter().flatten();
        candidates
            .filter(has_stray)
            .find(|text| is_fused_header(text, rules))
    }

    /// The header after a row of so many cells, even if its digits could be more cells.
    pub fn header_after_row(&self, columns: u64, rules: &Rules) -> Option<&[u8]> {
        let rest = self.after_row(columns, rules.format);
        rest.filter(|text| is_fused_header(text, rules))
    }

    /// The digits and blanks that follow a row, which may have one wrong character.
    fn after_row(&self, columns: u64, format: Format) -> Option<&[u8]> {
        let rest = last_digits(self.tail(), self.content.len().checked_sub(columns)?)?;
        (self.before(rest, format).strays <= 1).then_some(rest)
    }

    /// The same bytes, however the line came to be gathered.
    fn tail(&self) -> &[u8] {
        &self.tail[self.tail.len().saturating_sub(LONGEST)..]
    }
}

fn last_digits(text: &[u8], count: u64) -> Option<&[u8]> {
    let mut places = (0..text.len()).filter(|&at| text[at].is_ascii_digit());
    let start = places.nth_back(usize::try_from(count).ok()?.checked_sub(1)?)?;
    Some(&text[start..])
}

fn last_two_numbers(text: &[u8]) -> Option<&[u8]> {
    let is_digit = |at: usize| text[at].is_ascii_digit();
    let mut starts = (0..text.len()).filter(|&at| is_digit(at) && (at == 0 || !is_digit(at - 1)));
    Some(&text[starts.nth_back(1)?..])
}

fn is_fused_header(text: &[u8], rules: &Rules) -> bool {
    rules.framing().allows_fused_lines() && is_header(text, rules)
}

/// Whether the parser would take a text for a header, after any `0 0` that is fused with it.
fn is_header(text: &[u8], rules: &Rules) -> bool {
    let framing = rules.framing();
    let Some(first_digit) = text.iter().position(u8::is_ascii_digit) else {
        return false;
    };
    match header::numbers_of(text, rules.format).map(|numbers| framing.meaning(numbers)) {
        Some(Meaning::Field { rows, columns }) => Limits::WIDEST.allow(rows, columns),
        Some(Meaning::Terminator) => true,
        None if framing.goes_on_after_terminator() => {
            let rest = text[first_digit..].strip_prefix(TERMINATOR);
            rest.is_some_and(|rest| is_header(rest, rules))
        }
        None => false,
    }
}
