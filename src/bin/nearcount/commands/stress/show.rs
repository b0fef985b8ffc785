//! Shows a failure that `stress` has found, in about a screenful.

use std::io;
use std::path::Path;

use nearcount::Format;
use nearcount::command::stress::Finding;
use nearcount::judge::{Counterexample, Failure};

use super::excerpt::{fits, lines, print_excerpt};
use super::inquiry::Inquiry;
use crate::report::{Formats, escape, grouped, name_of, print};

const MOST_INPUT_LINES: usize = 50;
const MOST_OUTPUT_LINES: usize = 20;

/// The verdict is the last line, so that a loop over solutions can make a table of them.
pub fn failure(
    heading: &str,
    finding: &Finding,
    inquiry: &Inquiry,
    notes: &str,
    saved_to: Option<&Path>,
) -> io::Result<()> {
    let found = &finding.counterexample;
    // A failure that comes and goes may have missed the clean layout by luck.
    let heading = &if finding.is_misread && !inquiry.comes_and_goes() {
        format!("{heading} only as it is spelled, and not in the clean layout.")
    } else {
        format!("{heading}.")
    };
    let title = if inquiry.is_shrunk() {
        "The input, shrunk"
    } else {
        "The input"
    };
    if fits(&found.input, MOST_INPUT_LINES) && fits(&found.expected, MOST_OUTPUT_LINES) {
        small_failure(heading, title, found)?;
    } else {
        large_failure(heading, title, found, saved_to)?;
    }
    for doubt in inquiry.doubts(&found.failure) {
        paragraph(&doubt)?;
    }
    if found.output.is_empty() && matches!(found.failure, Failure::WrongAnswer(_)) {
        paragraph(
            "The program wrote nothing to standard output. It may end too soon, leave its\n\
             output unflushed, or use files, as with freopen, for standard input and output.",
        )?;
    }
    if let Some(difference) = &found.earlier_spacing {
        paragraph(&format!(
            "An earlier run also had a presentation error: {difference}"
        ))?;
    }
    paragraph(notes)?;
    print(&found.failure)
}

/// Lines on whether the format may be to blame. There may be none.
pub fn notes_on_format(asked: Format, finding: &Finding) -> String {
    let taken = Some(finding.format());
    Formats { asked, taken }.notes_on_failure(&finding.counterexample.failure)
}

/// Shows the input and both outputs, and then the details.
fn small_failure(heading: &str, title: &str, found: &Counterexample) -> io::Result<()> {
    paragraph(&format!("{heading} {title}:"))?;
    print_excerpt(&found.input, MOST_INPUT_LINES)?;
    paragraph("Expected output:")?;
    print_excerpt(&found.expected, MOST_OUTPUT_LINES)?;
    paragraph("The program wrote:")?;
    print_excerpt(&found.output, MOST_OUTPUT_LINES)?;
    paragraph(found.failure.details())
}

/// Shows the place of the failure first. The top left corner of a large text would seldom hold that
/// place, so the outputs are left out, and so is an input that does not fit.
fn large_failure(
    heading: &str,
    title: &str,
    found: &Counterexample,
    saved_to: Option<&Path>,
) -> io::Result<()> {
    let Counterexample { input, failure, .. } = found;
    match failure {
        Failure::WrongAnswer(difference) | Failure::PresentationError(difference) => {
            paragraph(&format!("{heading} At {difference}"))?;
        }
        _ => paragraph(heading)?,
    }
    paragraph(failure.details())?;

    if fits(input, MOST_INPUT_LINES) {
        paragraph(&format!("{title}:"))?;
        return print_excerpt(input, MOST_INPUT_LINES);
    }
    // The first line is the header, unless the input is a bare grid.
    let first_line = lines(input).next().unwrap_or_default();
    let opening = String::from_utf8_lossy(&first_line[..first_line.len().min(20)]);
    print(format_args!(
        "{title}: too large for a screen, at {} lines and {} bytes. It opens with '{}'.",
        grouped(lines(input).count() as u64),
        grouped(input.len() as u64),
        escape(&opening)
    ))?;
    match saved_to {
        Some(path) => paragraph(&format!("It goes to {}.", name_of(path))),
        None => paragraph("Add --save FILE to keep it."),
    }
}

/// Prints a text and an empty line, or nothing if the text is empty.
fn paragraph(text: &str) -> io::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    print(format_args!("{text}\n"))
}
