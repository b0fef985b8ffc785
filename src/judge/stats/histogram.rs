//! Counts how often each number occurs, in little memory, and groups the counts into bars.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Each number up to this one has a count of its own. Larger ones are grouped by powers of ten.
const LARGEST_EXACT: u64 = 1000;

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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// How often each small number has occurred. It ends with the largest that has.
    exact: Vec<u64>,
    /// The key 3 has the numbers from 1,001 to 10,000, the key 4 those up to 100,000, and so on.
    large: BTreeMap<u32, Group>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Group {
    count: u64,
    least: u64,
    most: u64,
}

impl Histogram {
    #[inline(always)]
    pub fn add(&mut self, number: u64) {
        if number < self.exact.len() as u64 {
            self.exact[number as usize] += 1;
        } else {
            self.add_rare(number);
        }
    }

    #[cold]
    fn add_rare(&mut self, number: u64) {
        if number <= LARGEST_EXACT {
            self.exact.resize(number as usize, 0);
            self.exact.push(1);
        } else {
            self.add_group(Group {
                count: 1,
                least: number,
                most: number,
            });
        }
    }

    fn add_group(&mut self, new: Group) {
        let power = (new.least - 1).ilog10();
        let group = self.large.entry(power).or_insert(Group { count: 0, ..new });
        group.count += new.count;
        group.least = group.least.min(new.least);
        group.most = group.most.max(new.most);
    }

    pub fn merge(&mut self, other: &Self) {
        if self.exact.len() < other.exact.len() {
            self.exact.resize(other.exact.len(), 0);
        }
        for (count, more) in self.exact.iter_mut().zip(&other.exact) {
            *count += more;
        }
        for &group in other.large.values() {
            self.add_group(group);
        }
    }

    /// Whether this small number has occurred.
    pub fn has(&self, number: u64) -> bool {
        self.exact
            .get(number as usize)
            .is_some_and(|&count| count > 0)
    }

    pub fn spread(&self) -> Spread {
        let mut bars = self.exact_bars();
        for group in self.large.values() {
            bars.push((group.least..=group.most, group.count));
        }
        Spread {
            least: bars.first().map_or(0, |(range, _)| *range.start()),
            most: bars.last().map_or(0, |(range, _)| *range.end()),
            bars,
        }
    }

    fn exact_bars(&self) -> Vec<(RangeInclusive<u64>, u64)> {
        let mut bars = Vec::new();
        let Some(least) = self.exact.iter().position(|&count| count > 0) else {
            return bars;
        };
        let counts = &self.exact[least..];
        let mut start = least as u64;
        for bar in counts.chunks(bar_width(counts.len() - 1)) {
            let end = start + bar.len() as u64 - 1;
            bars.push((start..=end, bar.iter().sum()));
            start = end + 1;
        }
        bars
    }
}

/// How many numbers share a bar, when the largest is `span` above the smallest.
fn bar_width(span: usize) -> usize {
    match span {
        0..10 => 1,
        // Eleven bars of one number each would be no summary.
        10 => 2,
        // A span of 100 gives ten bars of ten, and a last one for the number 100 alone.
        _ => span.div_ceil(10),
    }
}
