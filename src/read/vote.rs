//! Tells the format of an input that may be damaged, by the sound fields of its opening.
//!
//! Its first cell would not do. Where a first row is lost, the next header's digits pass for cells, and
//! every field after that would be left out.

use crate::format::Format;
use crate::format::rules::Rules;
use crate::read::batch::Batch;
use crate::read::careful::CarefulReader;

/// This holds several of a judge's largest fields, and is read in little time.
pub const TEXT_LEN: usize = 64 << 10;

/// The format in which most fields are sound. In a tie, the one that the rules have been told stands.
pub fn best_format(text: &[u8], untold: Format, rules: Rules) -> Format {
    let text = &text[..text.len().min(TEXT_LEN)];
    let mut best = rules.format;
    let mut most = sound_fields(text, best, rules);
    for &judges in Format::ALL {
        let format = untold.told(judges);
        if format == rules.format {
            continue;
        }
        let fields = sound_fields(text, format, rules);
        if fields > most {
            best = format;
            most = fields;
        }
    }
    best
}

fn sound_fields(text: &[u8], format: Format, rules: Rules) -> u64 {
    let mut reader = CarefulReader::new(Rules { format, ..rules });
    let mut batch = Batch::default();
    if reader.read_all(text, &mut batch).is_err() || reader.finish(&mut batch).is_err() {
        return 0;
    }
    let lost = batch.gaps.iter().map(|gap| gap.next.field - gap.first_lost);
    reader
        .parser
        .bookmark
        .tally
        .fields
        .saturating_sub(lost.sum())
}
