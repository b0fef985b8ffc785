//! Keeps results and messages in the files' order, while bundles of files are worked on side by side.
//!
//! Each bundle has a turn. In that turn its results go straight out, and before it they wait in memory.

use std::io::{self, Write};

use nearcount::command::Turns;

use super::{Results, Tally};
use crate::report::{Outcome, Trouble, tell};

/// A thread with more results than this waits for its turn, so memory does not grow with a file.
const MOST_WAITING_BYTES: usize = 8 << 20;

/// What only the bundle whose turn it is may touch.
pub struct Conclusion<'a, Finding> {
    results: Results<'a>,
    conclude: &'a mut (dyn FnMut(Finding) -> Outcome + Send),
    tally: Tally,
    /// Why the results could not be written.
    failure: Option<io::Error>,
}

impl<'a, Finding> Conclusion<'a, Finding> {
    pub fn new(
        results: Results<'a>,
        conclude: &'a mut (dyn FnMut(Finding) -> Outcome + Send),
        tally: Tally,
    ) -> Self {
        Self {
            results,
            conclude,
            tally,
            failure: None,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Reports any failure to write.
    pub fn into_tally(mut self) -> Tally {
        if let Some(error) = self.failure {
            self.tally.cut_short(Trouble::from(error).report());
        }
        self.tally
    }

    fn write(&mut self, results: &[u8]) {
        if self.failure.is_none() {
            self.failure = self.results.write_all(results).err();
        }
    }

    fn end_file(&mut self, file: EndedFile<Finding>) {
        if self.has_failed() {
            return;
        }
        if let Some(message) = file.message {
            tell(message);
        }
        let outcome = file.finding.and_then(&mut self.conclude);
        let status = outcome.unwrap_or_else(|trouble| trouble.report());
        self.tally.add(status);
    }
}

/// What a thread has made of a bundle, and has yet to hand over.
pub struct Waiting<'order, 'a, Finding> {
    turns: &'order Turns<Conclusion<'a, Finding>>,
    number: u64,
    results: Vec<u8>,
    files: Vec<EndedFile<Finding>>,
}

struct EndedFile<Finding> {
    /// Where its part of the waiting results ends.
    end: usize,
    message: Option<String>,
    finding: Result<Finding, Trouble>,
}

impl<'order, 'a, Finding> Waiting<'order, 'a, Finding> {
    /// Bundles are numbered from 0.
    pub fn for_bundle(number: u64, turns: &'order Turns<Conclusion<'a, Finding>>) -> Self {
        Self {
            turns,
            number,
            results: Vec::new(),
            files: Vec::new(),
        }
    }

    pub fn end_file(&mut self, message: Option<String>, finding: Result<Finding, Trouble>) {
        self.files.push(EndedFile {
            end: self.results.len(),
            message,
            finding,
        });
    }

    pub fn end_bundle(mut self) {
        self.hand_over(&[]);
        self.turns.pass();
    }

    /// Waits for the bundle's turn, and hands over all that waits and then `more` results.
    fn hand_over(&mut self, more: &[u8]) {
        self.turns.during(self.number, |conclusion| {
            let mut start = 0;
            for file in self.files.drain(..) {
                conclusion.write(&self.results[start..file.end]);
                start = file.end;
                conclusion.end_file(file);
            }
            conclusion.write(&self.results[start..]);
            self.results.clear();
            conclusion.write(more);
            if conclusion.has_failed() {
                self.turns.close();
            }
        });
    }
}

impl<Finding: Send> Write for Waiting<'_, '_, Finding> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let has_room = self.results.len() + bytes.len() <= MOST_WAITING_BYTES;
        if has_room && self.turns.is_early(self.number) {
            self.results.extend_from_slice(bytes);
        } else {
            self.hand_over(bytes);
        }
        if self.turns.is_closed() {
            // This only stops the job. The true error is reported once, when the run ends.
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// After a panic, the other threads must not wait for a turn that will never be passed.
impl<Finding> Drop for Waiting<'_, '_, Finding> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.turns.close();
        }
    }
}
