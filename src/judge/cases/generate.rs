//! Writes test files.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use fearless_simd::Simd;

use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Limits;
use crate::format::spell::Speller;
use crate::judge::cases::random::{Density, Random};
use crate::judge::cases::{Case, edge_cases};
use crate::kernel::buffer::Buffer;
use crate::kernel::{Kernel, WORD, with_simd};

const DEFAULT_FIELDS: u64 = 10;
const WRITE_SIZE: usize = 256 << 10;

/// Writes random input in the clean layout, within the judge's limits unless told otherwise.
///
/// The same seed and options give the same bytes on every platform.
///
/// ```
/// use nearcount::{Format, judge::Generator};
///
/// let mut input = Vec::new();
/// Generator::new(Format::CHEESE_BREAD, 1).fields(1).rows(2..=2).columns(3..=3).density(1.0).write(&mut input)?;
/// assert_eq!(input, b"2 3\n1 1 1\n1 1 1\n");
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    format: Format,
    seed: u64,
    amount: Option<Amount>,
    rows: RangeInclusive<u64>,
    columns: RangeInclusive<u64>,
    density: Option<f64>,
    edge_cases: bool,
}

#[derive(Clone, Copy, Debug)]
enum Amount {
    Fields(u64),
    Bytes(u64),
}

impl Generator {
    /// Makes ten fields, or one if the judge allows no more, each with a density of its own.
    pub fn new(format: Format, seed: u64) -> Self {
        let sides = 1..=format.judge_side;
        Self {
            format,
            seed,
            amount: None,
            rows: sides.clone(),
            columns: sides,
            density: None,
            edge_cases: false,
        }
    }

    /// Writes this many fields, in place of any [`size`](Self::size).
    pub fn fields(self, fields: u64) -> Self {
        Self {
            amount: Some(Amount::Fields(fields)),
            ..self
        }
    }

    /// Writes fields until they fill this many bytes, in place of any count of [`fields`](Self::fields).
    pub fn size(self, bytes: u64) -> Self {
        Self {
            amount: Some(Amount::Bytes(bytes)),
            ..self
        }
    }

    /// Draws each field's rows from this range.
    pub fn rows(self, rows: RangeInclusive<u64>) -> Self {
        Self { rows, ..self }
    }

    /// Draws each field's columns from this range.
    pub fn columns(self, columns: RangeInclusive<u64>) -> Self {
        Self { columns, ..self }
    }

    /// Marks each cell of a random field with this chance, from 0 to 1.
    pub fn density(self, chance: f64) -> Self {
        Self {
            density: Some(chance),
            ..self
        }
    }

    /// Opens with the fields that break solutions, as far as their sides are in the ranges: every
    /// field of up to six cells, a hole ringed by marks, empty, full and mixed fields at the limits
    /// and one below, and a small field after a large full one.
    ///
    /// By default they are all written, and at least 101 fields in all. If the judge allows only
    /// one field, the seed picks one of them instead.
    pub fn edge_cases(self, edge_cases: bool) -> Self {
        Self { edge_cases, ..self }
    }

    /// Writes the input, in little memory whatever its size.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or writing fails.
    pub fn write(&self, mut output: impl Write) -> Result<(), Error> {
        Limits::new(&self.rows, &self.columns)?;
        if let Some(chance) = self.density.filter(|chance| !(0.0..=1.0).contains(chance)) {
            return Err(Error::options(format!(
                "the density must be from 0 to 1, not {chance}"
            )));
        }
        if let Some(Amount::Fields(0) | Amount::Bytes(0)) = self.amount {
            return Err(Error::options(
                "an input needs at least one field".to_owned(),
            ));
        }
        if self.format.is_one_field() && !matches!(self.amount, None | Some(Amount::Fields(1))) {
            return Err(Error::options(
                "an input in this format is one field, so only its sides set its size".to_owned(),
            ));
        }
        self.write_fields(&mut output).map_err(Error::write)
    }

    fn write_fields(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut random = Random::new(self.seed);
        let mut opening = if self.edge_cases {
            edge_cases(&self.rows, &self.columns)
        } else {
            Vec::new()
        };
        let amount = self.amount.unwrap_or_else(|| {
            match (
                self.format.judge_allows_one || self.format.is_one_field(),
                self.edge_cases,
            ) {
                (true, true) => {
                    // Each shape is as likely as the next, though tiny ones have far more fields.
                    let shapes: Vec<_> = opening
                        .chunk_by(|a, b| (a.rows, a.columns) == (b.rows, b.columns))
                        .collect();
                    let shape = random.pick(&shapes);
                    opening = vec![random.pick(shape)];
                    Amount::Fields(1)
                }
                (true, false) => Amount::Fields(1),
                (false, true) => Amount::Fields(opening.len().max(101) as u64),
                (false, false) => Amount::Fields(DEFAULT_FIELDS),
            }
        });
        let mut text = Writer {
            output,
            speller: Speller::new(self.format),
            buffer: Buffer::default(),
            flushed: 0,
        };
        let (mut opening, density, kernel) = (
            opening.into_iter(),
            self.density.map(Density::new),
            Kernel::default(),
        );
        for written in 0.. {
            match amount {
                Amount::Fields(fields) if written == fields => break,
                Amount::Bytes(bytes) if text.flushed + text.buffer.len() as u64 >= bytes => break,
                _ => {}
            }
            let case = opening.next().unwrap_or_else(|| {
                Case::any(
                    self.rows.clone(),
                    self.columns.clone(),
                    density,
                    &mut random,
                )
            });
            with_simd!(kernel, simd => text.write_field(simd, case, &mut random))?;
        }
        text.buffer.extend(text.speller.terminator());
        text.flush()
    }
}

struct Writer<'a> {
    output: &'a mut dyn Write,
    speller: Speller,
    buffer: Buffer<u8>,
    flushed: u64,
}

impl Writer<'_> {
    #[inline(always)]
    fn write_field<S: Simd>(&mut self, simd: S, case: Case, random: &mut Random) -> io::Result<()> {
        self.speller
            .header(case.rows, case.columns, &mut self.buffer);
        let columns = case.columns as usize;
        for row in 0..case.rows {
            for done in (0..columns).step_by(WORD) {
                if self.buffer.len() >= WRITE_SIZE {
                    self.flush()?;
                }
                self.speller.cells(
                    simd,
                    case.marks(row, random),
                    columns - done,
                    &mut self.buffer,
                );
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(&self.buffer)?;
        self.flushed += self.buffer.len() as u64;
        self.buffer.set_len(0);
        self.output.flush()
    }
}
