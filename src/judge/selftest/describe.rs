//! Says what is wrong with a response: the cell if there is one, and otherwise the error.

use super::report::Mismatch;
use super::trial::{Conclusion, Miss, Reading};
use crate::judge::check::{Checker, Verdict};
use crate::stream::pace::BLOCK_SIZE;

pub struct Description {
    pub summary: String,
    pub picture: Option<String>,
    /// The field that was answered wrongly, counted from 0 straight through the input.
    pub field: Option<usize>,
}

impl Description {
    pub fn plain(summary: String) -> Self {
        Self {
            summary,
            picture: None,
            field: None,
        }
    }
}

impl Miss {
    pub fn describe(&self) -> Description {
        if self.found.conclusion != self.expected.conclusion {
            let expected = in_words(&self.expected.conclusion);
            let found = in_words(&self.found.conclusion);
            return Description::plain(format!("expected {expected}, found {found}"));
        }
        by_checker(self.trial.reading, &self.trial.text, &self.found.answer)
            .unwrap_or_else(|| by_bytes(&self.expected.answer, &self.found.answer))
    }

    pub fn into_mismatch(self) -> Mismatch {
        let description = self.describe();
        Mismatch {
            kernel: self.setup.kernel,
            threads: self.setup.threads,
            read_size: self.trial.reading.read_size,
            format: self.trial.reading.format,
            concatenated: self.trial.reading.concatenated,
            input: self.trial.text,
            edge: None,
            summary: description.summary,
            picture: description.picture,
        }
    }
}

/// What `check` says of a wrong answer. It has nothing to say if the input is damaged, or if the
/// scalar kernel makes the same mistake.
pub fn by_checker(reading: Reading, input: &[u8], answer: &[u8]) -> Option<Description> {
    let checker = Checker::from(reading.with_read_size(BLOCK_SIZE).reference());
    let difference = match checker.check(input, answer).ok()?.verdict {
        Verdict::WrongAnswer(difference) | Verdict::PresentationError(difference) => difference,
        _ => return None,
    };
    let position = difference.position();
    let number = position.joined_field.or(position.field);
    Some(Description {
        summary: difference.to_string(),
        picture: difference.picture().map(str::to_owned),
        field: number.map(|number| number.saturating_sub(1) as usize),
    })
}

fn by_bytes(expected: &[u8], found: &[u8]) -> Description {
    let same = expected
        .iter()
        .zip(found)
        .take_while(|(a, b)| a == b)
        .count();
    let mut lines = expected[..same].split(|&byte| byte == b'\n');
    let line = lines.clone().count();
    let column = lines.next_back().map_or(0, <[u8]>::len) + 1;
    let next_of = |text: &[u8]| match text.get(same) {
        Some(byte) => format!("'{}'", byte.escape_ascii()),
        None => "the end".to_owned(),
    };
    Description::plain(format!(
        "line {line}, column {column} of the answer: expected {}, found {}",
        next_of(expected),
        next_of(found)
    ))
}

fn in_words(conclusion: &Conclusion) -> String {
    match conclusion {
        Conclusion::Solved { ignored_line: None } => "no error".to_owned(),
        Conclusion::Solved {
            ignored_line: Some(line),
        } => format!("a warning of text from line {line} on"),
        Conclusion::Refused(message) => format!("the error \"{message}\""),
        Conclusion::Panicked => "a panic".to_owned(),
    }
}
