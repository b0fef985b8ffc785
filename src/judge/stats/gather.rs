//! Lets every worker add the fields of its own blocks to the same totals.
//!
//! Most fields lie within a block. One that does not is put together from its bands, which may come
//! from several workers and in any order.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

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
                    parts.push((band, marked));
                }
                if band.ends_field() {
                    let ended = Ended::of(band);
                    whole_fields.has_smaller_after_larger |= ended.is_smaller_than(last);
                    whole_fields.has_many_fields |= ended.title > u64::from(u8::MAX);
                    last = ended;
                }
            }
        });

        let mut gathered = self.gathered.lock().unwrap_or_else(PoisonError::into_inner);
        gathered.totals.merge(&whole_fields);
        for (band, marked) in parts {
            gathered.add_part(band, marked);
        }
        if let Some(first) = first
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
    /// Adds a band that is not a whole field. The field is counted once all its rows have come.
    fn add_part(&mut self, band: Band<'_>, marked: u64) {
        let field = self.unfinished.entry(band.place.field).or_default();
        field.rows += band.rows as u64;
        field.marked += marked;
        if band.ends_field() {
            field.height = Some(band.height);
        }
        if field.height == Some(field.rows) {
            let columns = band.columns as u64;
            self.totals.add_field(field.rows, columns, field.marked);
            self.unfinished.remove(&band.place.field);
        }
    }
}
