//! Says what an input holds.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::error::Error;
use crate::format::Format;
use crate::kernel::buffer::Buffer;
use crate::kernel::{Kernel, with_simd};
use crate::solver::{Solver, Summary};
use crate::stream::Input;
use crate::stream::block::Block;
use crate::stream::pipeline::End;

/// What an input holds, and which edge cases it has and lacks.
///
/// ```
/// use nearcount::{Solver, judge::Stats};
///
/// let stats = Stats::of(&Solver::new(), "2 3\n*..\n..*\n1 1\n.\n0 0\n".as_bytes())?;
/// assert_eq!((stats.input.fields, stats.cells, stats.marked, stats.columns.most), (2, 7, 2, 3));
/// assert!(stats.edge_cases.contains(&("1x1", true)));
/// # Ok::<(), nearcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Its format and its number of fields.
    pub input: Summary,
    /// The cells of all the fields.
    pub cells: u64,
    /// How many of those are marked.
    pub marked: u64,
    /// The fields' heights.
    pub rows: Spread,
    /// The fields' widths.
    pub columns: Spread,
    /// The share of each field's cells that are marked, in whole percent, rounded down.
    pub density: Spread,
    /// The name of each edge case, and whether some field is one. A limit is the judge's.
    pub edge_cases: Vec<(&'static str, bool)>,
}

/// How some number varies from field to field. With no fields, it is all zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spread {
    /// The smallest.
    pub least: u64,
    /// The largest.
    pub most: u64,
    /// About ten ranges that cover those, each with the number of fields in it.
    pub bars: Vec<(RangeInclusive<u64>, u64)>,
}

impl Stats {
    /// Reads the input as `solver` does, on its threads.
    ///
    /// # Errors
    ///
    /// If the input is at fault, or reading fails.
    pub fn of<'a>(solver: &Solver, input: impl Into<Input<'a>>) -> Result<Self, Error> {
        let shared = Shared::default();
        let prepare = &|block: &mut Block, buffer: &mut Buffer<u8>| {
            shared.add(solver.rules.kernel, block, buffer)
        };
        let input = Summary::of(&solver.read(
            input.into(),
            End {
                prepare,
                deliver: &mut |_, _| Ok(()),
            },
        )?);
        let (tally, _) = shared
            .sums
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let limit = input.format.unwrap_or(Format::MINESWEEPER).judge_side as usize;
        let edge_cases = vec![
            ("1x1", tally.has_one_cell),
            ("one_row", tally.rows.exactly[1] > 0),
            ("one_column", tally.columns.exactly[1] > 0),
            ("empty", tally.has_empty),
            ("full", tally.density.exactly[100] > 0),
            ("rows_at_limit", tally.rows.exactly[limit] > 0),
            ("columns_at_limit", tally.columns.exactly[limit] > 0),
            ("both_sides_at_limit", tally.has_largest),
            ("highest_count", shared.has_highest_count.into_inner()),
        ];
        let [rows, columns, density] =
            [&tally.rows, &tally.columns, &tally.density].map(Histogram::spread);
        Ok(Self {
            input,
            cells: tally.cells,
            marked: tally.marked,
            rows,
            columns,
            density,
            edge_cases,
        })
    }
}

/// Sums do not depend on their order, so each worker adds its own blocks.
#[derive(Default)]
struct Shared {
    /// Beside the tally, the fields that are cut into bands, until all of those are in.
    sums: Mutex<(Tally, HashMap<u64, Parts>)>,
    has_highest_count: AtomicBool,
}

#[derive(Default)]
struct Parts {
    rows: u64,
    marked: u64,
    height: Option<u64>,
}

impl Shared {
    fn add(&self, kernel: Kernel, block: &mut Block, buffer: &mut Buffer<u8>) {
        let Some(format) = block.format() else { return };
        // Only this needs the counts, and only until it is found.
        if !self.has_highest_count.load(Ordering::Relaxed) {
            block.print_as(format.with_plain_answers(), buffer);
            self.has_highest_count.fetch_or(
                memchr::memchr(b'0' + format.highest_count(), buffer).is_some(),
                Ordering::Relaxed,
            );
        }
        let (mut own, mut cut) = (Tally::default(), Vec::new());
        // The newer instruction sets count a word's bits in one step.
        with_simd!(kernel, _simd => for batch in &block.batches {
            for band in batch.bands() {
                match band.opens_field() && band.ends_field() {
                    true => own.add(band.rows as u64, band.columns as u64, band.marked(), format),
                    false => cut.push((band, band.marked())),
                }
            }
        });
        let (tally, unfinished) = &mut *self.sums.lock().unwrap_or_else(PoisonError::into_inner);
        tally.merge(&own);
        for (band, marked) in cut {
            let parts = unfinished.entry(band.place.field).or_default();
            let height = parts.height.or(band.ends_field().then_some(band.height));
            *parts = Parts {
                rows: parts.rows + band.rows as u64,
                marked: parts.marked + marked,
                height,
            };
            if height == Some(parts.rows) {
                tally.add(parts.rows, band.columns as u64, parts.marked, format);
                unfinished.remove(&band.place.field);
            }
        }
    }
}

#[derive(Default)]
struct Tally {
    cells: u64,
    marked: u64,
    rows: Histogram,
    columns: Histogram,
    density: Histogram,
    has_one_cell: bool,
    has_empty: bool,
    has_largest: bool,
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, rows: u64, columns: u64, marked: u64, format: Format) {
        let cells = rows * columns;
        (self.cells, self.marked) = (self.cells + cells, self.marked + marked);
        self.rows.add(rows);
        self.columns.add(columns);
        self.density.add(marked.saturating_mul(100) / cells);
        self.has_one_cell |= cells == 1;
        self.has_empty |= marked == 0;
        self.has_largest |= (rows == format.judge_side) & (columns == format.judge_side);
    }

    fn merge(&mut self, other: &Self) {
        (self.cells, self.marked) = (self.cells + other.cells, self.marked + other.marked);
        self.rows.merge(&other.rows);
        self.columns.merge(&other.columns);
        self.density.merge(&other.density);
        self.has_one_cell |= other.has_one_cell;
        self.has_empty |= other.has_empty;
        self.has_largest |= other.has_largest;
    }
}

/// Counts each number up to 1,000, and larger ones by their power of ten.
struct Histogram {
    exactly: [u64; 1001],
    /// The fields with each power, and their least and most.
    large: [Option<(u64, u64, u64)>; 20],
}

impl Default for Histogram {
    fn default() -> Self {
        Self {
            exactly: [0; _],
            large: [None; _],
        }
    }
}

impl Histogram {
    #[inline(always)]
    fn add(&mut self, number: u64) {
        match usize::try_from(number)
            .ok()
            .and_then(|at| self.exactly.get_mut(at))
        {
            Some(count) => *count += 1,
            None => self.add_large((1, number, number)),
        }
    }

    fn add_large(&mut self, (count, least, most): (u64, u64, u64)) {
        let slot = &mut self.large[(least - 1).ilog10() as usize];
        *slot = Some(slot.map_or((count, least, most), |old| {
            (old.0 + count, old.1.min(least), old.2.max(most))
        }));
    }

    fn merge(&mut self, other: &Self) {
        self.exactly
            .iter_mut()
            .zip(&other.exactly)
            .for_each(|(count, more)| *count += more);
        other
            .large
            .iter()
            .flatten()
            .for_each(|&large| self.add_large(large));
    }

    fn spread(&self) -> Spread {
        let mut bars = Vec::new();
        let mut present = (0..self.exactly.len()).filter(|&number| self.exactly[number] > 0);
        if let Some(least) = present.next() {
            let most = present.next_back().unwrap_or(least);
            let width = (most - least).div_ceil(10).max(1) + usize::from(most - least == 10);
            for start in (least..=most).step_by(width) {
                let end = most.min(start + width - 1);
                bars.push((
                    start as u64..=end as u64,
                    self.exactly[start..=end].iter().sum(),
                ));
            }
        }
        bars.extend(
            self.large
                .iter()
                .flatten()
                .map(|&(count, least, most)| (least..=most, count)),
        );
        let (least, most) = (
            bars.first().map_or(0, |bar| *bar.0.start()),
            bars.last().map_or(0, |bar| *bar.0.end()),
        );
        Spread { least, most, bars }
    }
}
