//! Writes test files: one, or a set of them.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use fearless_simd::Simd;

use super::case::Case;
use super::deal::Deck;
use super::edge_cases::edge_cases;
use super::random::{Density, Random};
use crate::error::Error;
use crate::format::Format;
use crate::format::rules::Limits;
use crate::format::spell::Speller;
use crate::kernel::buffer::Buffer;
use crate::kernel::{Kernel, WORD, with_simd};

const DEFAULT_FIELDS: usize = 10;

/// With this many fields, titles reach three digits.
const EDGE_CASE_FIELDS: usize = 101;

const WRITE_SIZE: usize = 256 << 10;

/// Two files of a set are taken to be alike if they open with the same so many bytes.
const COMPARED_BYTES: usize = 4 << 10;

/// A file that is like an earlier one is drawn again, up to this many times for each earlier file.
/// Some fields are drawn far less often than others, so the allowance is generous. It finds even the
/// last unused one among all fields of up to 3×3 cells.
const REDRAWS_FOR_A_FILE: usize = 200;
const MOST_REDRAWS: usize = 200_000;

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
    first_fields: FirstFields,
}

/// The fields that come before the random ones.
#[derive(Clone, Debug)]
enum FirstFields {
    Nothing,
    EdgeCases,
    /// One file's share of the edge cases.
    Dealt(Vec<Case>),
}

#[derive(Clone, Copy, Debug)]
enum Amount {
    Fields(u64),
    Bytes(u64),
}

impl Generator {
    /// Makes ten fields, or one if the judge allows no more, each with a density of its own.
    pub fn new(format: Format, seed: u64) -> Self {
        let sides = 1..=format.longest_side();
        Self {
            format,
            seed,
            amount: None,
            rows: sides.clone(),
            columns: sides,
            density: None,
            first_fields: FirstFields::Nothing,
        }
    }

    /// Writes this many fields, in place of any [`size`](Self::size).
    pub fn fields(mut self, fields: u64) -> Self {
        self.amount = Some(Amount::Fields(fields));
        self
    }

    /// Writes fields until they fill this many bytes, in place of any count of
    /// [`fields`](Self::fields).
    pub fn size(mut self, bytes: u64) -> Self {
        self.amount = Some(Amount::Bytes(bytes));
        self
    }

    /// Draws each field's rows from this range.
    pub fn rows(mut self, rows: RangeInclusive<u64>) -> Self {
        self.rows = rows;
        self
    }

    /// Draws each field's columns from this range.
    pub fn columns(mut self, columns: RangeInclusive<u64>) -> Self {
        self.columns = columns;
        self
    }

    /// Marks each cell of a random field with this chance, from 0 to 1.
    pub fn density(mut self, chance: f64) -> Self {
        self.density = Some(chance);
        self
    }

    /// Opens with the fields that break solutions, as far as their sides are in the ranges: every
    /// field of up to six cells, a hole ringed by marks, empty, full and mixed fields at the limits
    /// and one below, and a small field after a large full one.
    ///
    /// By default they are all written, and at least 101 fields in all. If the judge allows only
    /// one field, the seed picks one of them instead.
    pub fn edge_cases(mut self, edge_cases: bool) -> Self {
        self.first_fields = if edge_cases {
            FirstFields::EdgeCases
        } else {
            FirstFields::Nothing
        };
        self
    }

    /// Writes the input, in little memory whatever its size.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or writing fails.
    pub fn write(&self, mut output: impl Write) -> Result<(), Error> {
        self.check_options()?;
        self.write_fields(&mut output, WRITE_SIZE)
            .map_err(Error::write)
    }

    /// Gives a generator for each file of a test set. No two write the same bytes, as far as the
    /// sides and the density allow.
    ///
    /// Each writes as many [`fields`](Self::fields) or bytes as this one would. The
    /// [`edge_cases`](Self::edge_cases) are dealt out among them, the most telling first.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or `count` is 0.
    pub fn files(&self, count: usize) -> Result<impl Iterator<Item = Self> + use<>, Error> {
        self.check_options()?;
        if count == 0 {
            return Err(Error::options(
                "a test set needs at least one file".to_owned(),
            ));
        }
        let deck = match self.first_fields {
            FirstFields::EdgeCases => Some(Deck::new(&self.rows, &self.columns)),
            _ => None,
        };
        let mut set = TestSet {
            seeds: Random::new(self.seed),
            fingerprints: HashSet::new(),
            is_exhausted: false,
        };
        let model = self.clone();
        Ok((0..count).map(move |index| {
            let mut file = model.clone();
            if let Some(deck) = &deck {
                let hand = deck.hand(index, count);
                // One file of the set is long enough for titles of three digits.
                let least = if index == 0 {
                    EDGE_CASE_FIELDS
                } else {
                    DEFAULT_FIELDS
                };
                file.amount = Some(model.amount_or(hand.len().max(least)));
                file.first_fields = FirstFields::Dealt(hand);
            }
            set.make_unlike_the_others(&mut file);
            file
        }))
    }

    fn check_options(&self) -> Result<(), Error> {
        let refuse = |message: &str| Err(Error::options(message.to_owned()));
        self.format.check()?;
        Limits::new(&self.rows, &self.columns)?;
        if let Some(chance) = self.density
            && !(0.0..=1.0).contains(&chance)
        {
            return refuse(&format!("the density must be from 0 to 1, not {chance}"));
        }
        match self.amount {
            None | Some(Amount::Fields(1)) => Ok(()),
            Some(Amount::Fields(0) | Amount::Bytes(0)) => {
                refuse("an input needs at least one field")
            }
            Some(_) if self.format.is_one_field() => {
                refuse("an input in this format is one field, so only its sides set its size")
            }
            Some(_) => Ok(()),
        }
    }

    /// The amount that was asked for, or else so many fields if the format allows them.
    fn amount_or(&self, fields: usize) -> Amount {
        match self.amount {
            Some(amount) => amount,
            None if self.format.allows_many_fields() => Amount::Fields(fields as u64),
            None => Amount::Fields(1),
        }
    }

    fn first_cases(&self, random: &mut Random) -> Vec<Case> {
        match &self.first_fields {
            FirstFields::Nothing => Vec::new(),
            FirstFields::Dealt(cases) => cases.clone(),
            FirstFields::EdgeCases => {
                let cases = edge_cases(&self.rows, &self.columns);
                if self.amount.is_none() && !self.format.allows_many_fields() {
                    vec![pick_by_shape(&cases, random)]
                } else {
                    cases
                }
            }
        }
    }

    fn write_fields(&self, output: &mut dyn Write, write_size: usize) -> io::Result<()> {
        let mut random = Random::new(self.seed);
        let first_cases = self.first_cases(&mut random);
        let amount = match self.first_fields {
            FirstFields::EdgeCases => self.amount_or(first_cases.len().max(EDGE_CASE_FIELDS)),
            _ => self.amount_or(DEFAULT_FIELDS),
        };
        let mut first_cases = first_cases.into_iter();
        let density = self.density.map(Density::new);
        let kernel = Kernel::default();
        let mut writer = FieldWriter {
            output,
            write_size,
            speller: Speller::new(self.format),
            buffer: Buffer::default(),
            bytes_flushed: 0,
            fields: 0,
        };
        while !writer.has_written(amount) {
            let case = match first_cases.next() {
                Some(case) => case,
                None => Case::any(
                    self.rows.clone(),
                    self.columns.clone(),
                    density,
                    &mut random,
                ),
            };
            with_simd!(kernel, simd => writer.write_field(simd, case, &mut random))?;
        }
        writer.buffer.extend(writer.speller.terminator());
        writer.flush()
    }

    /// A hash of the bytes that this generator's file opens with.
    fn fingerprint(&self) -> u64 {
        let mut bytes = [0; COMPARED_BYTES];
        let mut unused = &mut bytes[..];
        // A longer file fills the array and then fails, which saves drawing the rest of it.
        let _ = self.write_fields(&mut unused, COMPARED_BYTES);
        let len = COMPARED_BYTES - unused.len();
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes[..len]);
        hasher.finish()
    }
}

/// Picks a stretch of cases of one shape, and then one of those. Tiny shapes have far more cases, and
/// would otherwise be picked most of the time.
fn pick_by_shape(cases: &[Case], random: &mut Random) -> Case {
    let is_same_shape = |a: &Case, b: &Case| a.rows == b.rows && a.columns == b.columns;
    let shapes: Vec<&[Case]> = cases.chunk_by(is_same_shape).collect();
    let shape = random.pick(&shapes);
    random.pick(shape)
}

/// What is remembered of the files of a set that have been made so far.
struct TestSet {
    seeds: Random,
    fingerprints: HashSet<u64>,
    /// Whether a search for a new file has failed. Any later one would too, and take as long.
    is_exhausted: bool,
}

impl TestSet {
    /// Gives the file a seed with which it is new to the set, if one can be found.
    fn make_unlike_the_others(&mut self, file: &mut Generator) {
        file.seed = self.seeds.word();
        let mut redraws_left = if self.is_exhausted {
            0
        } else {
            MOST_REDRAWS.min(REDRAWS_FOR_A_FILE * self.fingerprints.len())
        };
        while !self.fingerprints.insert(file.fingerprint()) {
            if redraws_left == 0 {
                self.is_exhausted = true;
                return;
            }
            redraws_left -= 1;
            file.seed = self.seeds.word();
            // A dealt case may look the same with every seed, so the first is dropped as well.
            // Nothing is lost, since an earlier file opens with the same bytes.
            if let FirstFields::Dealt(cases) = &mut file.first_fields
                && !cases.is_empty()
            {
                cases.remove(0);
            }
        }
    }
}

/// Spells fields as they are drawn, so that none is ever held whole.
struct FieldWriter<'a> {
    output: &'a mut dyn Write,
    write_size: usize,
    speller: Speller,
    buffer: Buffer<u8>,
    bytes_flushed: u64,
    fields: u64,
}

impl FieldWriter<'_> {
    fn has_written(&self, amount: Amount) -> bool {
        match amount {
            Amount::Fields(fields) => self.fields >= fields,
            Amount::Bytes(bytes) => self.bytes_flushed + self.buffer.len() as u64 >= bytes,
        }
    }

    #[inline(always)]
    fn write_field<S: Simd>(&mut self, simd: S, case: Case, random: &mut Random) -> io::Result<()> {
        self.speller
            .header(case.rows, case.columns, &mut self.buffer);
        let columns = case.columns as usize;
        for row in 0..case.rows {
            for column in (0..columns).step_by(WORD) {
                if self.buffer.len() >= self.write_size {
                    self.flush()?;
                }
                let marks = case.marks(row, random);
                self.speller
                    .cells(simd, marks, columns - column, &mut self.buffer);
            }
        }
        self.fields += 1;
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(&self.buffer)?;
        self.bytes_flushed += self.buffer.len() as u64;
        self.buffer.set_len(0);
        self.output.flush()
    }
}
