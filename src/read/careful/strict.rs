//! Holds the careful reader to the clean layout and to limits: says of each character whether it belongs there.

use super::{CarefulReader, State};
use crate::error::{Error, Position, Remedy, quote, quote_first};

impl CarefulReader {
    /// `found` is the next character, or nothing at the end of the input.
    #[cold]
    pub(super) fn check_clean(&self, found: &[u8]) -> Result<(), Error> {
        match self.state {
            State::Terminated if !found.is_empty() => {
                Err(self.after_end(found, "nothing follows '0 0'"))
            }
            State::Reading if self.rules.format.is_bare() => self.check_bare(found),
            State::Reading if self.progress.is_in_field() => self.check_row(found),
            State::Reading if self.header.begun == 0 => self.check_between_fields(found),
            State::Reading => self.check_header(found),
            _ => Ok(()),
        }
    }

    fn check_between_fields(&self, found: &[u8]) -> Result<(), Error> {
        let (progress, is_terminated) = (&self.progress, self.rules.format.has_terminator());
        match found {
            [] if is_terminated && progress.file_start != Some(progress.fields) => Err(unexpected(
                self.here(),
                "a header or the closing '0 0'",
                found,
                None,
            )),
            [] if is_terminated || progress.fields > 0 => Ok(()),
            _ if progress.fields > 0 && self.rules.allows_one_field_only() => {
                Err(self.after_end(found, "the judge allows only one field"))
            }
            _ => self.check_header(found),
        }
    }

    fn check_header(&self, found: &[u8]) -> Result<(), Error> {
        let (begun, numbers, limits) =
            (self.header.begun, self.header.numbers, self.rules.limits());
        let sides = self
            .rules
            .format
            .in_order([("rows", limits.rows), ("columns", limits.columns)]);
        let at = |column: u64| self.progress.in_field(Position::new(self.line(), column));
        let starts = [1, numbers[0].to_string().len() as u64 + 2];
        match (
            found.first().is_some_and(u8::is_ascii_digit),
            self.after_blank,
        ) {
            (true, false) if numbers[begun - 1] == 0 => {
                let message = format!("the number of {} has a leading zero", sides[begun - 1].0);
                return Err(Error::input(at(starts[begun - 1]), message));
            }
            (true, _) => return Ok(()),
            (false, true) => {
                let error = unexpected(
                    at(self.column),
                    &format!("the number of {}", sides[begun].0),
                    found,
                    None,
                );
                let opens_with_cell = self.has_read_no_text()
                    && found
                        .iter()
                        .any(|&byte| self.rules.format.is_cell(byte) || byte == b'#');
                return Err(if opens_with_cell {
                    error.or_bare()
                } else {
                    error
                });
            }
            (false, false) => {}
        }
        // A number has ended.
        let is_terminator = self.rules.format.has_terminator() && numbers == [0, 0];
        for ((number, side), start) in numbers
            .into_iter()
            .zip(sides)
            .zip(starts)
            .take(if is_terminator { 0 } else { begun })
        {
            self.check_side(at(start), side, number)?;
        }
        let (follower, name) = [(b" ", "one space"), (b"\n", "a line end")][begun - 1];
        let position = if is_terminator {
            self.here()
        } else {
            at(self.column)
        };
        if found == follower {
            Ok(())
        } else {
            Err(unexpected(position, name, found, None))
        }
    }

    fn check_side(
        &self,
        position: Position,
        (name, [least, most]): (&str, [u64; 2]),
        side: u64,
    ) -> Result<(), Error> {
        if (least..=most).contains(&side) {
            return Ok(());
        }
        let whose = if self.rules.own_limits[usize::from(name == "columns")].is_some() {
            "the"
        } else {
            "the judge's"
        };
        Err(Error::input(
            position,
            format!("{whose} limit is {least} to {most} {name}, found {side}"),
        ))
    }

    fn check_bare(&self, found: &[u8]) -> Result<(), Error> {
        let (limits, rows) = (self.rules.limits(), self.progress.field.rows_read);
        match found {
            [] if self.column == 1 => self.check_side(self.here(), ("rows", limits.rows), rows),
            b"\n" if rows == 0 && !self.after_blank => self.check_side(
                self.in_row(1),
                ("columns", limits.columns),
                self.row.len() as u64,
            ),
            _ => self.check_row(found),
        }
    }

    fn check_row(&self, found: &[u8]) -> Result<(), Error> {
        let (format, columns) = (self.rules.format, self.progress.field.columns);
        let is_cell = found.first().is_some_and(|&byte| format.is_cell(byte));
        let is_full = columns > 0 && self.row.len() == columns;
        let expected = match (is_full, format.separator.filter(|_| !self.after_blank)) {
            (true, _) if found == b"\n" => return Ok(()),
            (true, _) => "a line end".to_owned(),
            (false, Some(separator)) if found == [separator] => return Ok(()),
            (false, Some(_)) => "one space".to_owned(),
            (false, None) if is_cell => return Ok(()),
            (false, None) => format!(
                "a cell, {} or {}",
                quote(&[format.marked]),
                quote(&[format.empty])
            ),
        };
        let length = format!(
            "the {} gives each row a length of {columns}",
            if format.is_bare() {
                "first row"
            } else {
                "header"
            }
        );
        let is_ragged = found == b"\n" || is_full && is_cell;
        Err(unexpected(
            self.in_row(self.column),
            &expected,
            found,
            is_ragged.then_some(&length),
        ))
    }

    fn after_end(&self, found: &[u8], rule: &str) -> Error {
        unexpected(self.here(), "the end of the file", found, Some(rule))
            .with_remedy(found[0].is_ascii_digit().then_some(Remedy::Concatenated))
    }
}

fn unexpected(position: Position, expected: &str, found: &[u8], rule: Option<&str>) -> Error {
    let rule = match found {
        [b'\r', ..] => Some("lines end in LF alone"),
        [b'\n'] if position.column == 1 => Some("no line may be empty"),
        [b' ' | b'\t'] => Some("the layout has no spare blanks"),
        [0xef, 0xbb, 0xbf] | [0xff | 0xfe] if (position.line, position.column) == (1, 1) => {
            Some("the file must be ASCII, with no byte order mark")
        }
        _ => rule,
    };
    let found = match found {
        [] => "the end of the file".to_owned(),
        [b'\n'] => "a line end".to_owned(),
        _ => quote_first(found),
    };
    Error::input_with_hint(
        position,
        format!("expected {expected}, found {found}"),
        rule,
    )
}
