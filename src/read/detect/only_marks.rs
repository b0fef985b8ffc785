//! In a bare grid that shows no empty cell, blanks may be what stands for one.
//!
//! Where the clean layout has no blanks, any blank raises that doubt. In `cheese-bread` only a spare
//! one does: a space or a separator before a row's first cell, a separator after its last, or two
//! spaces or two quotes together.

use crate::error::{Error, Position, Remedy, quote};
use crate::format::Format;
use crate::format::token::{Kind, Token};
use crate::read::gaps::{is_separator, is_space};

/// Remembers the first blanks that raise the doubt. It watches before the format is known, so it keeps both kinds.
#[derive(Default)]
pub struct BlankWatch {
    first: Option<Position>,
    first_spare: Option<Position>,
    has_cell_in_line: bool,
    /// The first separator since the last cell. It is spare if the line ends before another cell.
    open_separator: Option<Position>,
    after_space: bool,
    after_quote: bool,
}

impl BlankWatch {
    pub fn look(&mut self, token: Token<'_>, position: Position) {
        let is_blank = token.kind == Kind::Blank;
        let is_space = is_blank && is_space(token.bytes);
        let is_quote = is_blank && token.bytes == b"\"";
        match token.kind {
            Kind::Blank => {
                self.first.get_or_insert(position);
                let is_separator = is_separator(token.bytes);
                let is_leading = !self.has_cell_in_line && (is_space || is_separator);
                let is_doubled = (is_space && self.after_space) || (is_quote && self.after_quote);
                if is_leading || is_doubled {
                    self.first_spare.get_or_insert(position);
                }
                if is_separator {
                    self.open_separator.get_or_insert(position);
                }
            }
            Kind::Text => {
                self.has_cell_in_line = true;
                self.open_separator = None;
            }
            Kind::LineEnd => {
                self.has_cell_in_line = false;
                self.first_spare = self.first_spare.or(self.open_separator.take());
            }
        }
        self.after_space = is_space;
        self.after_quote = is_quote;
    }

    pub fn has_doubt(&self, format: Format) -> bool {
        self.first_doubt(format).is_some()
    }

    /// Refuses a grid that has shown no empty cell, if any blank raised the doubt.
    pub fn refuse_doubt(&self, format: Format) -> Result<(), Error> {
        let Some(position) = self.first_doubt(format) else {
            return Ok(());
        };
        if format.spacer.is_none() {
            return Err(
                Error::input(position, "the grid has blanks, but no empty cell")
                    .because("the blanks could be its empty cells")
                    .with_remedy(Remedy::BlankCell),
            );
        }
        let empty = quote(&[format.empty]);
        let message = format!("the table has blanks to spare, but no {empty}");
        let cause = "its zeros may have been left out, as cells left empty; write every cell";
        Err(Error::input(position, message).because(cause))
    }

    fn first_doubt(&self, format: Format) -> Option<Position> {
        match format.spacer {
            None => self.first,
            Some(_) => self.first_spare,
        }
    }
}
