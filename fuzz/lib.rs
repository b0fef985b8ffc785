//! Turns a fuzzer's bytes into fields and solvers. When the bytes run out, every choice is the first.

#[path = "../tests/support/mod.rs"]
pub mod support;

use arbitrary::{Result, Unstructured};
use nearcount::internals::{Field, Random, Spelling, with_block_size};
use nearcount::{Format, Kernel, Solver};

/// Fields of like size that follow each other.
struct Run {
    count: usize,
    most_rows: usize,
    most_columns: usize,
}

impl Run {
    /// Between them, these reach the paths for long inputs.
    const ALL: [Self; 6] = [
        Self::new(1, 4, 4),
        Self::new(24, 9, 9),
        Self::new(2, 30, 70),
        Self::new(1, 5, 1100),
        Self::new(1, 200, 3),
        Self::new(24, 3, 2),
    ];

    const fn new(count: usize, most_rows: usize, most_columns: usize) -> Self {
        Self {
            count,
            most_rows,
            most_columns,
        }
    }
}

pub fn fields(choices: &mut Unstructured<'_>) -> Result<Vec<Field>> {
    let mut fields = Vec::new();
    for _ in 0..choices.int_in_range(0..=4)? {
        let run = choices.choose(&Run::ALL)?;
        // The cells come from a seed, so that a few bytes can make a large field.
        let seed: u8 = choices.arbitrary()?;
        let mut random = Random::new(seed.into());
        let eighths_marked = choices.int_in_range(0..=8)?;
        for _ in 0..run.count {
            let rows = choices.int_in_range(1..=run.most_rows)?;
            let columns = choices.int_in_range(1..=run.most_columns)?;
            let is_marked = |_, _| random.within(0..=7) < eighths_marked;
            fields.push(Field::from_fn(rows, columns, is_marked));
        }
    }
    Ok(fields)
}

pub fn field(choices: &mut Unstructured<'_>) -> Result<Field> {
    let last = fields(choices)?.pop();
    Ok(last.unwrap_or_else(|| Field::from_fn(1, 1, |_, _| true)))
}

/// A format of any kind, and fields that it can hold.
pub fn format_and_fields(choices: &mut Unstructured<'_>) -> Result<(Format, Vec<Field>)> {
    if choices.ratio(2, 3)? {
        let (format, _) = *choices.choose(&support::formats())?;
        Ok((format, fields(choices)?))
    } else {
        let format = *choices.choose(&support::one_field_formats())?;
        Ok((format, vec![field(choices)?]))
    }
}

/// Any spelling of one file, or of several that are joined.
pub fn spelling(choices: &mut Unstructured<'_>) -> Result<Spelling> {
    let random = &mut Random::new(choices.arbitrary()?);
    Ok(match choices.int_in_range(0..=2)? {
        0 => Spelling::wild(random),
        1 => Spelling::CLEAN.joined(random),
        _ => Spelling::any(random).joined(random),
    })
}

/// A solver with short blocks. With those, even a small input is shared among its threads.
pub fn solver(choices: &mut Unstructured<'_>) -> Result<Solver> {
    // Starting threads takes longer than a run, so most runs have one.
    let threads = if choices.ratio(31, 32)? {
        1
    } else {
        choices.int_in_range(2..=3)?
    };
    let longest_block = *choices.choose(&[64, 600, 8192])?;
    let block_size = choices.int_in_range(4..=longest_block)?;
    Ok(with_block_size(Solver::new().threads(threads), block_size))
}

/// Any kernel but the scalar one, which comes first.
pub fn fast_kernel(choices: &mut Unstructured<'_>) -> Result<Kernel> {
    choices.choose(&Kernel::available()[1..]).copied()
}

/// Sizes for [`support::in_pieces`].
pub fn read_sizes(choices: &mut Unstructured<'_>) -> Result<[usize; 3]> {
    let first = choices.int_in_range(0..=2047)?;
    let short = choices.int_in_range(0..=15)?;
    let last = choices.int_in_range(0..=2047)?;
    Ok([first, short, last])
}

/// Replaces up to two spans of the text with a few bytes each.
pub fn edited(text: &[u8], choices: &mut Unstructured<'_>) -> Result<Vec<u8>> {
    let mut text = text.to_vec();
    for _ in 0..choices.int_in_range(0..=2)? {
        let start = choices.int_in_range(0..=text.len())?;
        let old_len = *choices.choose(&[0, 1, 2, 1 << 20])?;
        let end = text.len().min(start + old_len);
        let mut new = vec![0; choices.int_in_range(0..=3)?];
        choices.fill_buffer(&mut new)?;
        text.splice(start..end, new);
    }
    Ok(text)
}
