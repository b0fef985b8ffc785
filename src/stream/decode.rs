//! Turns UTF-16 into UTF-8.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Says whether an input is UTF-16, once its first bytes have been read.
#[derive(Clone, Default)]
pub struct Utf16Sign(Arc<AtomicBool>);

impl Utf16Sign {
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Decodes UTF-16 that has a byte order mark, and passes anything else on.
pub fn decoded<R: Read>(input: R) -> impl Read + use<R> {
    decoded_with_sign(input, Utf16Sign::default())
}

pub fn decoded_with_sign<R: Read>(input: R, sign: Utf16Sign) -> impl Read + use<R> {
    // The decoder reads again after the end, and a terminal would then wait for more. A chain
    // never goes back to a reader that has ended.
    let input = input.chain(io::empty());
    // The decoder peeks at three bytes. Unbuffered, that would misalign every later read.
    let input = WithoutUtf32Mark {
        input: BufReader::new(input),
        opening: None,
        sign,
    };
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input)
}

/// Drops the byte order mark of UTF-32, which opens as that of UTF-16 does. Such a file is then not
/// decoded, and the reader sees that it is no text.
struct WithoutUtf32Mark<R> {
    input: R,
    /// What is left of the first four bytes, once they have been read.
    opening: Option<VecDeque<u8>>,
    sign: Utf16Sign,
}

impl<R: Read> Read for WithoutUtf32Mark<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.opening.is_none() {
            let mut opening = Vec::new();
            self.input.by_ref().take(4).read_to_end(&mut opening)?;
            if opening == b"\xff\xfe\0\0" {
                opening.clear();
            }
            let is_utf16 = matches!(opening[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            self.sign.0.store(is_utf16, Ordering::Relaxed);
            self.opening = Some(opening.into());
        }
        match &mut self.opening {
            Some(opening) if !opening.is_empty() => opening.read(buffer),
            _ => self.input.read(buffer),
        }
    }
}
