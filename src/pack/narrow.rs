//! How the rows of a [narrow](crate::kernel::narrow) field are dealt out to words: as many whole rows
//! to each as fit.

use crate::kernel::WORD;
use crate::kernel::bits::{low_bits, word_at};
use crate::kernel::narrow::{Shape, Words};

/// A field of more words is as quick in a band.
pub const MOST_WORDS: usize = 16;

/// A taller field has no short header, and is rare.
pub const MOST_ROWS: usize = 99;

/// A word with a bit at every multiple of the pitch. From a pitch of 64 on, that is only bit 0.
#[inline(always)]
pub fn every_pitch(pitch: usize) -> u64 {
    static BY_PITCH: [u64; WORD + 1] = {
        let mut table = [0; WORD + 1];
        let mut pitch = 1;
        while pitch <= WORD {
            let mut bit = 0;
            while bit < WORD {
                table[pitch] |= 1 << bit;
                bit += pitch;
            }
            pitch += 1;
        }
        table
    };
    BY_PITCH[pitch.min(WORD)]
}

/// The most rows that a field of this width may have in narrow words.
#[inline(always)]
pub fn most_rows(columns: usize) -> usize {
    MOST_ROWS.min(MOST_WORDS * rows_in_word(columns + 1))
}

#[inline(always)]
pub fn rows_in_word(pitch: usize) -> usize {
    (WORD as u32 / pitch as u32) as usize
}

/// Cuts a field's flat bit string into words, and appends those.
#[inline(always)]
pub fn append_field(flat: &[u64], rows: usize, columns: usize, words: &mut Words) {
    let pitch = columns + 1;
    let rows_in_word = rows_in_word(pitch);
    let full_len = rows_in_word * pitch;
    let row_ends = every_pitch(pitch) << columns;
    let field_len = rows * pitch;

    let words_before = words.marks.len();
    let [marks, line_ends, shapes] = words.spare::<MOST_WORDS>();
    let mut shape = Shape::new(pitch, rows_in_word);
    let mut count = 0;
    let mut at = 0;
    while at < field_len {
        let len = full_len.min(field_len - at);
        marks[count] = word_at(flat, at) & low_bits(len);
        line_ends[count] = row_ends;
        shapes[count] = shape.with_len(len).0;
        shape = shape.linked();
        count += 1;
        at += len;
    }
    shapes[count - 1] = Shape(shapes[count - 1]).ending_field(rows).0;
    words.set_len(words_before + count);
}
