//! The last few fields that have begun. Damage may show only after the field that it lies in has ended.

/// Blame reaches no further back than this many fields.
pub const TRAIL_LEN: usize = 4;

/// A field's header, and where it stands.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    pub rows: u64,
    pub columns: usize,
    /// This is 0 where there has been no field.
    pub line: u64,
    /// Whether the last row of the field before is on that line too.
    pub is_fused: bool,
}

#[derive(Default)]
pub struct Trail {
    /// Each takes the place of the oldest. Of a strip's fields only the last is here, since no blame passes it.
    ring: [Footprint; TRAIL_LEN],
    pushed: usize,
    /// The last line in which more text has followed a row.
    pub fused_line: u64,
}

impl Trail {
    /// The latest comes first.
    pub fn footprints(&self) -> [Footprint; TRAIL_LEN] {
        std::array::from_fn(|age| self.ring[self.pushed.wrapping_sub(1 + age) % TRAIL_LEN])
    }

    #[inline(always)]
    pub fn push(&mut self, rows: u64, columns: usize, line: u64) {
        self.push_footprint(Footprint {
            rows,
            columns,
            line,
            is_fused: line == self.fused_line,
        });
    }

    /// Adds the trail of the text that comes next, after so many lines.
    pub fn add(&mut self, next: &Self, lines_before: u64) {
        for footprint in next.footprints().into_iter().rev() {
            if footprint.line > 0 {
                let line = lines_before + footprint.line;
                self.push_footprint(Footprint { line, ..footprint });
            }
        }
    }

    #[inline(always)]
    fn push_footprint(&mut self, footprint: Footprint) {
        self.ring[self.pushed % TRAIL_LEN] = footprint;
        self.pushed = self.pushed.wrapping_add(1);
    }
}
