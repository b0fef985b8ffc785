//! Joins the answers of a strip's words, with a title before each field.
//!
//! The kernel gives 64 bytes for each word, of which only the first are its answer. All 64 are
//! stored, and the next store covers the excess.

use fearless_simd::Simd;

use super::spaced;
use super::title::{self, Titles};
use crate::kernel::buffer::{Buffer, ROOM};
use crate::kernel::count::NarrowCodes;
use crate::kernel::narrow::Shape;
use crate::kernel::{WORD, inlined};

/// Appends the answers with nothing between them.
#[inline(always)]
pub fn append<S: Simd>(simd: S, codes: NarrowCodes<'_>, output: &mut Buffer<u8>) {
    let text = output.spare(codes.words() * WORD);
    let mut len = 0;
    let take = inlined!(|shape: Shape, answer: &[u8; WORD]| {
        text[len..len + WORD].copy_from_slice(answer);
        len += shape.answer_len();
    });
    codes.unpack(simd, take);
    output.advance(len);
}

/// Appends the answers, with a title before each word that opens a field. Only if files `ARE_JOINED` can
/// titles start again, and looking for that makes this loop a quarter slower on `mines-tiny`.
#[inline(always)]
pub fn append_titled<S: Simd, const ARE_JOINED: bool>(
    simd: S,
    codes: NarrowCodes<'_>,
    titles: &mut Titles,
    output: &mut Buffer<u8>,
) {
    let text = output.spare(codes.words() * (title::LONGEST + WORD));
    let mut len = 0;
    // The loop can keep a copy in registers.
    let mut next_titles = *titles;
    let take = inlined!(|shape: Shape, answer: &[u8; WORD]| {
        // One check of the bounds serves the title and the answer.
        let place = &mut text[len..len + ROOM];
        let mut title_len = 0;
        if shape.opens_field() {
            title_len = next_titles.write(place);
        }
        place[title_len..title_len + WORD].copy_from_slice(answer);
        len += title_len + shape.answer_len();
        next_titles.restart_if(ARE_JOINED && shape.ends_file());
    });
    codes.unpack(simd, take);
    *titles = next_titles;
    output.advance(len);
}

/// Appends the answers with a space between their cells, and any titles.
#[inline(always)]
pub fn append_spaced<S: Simd>(
    simd: S,
    codes: NarrowCodes<'_>,
    titles: &mut Option<Titles>,
    output: &mut Buffer<u8>,
) {
    let mut roomy = [0; 2 * WORD];
    let take = inlined!(|shape: Shape, answer: &[u8; WORD]| {
        if let Some(titles) = titles {
            if shape.opens_field() {
                titles.append(output);
            }
            titles.restart_if(shape.ends_file());
        }
        roomy[..WORD].copy_from_slice(answer);
        spaced::append(simd, &roomy, shape.answer_len(), shape.pitch(), output);
    });
    codes.unpack(simd, take);
}
