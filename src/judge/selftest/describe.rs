//! Says what is wrong with a response: the cell if there is one, and otherwise the error.

use super::report::Mismatch;
use super::trial::{Conclusion, Miss, Reading, Setup, Trial};
use crate::grid::Edge;
use crate::judge::check::{Checker, Difference, Verdict};

impl Trial {
    /// Says that this trial went wrong with that setup.
    pub fn into_mismatch(self, setup: Setup, summary: String) -> Mismatch {
        let Reading { rules, read_size } = self.reading;
        Mismatch {
            kernel: setup.kernel,
            threads: setup.threads,
            read_size,
            format: rules.format,
            concatenated: rules.is_concatenated,
            ignore_rest: rules.ignores_rest,
            input: self.text,
            edge: None,
            summary,
            picture: None,
        }
    }
}

impl Miss {
    pub fn into_mismatch(self) -> Mismatch {
        let (summary, picture) = self.describe();
        Mismatch {
            edge: self.edge,
            picture,
            ..self.trial.into_mismatch(self.setup, summary)
        }
    }

    /// Returns one line, and a picture if there is one.
    fn describe(&self) -> (String, Option<String>) {
        if self.found.conclusion != self.expected.conclusion {
            let expected = in_words(&self.expected.conclusion);
            let found = in_words(&self.found.conclusion);
            return (format!("expected {expected}, found {found}"), None);
        }
        match self.by_checker() {
            Some(difference) => {
                let picture = difference.picture().map(str::to_owned);
                (difference.to_string(), picture)
            }
            None => (by_bytes(&self.expected.answer, &self.found.answer), None),
        }
    }

    /// What `check` says of the answer. It has nothing to say if the input is damaged, or if the
    /// scalar kernel makes the same mistake.
    fn by_checker(&self) -> Option<Difference> {
        // In a text, what lies past the edges is always empty.
        if self.edge.is_some_and(|edge| edge != Edge::Empty) {
            return None;
        }
        let checker = Checker::from(self.trial.reading.in_usual_blocks().reference());
        let report = checker.check(&self.trial.text[..], &self.found.answer[..]);
        match report.ok()?.verdict {
            Verdict::WrongAnswer(difference) => Some(difference),
            Verdict::PresentationError(difference) => Some(difference),
            _ => None,
        }
    }
}

fn by_bytes(expected: &[u8], found: &[u8]) -> String {
    let pairs = expected.iter().zip(found);
    let same = pairs.take_while(|(a, b)| a == b).count();
    let mut lines = expected[..same].split(|&byte| byte == b'\n');
    let line = lines.clone().count();
    let column = lines.next_back().map_or(0, <[u8]>::len) + 1;
    let next_of = |text: &[u8]| match text.get(same) {
        Some(byte) => format!("'{}'", byte.escape_ascii()),
        None => "the end".to_owned(),
    };
    format!(
        "line {line}, column {column} of the answer: expected {}, found {}",
        next_of(expected),
        next_of(found)
    )
}

fn in_words(conclusion: &Conclusion) -> String {
    match conclusion {
        Conclusion::Solved { ignored_line: None } => "no error".to_owned(),
        Conclusion::Solved {
            ignored_line: Some(line),
        } => format!("a warning of text from line {line} on"),
        Conclusion::Refused(message, remedies) => format!("the error \"{message}\" {remedies:?}"),
        Conclusion::Panicked => "a panic".to_owned(),
    }
}
