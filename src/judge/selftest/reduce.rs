//! Shrinks the fields of a trial that went wrong, in the spelling and at the read size that failed.
//!
//! A text that is damaged, or that fails only as it stands, is left whole.

use std::time::{Duration, Instant};

use super::answers::Answers;
use super::boards;
use super::trial::{Conclusion, Miss, Response, Trial};
use crate::judge::cases::field::{Field, read_fields};
use crate::judge::cases::shrink::shrink_until;

const TIME_LIMIT: Duration = Duration::from_secs(10);

pub fn reduce(mut smallest: Miss) -> Miss {
    // Each try would print the panic's message again.
    if smallest.found.conclusion == Conclusion::Panicked {
        return smallest;
    }
    let trial = &smallest.trial;
    let reference = trial.reading.in_usual_blocks().reference();
    let Ok((_, fields)) = read_fields(&reference, trial.text[..].into()) else {
        return smallest;
    };
    // Several such fields come from files that were joined, and make no one input.
    if trial.reading.rules.format.is_one_field() && fields.len() != 1 {
        return smallest;
    }
    let mut fails = |fields: &[Field]| match try_again(&smallest, fields) {
        Ok(()) => false,
        Err(miss) => {
            smallest = *miss;
            true
        }
    };
    if fails(&fields) {
        shrink_until(Instant::now() + TIME_LIMIT, fields, fails);
    }
    smallest
}

/// Tries other fields in the way that went wrong.
fn try_again(miss: &Miss, fields: &[Field]) -> Result<(), Box<Miss>> {
    let format = miss.trial.reading.rules.format;
    if let Some(edge) = miss.edge {
        return boards::compare(&fields[0], format.neighbours, edge, &[miss.setup]);
    }
    let expected = Response::solved(Answers::new(format).to(fields));
    let trial = Trial::new(fields, miss.trial.spelling, miss.trial.reading);
    trial.run(&[miss.setup], &expected)
}
