//! What a programmer writes for a board in memory, and the compiler vectorises. Build it with
//! `-C target-cpu=native`. Cells must be 0 or 1, and cells outside the board are empty.

pub struct ByteLoop {
    zeros: Vec<u8>,
    sums: Vec<u8>,
}

impl ByteLoop {
    pub fn new(columns: usize) -> Self {
        Self {
            zeros: vec![0; columns],
            sums: vec![0; columns + 2],
        }
    }

    /// Counts the eight neighbours of every cell.
    pub fn count(&mut self, cells: &[u8], counts: &mut [u8]) {
        let columns = self.zeros.len();
        let mut above = &self.zeros[..];
        for (row, (own, counts)) in cells
            .chunks_exact(columns)
            .zip(counts.chunks_exact_mut(columns))
            .enumerate()
        {
            let below = cells
                .get((row + 1) * columns..(row + 2) * columns)
                .unwrap_or(&self.zeros);
            for (((sum, a), b), c) in self.sums[1..].iter_mut().zip(above).zip(own).zip(below) {
                *sum = a + b + c;
            }
            let sums = &self.sums;
            for ((((count, left), middle), right), own) in counts
                .iter_mut()
                .zip(sums)
                .zip(&sums[1..])
                .zip(&sums[2..])
                .zip(own)
            {
                *count = left + middle + right - own;
            }
            above = own;
        }
    }
}
