//! Lets every worker add the fields of its own blocks to the same totals.
//!
//! Most fields lie within a block. One that does not is put together from its bands, which may come
//! from several workers and in any order.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::sequence::{Ended, Outermost};
use super::totals::Totals;
use crate::format::Format;
use crate::kernel::buffer::Buffer;
use crate::kernel::{Kernel, with_simd};
use crate::read::batch::Band;
use crate::stream::block::Block;

pub struct Gatherer {
    kernel: Kernel,
    gathered: Mutex<Gathered>,
    has_highest_count: AtomicBool,
}

#[derive(Default)]
struct Gathered {
    totals: Totals,
    /// The fields of which only some bands have come, by their numbers.
    unfinished: HashMap<u64, Unfinished>,
    outermost: Outermost,
}

#[derive(Default)]
struct Unfinished {
    rows: u64,
    marked: u64,
    /// A bare grid's height is known only from its last band.
    height: Option<u64>,
}

/// A band that is not a whole field. To keep the band itself would slow the loop over tiny fields.
struct Part {
    field: u64,
    rows: u64,
    columns: u64,
    marked: u64,
    /// Only the part that ends its field has this.
    height: Option<u64>,
}

impl Part {
    #[inline(always)]
    fn of(band: Band<'_>, marked: u64) -> Self {
        Self {
            field: band.place.field,
            rows: band.rows as u64,
            columns: band.columns as u64,
            marked,
            height: band.ends_field().then_some(band.height),
        }
    }
}

impl Gatherer {
    pub fn new(kernel: Kernel) -> Self {
        Self {
            kernel,
            gathered: Mutex::default(),
            has_highest_count: AtomicBool::new(false),
        }
    }

    /// Adds the block's rows. The buffer is for its answers, while they are needed.
    pub fn add(&self, block: &mut Block, buffer: &mut Buffer<u8>) {
        let Some(format) = block.format() else { return };
        self.look_for_highest_count(block, format, buffer);

        // The slow part is done before the lock is taken.
        let mut whole_fields = Totals::default();
        let mut parts = Vec::new();
        // To compare tiny fields costs a tenth more, so it stops once a smaller one has been seen.
        let seeks_smaller = !self.lock().totals.has_smaller_after_larger;
        let first = block.bands().find(Band::ends_field).map(Ended::of);
        let mut last = Ended::default();
        // The newer instruction sets count the bits of a word in one step.
        with_simd!(self.kernel, _simd => for batch in block.packed.batches() {
            for band in batch.bands() {
                let marked = band.marked();
                if band.opens_field() && band.ends_field() {
                    let columns = band.columns as u64;
                    whole_fields.add_field(band.height, columns, marked);
                } else {
                    parts.push(Part::of(band, marked));
                }
                if band.place.title > u64::from(u8::MAX) {
                    whole_fields.has_many_fields = true;
                }
                if seeks_smaller && band.ends_field() {
                    let ended = Ended::of(band);
                    whole_fields.has_smaller_after_larger |= ended.is_smaller_than(last);
                    last = ended;
                }
            }
        });

        let mut gathered = self.lock();
        gathered.totals.merge(&whole_fields);
        for part in parts {
            gathered.add_part(part);
        }
        if seeks_smaller
            && let Some(first) = first
            && gathered.outermost.add(first, last)
        {
            gathered.totals.has_smaller_after_larger = true;
        }
    }

    pub fn into_totals(self) -> Totals {
        let gathered = self
            .gathered
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let mut totals = gathered.totals;
        totals.has_highest_count = self.has_highest_count.into_inner();
        totals
    }

    fn lock(&self) -> MutexGuard<'_, Gathered> {
        self.gathered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Nothing else needs the answers, so they are worked out only until that count has been seen.
    fn look_for_highest_count(&self, block: &mut Block, format: Format, answers: &mut Buffer<u8>) {
        if self.has_highest_count.load(Ordering::Relaxed) {
            return;
        }
        block.print_as(format.with_plain_answers(), answers);
        if memchr::memchr(b'0' + format.highest_count(), answers).is_some() {
            self.has_highest_count.store(true, Ordering::Relaxed);
        }
    }
}

impl Gathered {
    /// The field is counted once all its rows have come.
    fn add_part(&mut self, part: Part) {
        let field = self.unfinished.entry(part.field).or_default();
        field.rows += part.rows;
        field.marked += part.marked;
        field.height = field.height.or(part.height);
        if field.height == Some(field.rows) {
            self.totals
                .add_field(field.rows, part.columns, field.marked);
            self.unfinished.remove(&part.field);
        }
    }
}
