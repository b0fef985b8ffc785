//! Notes on a rejected output, which may be the right answer to a related problem.

use nearcount::Format;
use nearcount::command::check::{Clue, clue};
use nearcount::command::format::{judge_name, overrides};
use nearcount::judge::{Difference, Failure};

use super::console::tell;

const FOR_NO_TITLES: &str = "\
The output opens with a row. If the problem has no titles, add --no-titles.
If its input is one field with no '0 0', add --single instead.";

const FOR_KEPT_MARKS: &str = "\
A marked cell shows its mark. If it should, add --marked '#'.
For AtCoder ABC075 B, the options are -f minesweeper --cells '#.' --single";

/// The format that the options gave, and the one that an output was held to.
#[derive(Clone, Copy)]
pub struct Formats {
    pub asked: Format,
    /// An input with no fields may have none.
    pub taken: Option<Format>,
}

impl Formats {
    /// Some lines, or nothing. Only a failure that lies in the output gets any.
    pub fn notes_on_failure(self, failure: &Failure) -> String {
        match failure {
            Failure::WrongAnswer(difference) | Failure::PresentationError(difference) => {
                self.notes_on(difference)
            }
            _ => String::new(),
        }
    }

    pub fn notes_on(self, difference: &Difference) -> String {
        let mut notes = Vec::new();
        notes.extend(self.note_on_guess());
        notes.extend(self.hint(difference).map(str::to_owned));
        notes.join("\n")
    }

    pub fn note_on_guess(self) -> Option<String> {
        if judge_name(self.asked).is_some() {
            return None;
        }
        let name = self.taken?.name();
        Some(format!("No format was named with -f, so {name} was taken."))
    }

    fn hint(self, difference: &Difference) -> Option<&'static str> {
        match clue(difference)? {
            Clue::RowForTitle => Some(FOR_NO_TITLES),
            Clue::MarkForCount => {
                // Whoever has set either of these has a problem of their own in mind.
                let own = overrides(self.asked);
                let is_plain = own.cells.is_none() && own.marked_prints.is_none();
                is_plain.then_some(FOR_KEPT_MARKS)
            }
        }
    }
}

/// Scripts read a list line by line, so the notes on one go to standard error.
pub fn tell_notes(notes: &str) {
    if !notes.is_empty() {
        tell(notes);
    }
}
