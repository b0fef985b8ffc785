//! Decides where each test ends, and joins the gaps that no test parts.

use std::io;
use std::num::NonZero;

use super::drafts::Drafts;
use super::{Folder, LeftOut, Totals};
use crate::format::Format;
use crate::format::spell::Speller;
use crate::framing::Place;
use crate::read::batch::{Batch, Gap};
use crate::solver::Summary;
use crate::stream::block::Block;

pub struct Dealer<'a, F: Folder> {
    drafts: Drafts<'a, F>,
    fields_in_test: Option<NonZero<u64>>,
    /// The file of the input that is being read, and whether it has had neither a field nor damage.
    file: u64,
    is_file_empty: bool,
}

/// What is left of a block's rows in the clean layout. Small fields are not written one by one.
struct Unwritten<'t> {
    text: &'t [u8],
    /// So many of its first bytes belong to the last test.
    dealt: usize,
}

impl<'a, F: Folder> Dealer<'a, F> {
    pub fn new(folder: &'a mut F, fields_in_test: Option<NonZero<u64>>) -> Self {
        Self {
            drafts: Drafts::new(folder),
            fields_in_test,
            file: 1,
            is_file_empty: true,
        }
    }

    /// `text` is the block's rows in the clean layout.
    pub fn deal(&mut self, block: &mut Block, text: &[u8]) -> io::Result<()> {
        let Some(format) = block.format() else {
            return Ok(());
        };
        self.drafts.terminator = format.framing().terminator();
        let mut unwritten = Unwritten { text, dealt: 0 };
        for batch in block.packed.batches_mut() {
            self.deal_batch(batch, format, &mut unwritten)?;
        }
        Ok(())
    }

    pub fn finish(mut self, input: Summary) -> io::Result<Totals> {
        self.drafts.finish_all()?;
        self.drafts.report_stretch(None)?;
        Ok(Totals {
            input,
            tests: self.drafts.finished_tests,
            sound_fields: self.drafts.finished_fields,
            stretches: self.drafts.reported_stretches,
        })
    }

    fn deal_batch(
        &mut self,
        batch: &mut Batch,
        format: Format,
        unwritten: &mut Unwritten<'_>,
    ) -> io::Result<()> {
        let speller = Speller::new(format);
        let most_fields = self.most_fields(format);
        let mut gaps = std::mem::take(&mut batch.gaps).into_iter().peekable();
        let mut bands = batch.bands();
        for band in bands.by_ref() {
            while gaps
                .peek()
                .is_some_and(|gap| gap.next.field <= band.place.field)
                && let Some(gap) = gaps.next()
            {
                self.write(unwritten)?;
                self.take_gap(gap)?;
            }
            if band.opens_field() {
                self.begin_field(band.place, most_fields, unwritten)?;
                unwritten.dealt += speller.header_len(band.height, band.columns as u64);
            }
            unwritten.dealt += band.rows * speller.row_len(band.columns);
        }
        self.write(unwritten)?;
        for gap in gaps {
            self.take_gap(gap)?;
        }
        self.end_files_before(bands.file())
    }

    #[inline(always)]
    fn begin_field(
        &mut self,
        place: Place,
        most_fields: u64,
        unwritten: &mut Unwritten<'_>,
    ) -> io::Result<()> {
        if place.file.is_some_and(|file| file > self.file) {
            if self.fields_in_test.is_none() {
                self.write(unwritten)?;
            }
            self.end_files_before(place.file)?;
        }
        if self
            .drafts
            .fields_in_last()
            .is_none_or(|fields| fields == most_fields)
        {
            self.write(unwritten)?;
            self.drafts.begin_test()?;
        }
        self.is_file_empty = false;
        self.drafts.begin_field(place.field, unwritten.dealt)
    }

    /// Writes what the last test has been dealt.
    fn write(&mut self, unwritten: &mut Unwritten<'_>) -> io::Result<()> {
        let (dealt, text) = unwritten.text.split_at(unwritten.dealt);
        *unwritten = Unwritten { text, dealt: 0 };
        self.drafts.write(dealt)
    }

    fn most_fields(&self, format: Format) -> u64 {
        match self.fields_in_test {
            Some(fields) => fields.get(),
            None if format.allows_many_fields() => u64::MAX,
            None => 1,
        }
    }

    fn take_gap(&mut self, gap: Gap) -> io::Result<()> {
        self.end_files_before(gap.next.file)?;
        self.is_file_empty = false;
        self.drafts.drop_fields_from(gap.first_lost)?;
        self.drafts.finish_all()?;
        let tests = self.drafts.finished_tests;
        let stretch = self.drafts.stretch.get_or_insert(LeftOut {
            first_fault: gap.first_fault,
            first_line: gap.first_line,
            last_line: gap.last_line,
            test_before: (tests > 0).then_some(tests),
            test_after: None,
        });
        stretch.last_line = gap.last_line;
        Ok(())
    }

    /// Takes each `0 0` that lies before this file.
    fn end_files_before(&mut self, file: Option<u64>) -> io::Result<()> {
        while file.is_some_and(|file| self.file < file) {
            if self.fields_in_test.is_none() {
                if self.is_file_empty {
                    self.drafts.begin_test()?;
                }
                self.drafts.finish_all()?;
            }
            self.file += 1;
            self.is_file_empty = true;
        }
        Ok(())
    }
}
