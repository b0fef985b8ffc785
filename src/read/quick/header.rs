//! The headers that the quick reader may take.

use crate::format::header::{HeaderLine, LONGEST};
use crate::format::rules::Rules;
use crate::framing::Meaning;

/// The header that a text opens with, if it begins a field within the limits, or is a `0 0` between
/// joined files.
#[inline(always)]
pub fn allowed_header(text: &[u8], rules: &Rules) -> Option<HeaderLine> {
    let framing = rules.framing();
    if framing.is_bare() {
        return None;
    }
    let Some(header) = HeaderLine::parse(text, rules.format) else {
        return fused_terminator(text, rules);
    };
    if rules.needs_clean_layout && !header.is_clean(text) {
        return None;
    }
    let is_allowed = match framing.meaning(header.numbers) {
        Meaning::Field { rows, columns } => rules.limits().allow(rows, columns),
        Meaning::Terminator => framing.goes_on_after_terminator(),
    };
    is_allowed.then_some(header)
}

/// Whether the rest of a line is a header that will be taken. The quick reader begins a fused line only
/// if so, since it must not stop inside one.
pub fn is_fused_header(text: &[u8], rules: &Rules) -> bool {
    rules.allows_quick_joints()
        && allowed_header(text, rules).is_some_and(|header| header.blank_lines == 0)
}

#[inline(never)]
fn fused_terminator(text: &[u8], rules: &Rules) -> Option<HeaderLine> {
    // Each `0 0` on a line asks about the next, so the line's length must have a bound.
    let text = &text[..text.len().min(LONGEST - 1)];
    let terminator = HeaderLine::fused_terminator(text)?;
    let has_terminator = rules.framing().has_terminator;
    (has_terminator && is_fused_header(&text[terminator.end..], rules)).then_some(terminator)
}
