//! Says whether a file is a test. In `-o cases/*`, with the output's name forgotten, the first test
//! stands where the output should, and would be lost.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use nearcount::{ErrorKind, Position, Solver};

use crate::io::folders::is_named_as_test;
use crate::io::protected::refusal;

/// A file is judged by this much of its text, so a large one takes no longer than a small one.
const OPENING: usize = 64 << 10;

/// A test is named `*.in`, or the run's own solver finds cells and no fault in its opening.
pub fn is_test(path: &Path, solver: &Solver) -> bool {
    if !path.is_file() {
        return false;
    }
    let real_path = path.canonicalize().unwrap_or_default();
    if is_named_as_test(path) || is_named_as_test(&real_path) {
        return true;
    }
    // A file that we may write but not read is none of our tests.
    first_bytes(path, 2 * OPENING).is_ok_and(|text| opens_as_test(&text, solver))
}

/// The error for an answer, a chart or a report that would replace a test.
pub fn refusal_of_test(path: &Path) -> io::Error {
    let reason =
        "it is a test, which would be lost; name another output, or delete this file first";
    refusal(path, reason)
}

fn first_bytes(path: &Path, len: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(len as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `text` goes on past the opening, if the file does.
fn opens_as_test(text: &[u8], solver: &Solver) -> bool {
    let solver = solver.clone().ignore_rest(true);
    let opening = &text[..text.len().min(OPENING)];
    let mut answers = Vec::new();
    let solved = solver.solve_from(opening, &mut answers);
    let has_answers = !answers.is_empty();

    let Err(error) = solved else {
        return has_answers;
    };
    if error.kind() == ErrorKind::UnknownFormat {
        // It has only dots, and is sound in more than one format.
        return true;
    }
    let Some(fault) = error.position() else {
        return false;
    };
    if fault.file.is_some_and(|file| file > 1) {
        // Among joined files, the opening ends with the first.
        return has_answers;
    }
    // Cutting the text short makes a fault of its own, which moves when there is more text.
    let is_made_by_cut = first_fault(text, &solver) != Some(fault);
    let is_past_first_header = fault.line > 1 || fault.field.is_some();
    is_made_by_cut && is_past_first_header
}

fn first_fault(text: &[u8], solver: &Solver) -> Option<Position> {
    solver.solve_from(text, io::sink()).err()?.position()
}
