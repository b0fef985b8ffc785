//! The reader that makes CRLF clean on Windows. It is taken from the command's source, so that it
//! is tested on every system.

#[path = "../../src/bin/nearcount/io/line_ends.rs"]
#[expect(dead_code)]
mod source;

use std::io::Read;

use source::CrlfAsLf;

#[test]
fn only_the_cr_of_a_crlf_is_dropped_wherever_a_read_ends() {
    const LEN: u32 = 6;
    for number in 0..3_usize.pow(LEN) {
        let character = |place| ['x', '\r', '\n'][number / 3_usize.pow(place) % 3];
        let text: String = (0..LEN).map(character).collect();
        for cut in 0..text.len() {
            let (first, rest) = text.as_bytes().split_at(cut);
            let (second, third) = rest.split_at(1);
            let mut reader = CrlfAsLf::new(first.chain(second).chain(third));
            let mut converted = String::new();
            reader.read_to_string(&mut converted).unwrap();
            assert_eq!(converted, text.replace("\r\n", "\n"), "{text:?}");
        }
    }
}
