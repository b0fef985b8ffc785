//! Rewrites an input in the clean layout.

use std::io::{self, Read, Seek, Write};
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use fearless_simd::Simd;

use crate::error::{Error, plural};
use crate::format::spell::Speller;
use crate::kernel::buffer::Buffer;
use crate::kernel::{WORD, with_simd};
use crate::solver::{Solver, Summary, write_now};
use crate::stream::Input;
use crate::stream::block::Block;
use crate::stream::pipeline::End;

/// Writes whatever a [`Solver`] reads as one input in the clean layout.
///
/// A bare grid gets a header. A space cannot be a cell under one, so then the format's usual cells are written.
///
/// ```
/// use nearcount::{Solver, judge::Tidy};
///
/// let mut clean = Vec::new();
/// Tidy::from(Solver::new()).write("*, .\r\n".as_bytes(), &mut clean, std::io::Cursor::new(Vec::new()))?;
/// assert_eq!(clean, b"1 2\n*.\n0 0\n");
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tidy {
    solver: Solver,
    fields: Option<RangeInclusive<u64>>,
}

impl From<Solver> for Tidy {
    fn from(solver: Solver) -> Self {
        Self {
            solver,
            fields: None,
        }
    }
}

impl Tidy {
    /// Writes only these fields, counted from 1 straight through a joined file. Reading stops after them.
    pub fn fields(self, fields: RangeInclusive<u64>) -> Self {
        Self {
            fields: Some(fields),
            ..self
        }
    }

    /// Streams the input. The rows of a bare grid wait in `scratch`, which must be empty, until its height is known.
    ///
    /// # Errors
    ///
    /// If the input is at fault or lacks a field that was asked for, or reading or writing fails.
    pub fn write<'a>(
        &self,
        input: impl Into<Input<'a>>,
        mut output: impl Write + Send,
        mut scratch: impl Read + Write + Seek + Send,
    ) -> Result<Summary, Error> {
        let wanted = self.fields.clone().unwrap_or(1..=u64::MAX);
        if wanted.is_empty() || *wanted.start() == 0 {
            return Err(Error::options(
                "fields count from 1, and a range of them cannot be empty".to_owned(),
            ));
        }
        let (speller, mut enough) = (OnceLock::new(), None);
        let prepare = &|block: &mut Block, text: &mut Buffer<u8>| {
            if let Some(format) = block.format() {
                let speller = speller.get_or_init(|| Speller::new(format.with_some_header()));
                with_simd!(self.solver.rules.kernel, simd => spell(simd, block, &wanted, speller, text));
            }
        };
        let deliver = &mut |block: &mut Block, text: &[u8]| {
            let Some(format) = block.format() else {
                return Ok(());
            };
            write_now(
                if format.is_bare() {
                    &mut scratch
                } else {
                    &mut output
                },
                text,
            )?;
            if !format.is_bare() && self.fields.is_none() {
                return Ok(());
            }
            let last = block.bands().filter(|band| band.ends_field()).last();
            if let Some((band, speller)) = last
                .zip(speller.get())
                .filter(|_| format.is_bare() && wanted.contains(&1))
            {
                let mut header = Buffer::default();
                speller.header(band.height, band.columns as u64, &mut header);
                scratch
                    .rewind()
                    .and_then(|()| io::copy(&mut header.chain(&mut scratch), &mut output))
                    .map_err(Error::write)?;
            }
            enough = last
                .map(|band| band.place.field)
                .filter(|field| field >= wanted.end())
                .map(|fields| (format, fields));
            // An error is the one way to stop early.
            if enough.is_some() {
                Err(Error::options(String::new()))
            } else {
                Ok(())
            }
        };
        let read = self.solver.read(input.into(), End { prepare, deliver });
        let summary = match enough {
            Some((format, fields)) => Summary {
                format: Some(format),
                fields,
                ignored_line: None,
            },
            None => Summary::of(&read?),
        };
        if self.fields.is_some() && summary.fields < *wanted.end() {
            let (missing, all) = (
                *wanted.start().max(&(summary.fields + 1)),
                plural(summary.fields, "field"),
            );
            let remedy = summary.ignored_line.map(|_| crate::Remedy::Concatenated);
            return Err(Error::options(format!(
                "there is no field {missing}: the input has {all}"
            ))
            .with_remedy(remedy));
        }
        let ending = speller
            .get()
            .filter(|_| summary.format.is_some())
            .map_or(&[][..], Speller::terminator);
        write_now(&mut output, ending).map(|()| summary)
    }
}

#[inline(always)]
fn spell<S: Simd>(
    simd: S,
    block: &Block,
    wanted: &RangeInclusive<u64>,
    speller: &Speller,
    text: &mut Buffer<u8>,
) {
    let has_headers = block.format().is_some_and(|format| !format.is_bare());
    for band in block
        .bands()
        .filter(|band| wanted.contains(&band.place.field))
    {
        if band.opens_field() && has_headers {
            speller.header(band.height, band.columns as u64, text);
        }
        for row in 0..band.rows {
            for column in (0..band.columns).step_by(WORD) {
                speller.cells(
                    simd,
                    band.marks_from(row, column),
                    band.columns - column,
                    text,
                );
            }
        }
    }
}
