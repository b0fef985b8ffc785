//! Makes the text of a trial that went wrong as small and as plain as it can.
//!
//! The best way is to shrink its fields and write them anew. That needs a spelling and a read size
//! with which they still fail. A text that is damaged, or that fails only as it stands, can lose
//! just its first and last lines.

use std::time::{Duration, Instant};

use memchr::memchr_iter;

use super::trial::{Conclusion, Miss, Reading, Response, Trial};
use crate::judge::cases::field::{Field, read_fields, reference_answer};
use crate::judge::cases::random::Random;
use crate::judge::cases::shrink::shrink_until;
use crate::judge::cases::spelling::Spelling;
use crate::stream::pace::{BLOCK_SIZE, LEAST_BLOCK_SIZE};

/// How long each way of shrinking may take.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// How a user's text was written is not known, so this many random spelling are tried.
const GUESSED_HABITS: usize = 30;

/// When a way of shrinking that starts now must stop.
pub fn new_deadline() -> Instant {
    Instant::now() + TIME_LIMIT
}

pub fn reduce(miss: Miss) -> Miss {
    // Each try would print the panic's message again.
    if miss.found.conclusion == Conclusion::Panicked {
        return miss;
    }
    let mut reducer = Reducer { smallest: miss };
    match reducer.fields_that_fail() {
        Some(fields) => reducer.shrink_fields(fields),
        None => reducer.drop_lines(),
    }
    reducer.smallest
}

struct Reducer {
    /// The last trial that went wrong.
    smallest: Miss,
}

impl Reducer {
    /// Finds fields that fail when they are written anew, and leaves that trial as the smallest.
    fn fields_that_fail(&mut self) -> Option<Vec<Field>> {
        let trial = &self.smallest.trial;
        let solver = trial.reading.with_read_size(BLOCK_SIZE).reference();
        let (_, fields) = read_fields(&solver, trial.text[..].into()).ok()?;

        // The bug may need only the field that is wrong, or that and the one before it.
        let mut few: Vec<&[Field]> = Vec::new();
        if let Some(wrong) = self.smallest.describe().field {
            few.extend(fields.get(wrong..=wrong));
            few.extend(fields.get(wrong.saturating_sub(1)..=wrong));
        }
        let deadline = new_deadline();
        for &suspects in &few {
            if self.fail_in_some_spelling(suspects, deadline) {
                return Some(suspects.to_vec());
            }
        }
        for &suspects in &few {
            if self.fail_at_some_read_size(suspects, deadline) {
                return Some(suspects.to_vec());
            }
        }
        let all_fail = self.fail_in_some_spelling(&fields, new_deadline());
        all_fail.then_some(fields)
    }

    /// The clean layout and the usual read size come first, since they make the plainest report.
    fn fail_in_some_spelling(&mut self, fields: &[Field], deadline: Instant) -> bool {
        let own_read_size = self.smallest.trial.reading.read_size;
        let mut random = Random::new(0);
        let mut spellings = vec![Spelling::CLEAN, self.smallest.trial.spelling];
        spellings.extend((0..GUESSED_HABITS).map(|_| Spelling::any(&mut random)));
        for spelling in spellings {
            if Instant::now() > deadline {
                break;
            }
            if self.fail_at_any_of(fields, spelling, [BLOCK_SIZE, own_read_size]) {
                return true;
            }
        }
        false
    }

    /// Some bugs show only if a block ends at one place. Dropping the text before that place
    /// has moved it, so this tries every read size.
    fn fail_at_some_read_size(&mut self, fields: &[Field], deadline: Instant) -> bool {
        let trial = &self.smallest.trial;
        let spelling = trial.spelling;
        let len = spelling
            .suited_to(trial.reading.format, fields)
            .input(trial.reading.format, fields)
            .len();
        let read_sizes = (LEAST_BLOCK_SIZE..len.min(BLOCK_SIZE)).rev();
        let read_sizes = read_sizes.take_while(|_| Instant::now() < deadline);
        self.fail_at_any_of(fields, spelling, read_sizes)
    }

    fn shrink_fields(&mut self, fields: Vec<Field>) {
        let spelling = self.smallest.trial.spelling;
        let read_size = self.smallest.trial.reading.read_size;
        shrink_until(new_deadline(), fields, |fields| {
            self.fail_at_any_of(fields, spelling, [read_size])
        });
    }

    /// Whether the fields fail at any of the read sizes. If they do, that becomes the smallest trial.
    fn fail_at_any_of(
        &mut self,
        fields: &[Field],
        spelling: Spelling,
        read_sizes: impl IntoIterator<Item = usize>,
    ) -> bool {
        let format = self.smallest.trial.reading.format;
        // Such fields come from files that were joined, and make no one input.
        if format.is_one_field() && fields.len() != 1 {
            return false;
        }
        let expected = Response::solved(reference_answer(format, fields));
        let mut trial = Trial {
            text: spelling.suited_to(format, fields).input(format, fields),
            reading: Reading::usual(format),
            spelling,
        };
        for read_size in read_sizes {
            trial.reading.read_size = read_size;
            if let Err(miss) = trial.run(&[self.smallest.setup], &expected) {
                self.smallest = *miss;
                return true;
            }
        }
        false
    }

    fn drop_lines(&mut self) {
        let deadline = new_deadline();
        let text = self.smallest.trial.text.clone();
        let line_starts: Vec<usize> = memchr_iter(b'\n', &text).map(|end| end + 1).collect();

        // Most lengths that take in the wrong place fail, so halving finds a short one.
        let passing_lines = line_starts.partition_point(|&end| !self.text_fails(&text[..end]));
        // Each try that failed was kept, so the smallest trial now holds the shortest of them.
        let end = self.smallest.trial.text.len();

        // Only a header can open a text, so each line is tried, from the last one back.
        for &start in line_starts[..passing_lines].iter().rev() {
            if Instant::now() > deadline {
                break;
            }
            if start < end && self.text_fails(&text[start..end]) {
                break;
            }
        }
    }

    /// Whether the text fails. If it does, it becomes the smallest trial.
    fn text_fails(&mut self, text: &[u8]) -> bool {
        let trial = Trial {
            text: text.to_vec(),
            reading: self.smallest.trial.reading,
            spelling: self.smallest.trial.spelling,
        };
        let expected = Response::by_reference(trial.reading, text);
        // A good input that is cut in the middle of a field would make a confusing report.
        if self.smallest.expected.conclusion.is_solved() && !expected.conclusion.is_solved() {
            return false;
        }
        match trial.run(&[self.smallest.setup], &expected) {
            Ok(()) => false,
            Err(miss) => {
                self.smallest = *miss;
                true
            }
        }
    }
}
