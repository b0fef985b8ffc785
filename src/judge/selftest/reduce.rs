//! Shrinks the fields of a trial that went wrong, in the spelling and at the read size that failed.
//!
//! A text that is damaged, or that fails only as it stands, is left whole.

use std::time::{Duration, Instant};

use super::answers::Answers;
use super::boards;
use super::report::Mismatch;
use super::trial::{Conclusion, Miss, Response, Trial};
use crate::format::Format;
use crate::judge::cases::field::{Field, read_fields};
use crate::judge::cases::shrink::shrink_until;

const TIME_LIMIT: Duration = Duration::from_secs(10);

pub fn reduce(mut smallest: Miss) -> Mismatch {
    // After a panic, each try would print its message again.
    if smallest.found.conclusion != Conclusion::Panicked
        && let Some((format, fields)) = fields_of(&smallest.trial)
    {
        let mut fails = |fields: &[Field]| match try_again(&smallest, format, fields) {
            Ok(()) => false,
            Err(miss) => {
                smallest = *miss;
                true
            }
        };
        if fails(&fields) {
            shrink_until(Instant::now() + TIME_LIMIT, fields, fails);
        }
    }
    smallest.into_mismatch()
}

/// Returns nothing unless the text's fields can be written anew as one input.
fn fields_of(trial: &Trial) -> Option<(Format, Vec<Field>)> {
    let reference = trial.reading.in_usual_blocks().reference();
    let (summary, fields) = read_fields(&reference, trial.text[..].into()).ok()?;
    let format = summary.format?;
    let is_one_input = fields.len() == 1 || !format.is_one_field();
    is_one_input.then_some((format, fields))
}

/// Tries other fields in the way that went wrong.
fn try_again(miss: &Miss, format: Format, fields: &[Field]) -> Result<(), Box<Miss>> {
    if let Some(edge) = miss.edge {
        return boards::compare(&fields[0], format.neighbours, edge, &[miss.setup]);
    }
    let mut reading = miss.trial.reading;
    reading.rules.format = format;
    let spelling = miss.trial.spelling;
    let expected = Response::solved(Answers::new(format).to_spelled(fields, spelling));
    Trial::new(fields, spelling, reading).run(&[miss.setup], &expected)
}
