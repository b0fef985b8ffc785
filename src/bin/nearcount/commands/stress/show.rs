//! Shows a failure that `stress` has found, in about a screenful.

use std::io;
use std::path::Path;
use std::time::Duration;

use nearcount::judge::{Counterexample, Failure};

use super::excerpt::{fits, lines, print_excerpt};
use crate::report::{escape, grouped, name_of, print};

const MOST_INPUT_LINES: usize = 50;
const MOST_OUTPUT_LINES: usize = 20;

/// A failure, with the words that introduce it.
pub struct Found {
    pub heading: String,
    /// What the report calls the input.
    pub input_title: &'static str,
    pub counterexample: Counterexample,
}

/// The verdict is the last line, so that a loop over solutions can make a table of them.
pub fn failure(found: &Found, timeout: Duration, saved_to: Option<&Path>) -> io::Result<()> {
    let counterexample = &found.counterexample;
    let is_small = fits(&counterexample.input, MOST_INPUT_LINES)
        && fits(&counterexample.expected, MOST_OUTPUT_LINES);
    if is_small {
        small_failure(found)?;
    } else {
        large_failure(found, saved_to)?;
    }
    if let Some(difference) = &counterexample.earlier_spacing {
        paragraph(&format!(
            "An earlier run also had a presentation error: {difference}"
        ))?;
    }
    print(verdict(&counterexample.failure, timeout))
}

/// Shows the input and both outputs, and then the details.
fn small_failure(found: &Found) -> io::Result<()> {
    let counterexample = &found.counterexample;
    paragraph(&format!("{} {}:", found.heading, found.input_title))?;
    print_excerpt(&counterexample.input, MOST_INPUT_LINES)?;
    paragraph("Expected output:")?;
    print_excerpt(&counterexample.expected, MOST_OUTPUT_LINES)?;
    paragraph("The program wrote:")?;
    print_excerpt(&counterexample.output, MOST_OUTPUT_LINES)?;
    paragraph(details(&counterexample.failure))
}

/// Shows the place of the failure first. The top left corner of a large text would seldom hold that
/// place, so the outputs are left out, and so is an input that does not fit.
fn large_failure(found: &Found, saved_to: Option<&Path>) -> io::Result<()> {
    let Counterexample { input, failure, .. } = &found.counterexample;
    match failure {
        Failure::WrongAnswer(difference) | Failure::PresentationError(difference) => {
            paragraph(&format!("{} At {difference}", found.heading))?;
        }
        _ => paragraph(&found.heading)?,
    }
    paragraph(details(failure))?;

    if fits(input, MOST_INPUT_LINES) {
        paragraph(&format!("{}:", found.input_title))?;
        return print_excerpt(input, MOST_INPUT_LINES);
    }
    // The first line is the header, unless the input is a bare grid.
    let first_line = lines(input).next().unwrap_or_default();
    let opening = String::from_utf8_lossy(&first_line[..first_line.len().min(20)]);
    print(format_args!(
        "{}: too large for a screen, at {} lines and {} bytes. It opens with '{}'.",
        found.input_title,
        grouped(lines(input).count() as u64),
        grouped(input.len() as u64),
        escape(&opening)
    ))?;
    match saved_to {
        Some(path) => paragraph(&format!("It goes to {}.", name_of(path))),
        None => paragraph("Add --save FILE to keep it."),
    }
}

/// The picture of a wrong cell, or what a program said as it crashed. It may be empty.
fn details(failure: &Failure) -> &str {
    match failure {
        Failure::WrongAnswer(difference) => difference.picture().unwrap_or_default(),
        Failure::Crash { complaint, .. } => complaint,
        _ => "",
    }
}

fn verdict(failure: &Failure, timeout: Duration) -> String {
    let still_running = format!("still running after {} s", timeout.as_secs_f64());
    match failure {
        Failure::WrongAnswer(difference) => format!("wrong answer: {difference}"),
        Failure::PresentationError(difference) => format!("presentation error: {difference}"),
        Failure::Crash { status, .. } => format!("crash: {status}"),
        Failure::TimeOut => format!("time-out: {still_running}"),
        Failure::NoExit => {
            format!("no exit: the answer is right, but the program was {still_running}")
        }
        Failure::Flood => "flood of output: far more than the answer needs".to_owned(),
        other => format!("{other:?}"),
    }
}

/// Prints a text and an empty line, or nothing if the text is empty.
fn paragraph(text: &str) -> io::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    print(format_args!("{text}\n"))
}
