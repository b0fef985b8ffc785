//! The tests that are not finished, since blame may yet reach a field of theirs.

use std::collections::VecDeque;
use std::io::{self, Write};

use super::{Folder, LeftOut};
use crate::read::trail::TRAIL_LEN;

pub struct Drafts<'a, F: Folder> {
    folder: &'a mut F,
    /// What each test ends with.
    pub terminator: &'static [u8],
    open: VecDeque<OpenTest<F::Draft>>,
    /// The last field that has begun, and where it and the few before it begin, each in its own test.
    last_field: u64,
    starts: [u64; TRAIL_LEN],
    /// What was left out after the last finished test.
    pub stretch: Option<LeftOut>,
    pub finished_tests: u64,
    pub finished_fields: u64,
    pub reported_stretches: u64,
}

struct OpenTest<Draft> {
    draft: Draft,
    len: u64,
    fields: u64,
}

impl<'a, F: Folder> Drafts<'a, F> {
    pub fn new(folder: &'a mut F) -> Self {
        Self {
            folder,
            terminator: b"",
            open: VecDeque::new(),
            last_field: 0,
            starts: [0; _],
            stretch: None,
            finished_tests: 0,
            finished_fields: 0,
            reported_stretches: 0,
        }
    }

    pub fn begin_test(&mut self) -> io::Result<()> {
        let number = self.finished_tests + self.open.len() as u64 + 1;
        let draft = self.folder.begin_test(number)?;
        self.open.push_back(OpenTest {
            draft,
            len: 0,
            fields: 0,
        });
        Ok(())
    }

    /// The fields of the last test, if that is still open.
    #[inline(always)]
    pub fn fields_in_last(&self) -> Option<u64> {
        self.open.back().map(|test| test.fields)
    }

    /// Begins a field in the last test, after so many bytes that are yet to be written to it.
    #[inline(always)]
    pub fn begin_field(&mut self, field: u64, unwritten: usize) -> io::Result<()> {
        self.last_field = field;
        if let Some(test) = self.open.back_mut() {
            test.fields += 1;
            self.starts[field as usize % TRAIL_LEN] = test.len + unwritten as u64;
        }
        if self.open.len() > 1 && self.fields_after_first() >= TRAIL_LEN as u64 {
            self.finish_first()?;
        }
        Ok(())
    }

    /// Appends to the last test.
    pub fn write(&mut self, text: &[u8]) -> io::Result<()> {
        let Some(test) = self.open.back_mut() else {
            return Ok(());
        };
        test.len += text.len() as u64;
        test.draft.write_all(text)
    }

    /// They must be among the last few. A gap finishes all tests, so the open ones have no numbers missing.
    pub fn drop_fields_from(&mut self, first: u64) -> io::Result<()> {
        for field in (first..=self.last_field).rev() {
            let Some(test) = self.open.back_mut() else {
                break;
            };
            test.fields -= 1;
            if test.fields == 0 {
                self.open.pop_back();
                continue;
            }
            test.len = self.starts[field as usize % TRAIL_LEN];
            self.folder.cut(&mut test.draft, test.len)?;
        }
        Ok(())
    }

    /// Takes all the fields so far for sound.
    pub fn finish_all(&mut self) -> io::Result<()> {
        while !self.open.is_empty() {
            self.finish_first()?;
        }
        Ok(())
    }

    pub fn report_stretch(&mut self, test_after: Option<u64>) -> io::Result<()> {
        let Some(stretch) = self.stretch.take() else {
            return Ok(());
        };
        self.reported_stretches += 1;
        self.folder.leave_out(LeftOut {
            test_after,
            ..stretch
        })
    }

    fn fields_after_first(&self) -> u64 {
        self.open.iter().skip(1).map(|test| test.fields).sum()
    }

    fn finish_first(&mut self) -> io::Result<()> {
        let Some(mut test) = self.open.pop_front() else {
            return Ok(());
        };
        test.draft.write_all(self.terminator)?;
        self.finished_tests += 1;
        self.finished_fields += test.fields;
        self.folder.finish_test(self.finished_tests, test.draft)?;
        self.report_stretch(Some(self.finished_tests))
    }
}
