//! The quick reader: goes from header to header, and has a packer check the rows between.
//!
//! It first expects a field's rows to be laid out like its first, and compares them with templates. Where
//! they are not, it sifts them, which takes any ordinary spelling. It stops at the first line that the sieve
//! refuses too, and leaves that to the careful reader.

mod header;
mod pass;

use crate::format::header::HeaderLine;
use crate::format::rules::Rules;
use crate::format::token::find_line_end;
use crate::kernel::buffer::Text;
use crate::pack::Packer;
use crate::pack::sieve::Sieve;
use crate::read::batch::Batch;
use crate::read::bookmark::Bookmark;
use header::allowed_header;
use pass::{Pass, Way};

pub struct QuickReader {
    pub rules: Rules,
    packer: Packer,
    sieve: Sieve,
}

impl QuickReader {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            packer: Packer::new(rules),
            sieve: Sieve::new(rules.kernel, rules.format),
        }
    }

    /// The header that a text opens with, if the quick reader may take it.
    pub fn header(&self, text: &[u8]) -> Option<HeaderLine> {
        allowed_header(text, &self.rules)
    }

    /// Takes what it can from the start of a line, and begins at most `fields_left` fields. Returns the
    /// bytes used.
    pub fn read(
        &mut self,
        text: Text<'_>,
        fields_left: u64,
        bookmark: &mut Bookmark,
        batch: &mut Batch,
    ) -> usize {
        let mut pass = Pass {
            rules: &self.rules,
            packer: &mut self.packer,
            sieve: &self.sieve,
            last_field: bookmark.tally.fields.saturating_add(fields_left),
            rest: text,
            bookmark,
            batch,
            has_failed_strip: false,
        };
        pass.read(Way::Templates);
        // The text may open in the middle of a field, where no header has shown a change of layout.
        let columns = pass.bookmark.field.columns;
        if is_at_other_spelling(&pass) && pass.packer.learn_layout(&pass.rest, columns) {
            pass.read(Way::Templates);
        }
        if is_at_other_spelling(&pass) {
            pass.read(Way::Sieve);
        }
        text.len() - pass.rest.len()
    }
}

/// Whether a pass has stopped at a whole line that may be a row, and the rules allow more than one layout.
fn is_at_other_spelling(pass: &Pass<'_>) -> bool {
    !pass.rules.needs_clean_layout
        && pass.bookmark.is_in_field()
        && find_line_end(&pass.rest).is_some()
}
