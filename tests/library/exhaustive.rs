//! Cases few enough to try them all.

use super::*;

/// Cells in AVX-512's register, the widest.
const REGISTER: usize = 512;

/// The ways to mark a square of 3×3 cells.
const NEIGHBOURHOODS: usize = 1 << 9;

/// Lays them all side by side, after this many empty columns.
fn all_neighbourhoods(offset: usize) -> Field {
    let len = 3 * NEIGHBOURHOODS;
    Field::from_fn(3, len + REGISTER, |row, column| {
        if !(offset..offset + len).contains(&column) {
            return false;
        }
        let neighbourhood = (column - offset) / 3;
        let cell = 3 * row + (column - offset) % 3;
        has_bit(neighbourhood, cell)
    })
}

fn all_fields(rows: usize, columns: usize) -> Vec<Field> {
    let mut fields = Vec::new();
    for marks in 0..1 << (rows * columns) {
        let is_marked = |row, column| has_bit(marks, row * columns + column);
        fields.push(Field::from_fn(rows, columns, is_marked));
    }
    fields
}

fn has_bit(bits: usize, place: usize) -> bool {
    (bits >> place) & 1 == 1
}

#[test]
fn every_neighbourhood_at_every_bit_of_a_register() {
    // Two spare fields take the short first reads. The rest share a block, so none is cut in bands.
    let mut fields = vec![all_neighbourhoods(0); 2];
    for offset in 0..REGISTER {
        fields.push(all_neighbourhoods(offset));
    }
    for (format, _) in support::formats().into_iter().take(4) {
        assert_kernels_agree(format, Spelling::CLEAN, &fields, &[(1, 1 << 24)]);
    }
}

#[test]
fn every_field_of_up_to_16_cells() {
    for rows in 1..=16 {
        for columns in 1..=16 / rows {
            let fields = all_fields(rows, columns);
            for &format in Format::ALL {
                assert_kernels_agree(format, Spelling::CLEAN, &fields, &[(1, 1 << 18)]);
            }
        }
    }
}
