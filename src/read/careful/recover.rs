//! Lets a strict reader go on after a fault, from the next clean header that cannot be a clean row.

use super::{CarefulReader, State, fault};
use crate::error::Error;
use crate::format::header;
use crate::read::batch::Batch;
use crate::read::token::Token;

#[derive(Default)]
pub struct Recovery {
    /// The start of the line, which may turn out to be a header.
    line: Vec<u8>,
    /// The fault, until its line ends. Only then is it clear whose it is.
    fault: Option<Error>,
    /// Whether the faulty field has had its number. A stray line between fields takes none.
    is_counted: bool,
    /// The lines to come that could be rows of two cells.
    doubtful_lines: u64,
}

impl Recovery {
    pub fn remember(&mut self, bytes: &[u8]) {
        if self.line.len() < header::LONGEST {
            self.line.extend(bytes);
        }
    }

    pub fn forget_line(&mut self) {
        self.line.clear();
    }
}

impl CarefulReader {
    /// Takes over at the token where `error` was met.
    #[cold]
    pub(super) fn recover(
        &mut self,
        error: Error,
        token: Token,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        if !self.rules.reports_all {
            return Err(error);
        }
        if self.state != State::Reading
            || self.rules.allows_one_field_only() && self.progress.fields > 0
        {
            batch.faults.push(error);
            self.state = State::Done { ignored_line: None };
            return Ok(());
        }
        let (field, is_counted) = (self.progress.field, self.progress.is_in_field());
        let doubtful_lines = match (is_counted, field.columns) {
            (true, 2) => field.rows_left(),
            (true, _) => 0,
            (false, _) => u64::MAX,
        };
        self.recovery = Recovery {
            line: std::mem::take(&mut self.recovery.line),
            fault: Some(error),
            is_counted,
            doubtful_lines,
        };
        self.progress.abandon_field();
        self.row.truncate(0);
        (self.state, self.header) = (State::Skipping, Default::default());
        if token == Token::LineEnd {
            self.end_skipped_line(batch)
        } else {
            Ok(())
        }
    }

    pub(super) fn end_skipped_line(&mut self, batch: &mut Batch) -> Result<(), Error> {
        let (format, line) = (self.rules.format, std::mem::take(&mut self.recovery.line));
        let cells = line.strip_suffix(b"\n").unwrap_or(&line);
        let is_row = !cells.is_empty()
            && cells
                .iter()
                .enumerate()
                .all(|(at, &byte)| match format.separator {
                    Some(separator) if at % 2 == 1 => byte == separator,
                    _ => format.is_cell(byte),
                });
        let is_header = header::numbers(&line).is_some_and(|(_, len)| line[len..] == *b"\n");
        // Of the headers that are also rows, only `1 1` could begin a field.
        let is_terminator = format.has_terminator() && cells == b"0 0";
        let is_doubtful = is_row
            && !is_terminator
            && (self.recovery.doubtful_lines > 0
                || cells
                    .split(|&byte| byte == b' ')
                    .any(|number| number == b"0"));
        self.recovery.doubtful_lines = self.recovery.doubtful_lines.saturating_sub(1);
        match self.recovery.fault.take() {
            Some(_) if !self.recovery.is_counted && is_row && self.progress.title() > 0 => {
                batch.faults.push(fault::row_too_many(
                    self.progress.in_last_field(self.line_start()),
                ));
                self.recovery.is_counted = true;
                return Ok(());
            }
            Some(error) if !self.recovery.is_counted => {
                batch.faults.push(error);
                return Ok(());
            }
            // A field with a row too few fails on the next one's header.
            error => batch.faults.extend(error),
        }
        if is_header && !is_doubtful {
            // Read it again, as the header that it is.
            (self.state, self.column, self.after_blank) = (State::Reading, 1, true);
            self.read(&line, usize::MAX, true, batch)?;
            self.progress.lines -= 1;
        } else if !self.recovery.is_counted && !cells.is_empty() {
            self.progress.fields += 1;
            self.recovery.is_counted = true;
        }
        Ok(())
    }
}
