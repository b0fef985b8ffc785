//! Counts how the files of a run fared, for its last line and its exit status.

use std::io;

use crate::report::{Status, Trouble, grouped};

#[derive(Clone, Copy, Default)]
pub struct Tally {
    fine: u64,
    wrong: u64,
    /// Files that could not be judged.
    troubled: u64,
    /// Folders that could not be read, or that hold no input.
    bad_folders: u64,
    /// The results could not be written, so the run ended early.
    is_cut_short: bool,
}

impl Tally {
    pub(super) fn add_bad_folder(&mut self, error: io::Error) {
        Trouble::from(error).report();
        self.bad_folders += 1;
    }

    pub fn add(&mut self, status: Status) {
        match status {
            Status::FINE => self.fine += 1,
            Status::WRONG => self.wrong += 1,
            _ => self.troubled += 1,
        }
    }

    pub(super) fn cut_short(&mut self, status: Status) {
        self.add(status);
        self.is_cut_short = true;
    }

    /// Whether there are files to count, and anywhere to write the count.
    pub fn is_worth_telling(&self) -> bool {
        self.files() > 0 && !self.is_cut_short
    }

    fn files(&self) -> u64 {
        self.fine + self.wrong + self.troubled
    }

    /// The worst that any file had.
    pub fn status(&self) -> Status {
        if self.troubled > 0 || self.bad_folders > 0 {
            Status::TROUBLE
        } else if self.wrong > 0 {
            Status::WRONG
        } else {
            Status::FINE
        }
    }

    /// Given `files are faulty`, this is `8 of 2,000 files are faulty`. It adds whatever else
    /// went wrong, so that it never reads better than the status.
    pub fn last_line(&self, what_is_wrong: &str) -> String {
        let wrong = grouped(self.wrong);
        let all = grouped(self.files());
        format!("{wrong} of {all} {what_is_wrong}{}", self.shortfall())
    }

    /// The end of a last line, on what could not be judged. It may be empty.
    pub fn shortfall(&self) -> String {
        let mut line = String::new();
        if self.troubled > 0 {
            line += &format!(", and {} could not be judged", grouped(self.troubled));
        }
        match self.bad_folders {
            0 => {}
            1 => line += "; 1 folder gave no files",
            folders => line += &format!("; {} folders gave no files", grouped(folders)),
        }
        line
    }
}
