//! Cases few enough to try them all.

use super::*;

/// Cells in AVX-512's register, the widest.
const REGISTER: usize = 512;

#[test]
fn every_neighbourhood_at_every_bit_of_a_register() {
    // Each field lays all 512 neighbourhoods side by side, one column further on than the last.
    // Two spare fields take the short first reads. The rest share a block, so none is cut in bands.
    let field = |offset: usize| {
        Field::from_fn(3, 3 * 512 + REGISTER, |row, column| {
            let at = column.wrapping_sub(offset);
            at < 3 * 512 && (at / 3) >> (3 * row + at % 3) & 1 == 1
        })
    };
    let fields: Vec<_> = [0; 2].into_iter().chain(0..REGISTER).map(field).collect();
    for (format, _) in support::formats().into_iter().take(4) {
        assert_kernels_agree(format, Spelling::CLEAN, &fields, &[(1, 1 << 24)]);
    }
}

#[test]
fn every_field_of_up_to_16_cells() {
    for (rows, columns) in
        (1..=16).flat_map(|rows| (1..=16 / rows).map(move |columns| (rows, columns)))
    {
        let field = |cells: u32| {
            Field::from_fn(rows, columns, |row, column| {
                cells >> (row * columns + column) & 1 == 1
            })
        };
        let fields: Vec<_> = (0..1 << (rows * columns)).map(field).collect();
        for &format in Format::ALL {
            assert_kernels_agree(format, Spelling::CLEAN, &fields, &[(1, 1 << 18)]);
        }
    }
}
