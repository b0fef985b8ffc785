//! Writes a block's rows in the clean layout, for `tidy` and `split`.

use std::ops::RangeInclusive;

use fearless_simd::Simd;

use crate::format::Format;
use crate::format::spell::Speller;
use crate::kernel::bits::low_bits;
use crate::kernel::buffer::Buffer;
use crate::kernel::{WORD, with_simd};
use crate::pack::every_pitch;
use crate::read::batch::Band;
use crate::stream::block::Block;

/// Appends the block's part of the wanted fields, in the format that `written` makes of the input's. A
/// bare grid gets no header here, since its height is not known yet.
pub fn respell(
    block: &Block,
    written: fn(Format) -> Format,
    wanted: &RangeInclusive<u64>,
    text: &mut Buffer<u8>,
) {
    let Some(rules) = block.packed.rules() else {
        return;
    };
    let speller = Speller::new(written(rules.format));
    let has_headers = !rules.format.is_bare();
    // `Block::bands` is not inlined here, which would cost a tenth of the time on tiny fields.
    with_simd!(rules.kernel, simd => for batch in block.packed.batches() {
        for band in batch.bands() {
            if !wanted.contains(&band.place.field) {
                continue;
            }
            if band.opens_field() && has_headers {
                speller.header(band.height, band.columns as u64, text);
            }
            if speller.is_flat() {
                spell_words(simd, &speller, band, text);
            } else {
                spell_rows(simd, &speller, band, text);
            }
        }
    });
}

#[inline(always)]
fn spell_rows<S: Simd>(simd: S, speller: &Speller, band: Band<'_>, text: &mut Buffer<u8>) {
    for row in 0..band.rows {
        for column in (0..band.columns).step_by(WORD) {
            let marks = band.marks_from(row, column);
            speller.cells(simd, marks, band.columns - column, text);
        }
    }
}

/// Takes the bits as they lie, with no regard to where rows end. On fields with sides up to 10, going row by
/// row would take `tidy` twice as long.
#[inline(always)]
fn spell_words<S: Simd>(simd: S, speller: &Speller, band: Band<'_>, text: &mut Buffer<u8>) {
    let (words, bits_in_word) = band.words();
    let pitch = band.columns + 1;
    let mut bits_left = band.rows * pitch;
    let mut cells_due = band.columns;
    for &marks in words {
        let line_ends = every_pitch(pitch).unbounded_shl(cells_due as u32) & low_bits(bits_in_word);
        speller.flat_word(simd, marks, line_ends, bits_left.min(bits_in_word), text);
        if bits_left <= bits_in_word {
            return;
        }
        bits_left -= bits_in_word;
        cells_due = cells_due + line_ends.count_ones() as usize * pitch - bits_in_word;
    }
}
