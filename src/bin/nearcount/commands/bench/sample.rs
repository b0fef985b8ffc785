//! The text that `bench` times: about 32 MiB, generated or made from the user's input.

use std::io::{self, Cursor, Read};
use std::path::Path;

use nearcount::judge::{Generator, Tidy};
use nearcount::{Format, Solver};

use crate::io::input::InputFile;
use crate::options::RestOptions;
use crate::report::{Trouble, fit_to_time, tell};

/// This is more than most caches hold, and quick even for the scalar kernel.
const SAMPLE_BYTES: usize = 32 << 20;

/// One field with sides of this length is about as large.
const LONE_FIELD_SIDE: u64 = 5000;

pub struct Sample {
    pub name: String,
    pub text: Vec<u8>,
    /// How many bytes of the input it was made from.
    pub input_len: usize,
    format: Format,
}

impl Sample {
    pub fn generated(format: Format) -> Result<Self, Trouble> {
        let generator = Generator::new(format, 1).density(0.2);
        let mut text = Vec::new();
        let many_fields = generator.clone().size(SAMPLE_BYTES as u64);
        if many_fields.write(&mut text).is_err() {
            // A format of one field takes no size, and is made large by its sides.
            let sides = LONE_FIELD_SIDE..=LONE_FIELD_SIDE;
            let one_field = generator.rows(sides.clone()).columns(sides);
            one_field.write(&mut text)?;
        }
        Ok(Self {
            name: format!("random {} fields", format.name()),
            input_len: text.len(),
            text,
            format,
        })
    }

    pub fn read(path: &Path, format: Format, rest: &RestOptions) -> Result<Self, Trouble> {
        let input = InputFile::open(path)?;
        let mut text = Vec::new();
        (&input).take(SAMPLE_BYTES as u64).read_to_end(&mut text)?;

        // The whole input must be good. After that, a sample that ends inside a field is no concern.
        let solver = rest.solver(format);
        let summary = fit_to_time(&input.name, solver.solve(text.chain(&input), io::sink()))?;

        let mut sample = Self {
            name: input.name,
            input_len: text.len(),
            text,
            format: summary.format.unwrap_or(format),
        };
        // Text that is ignored must not count as solved.
        let may_have_rest = rest.ignore_rest || summary.ignored_line.is_some();
        if may_have_rest || (sample.is_short() && !sample.can_solve(&sample.copies(2))) {
            sample.tidy(solver);
        }
        // Timing a short input would mostly time the start of threads, so it is repeated.
        if sample.is_short() {
            sample.text = sample.copies(SAMPLE_BYTES / sample.text.len());
        }
        Ok(sample)
    }

    /// A repeated input is several files joined.
    pub fn solver(&self) -> Solver {
        Solver::new().format(self.format).concatenated(true)
    }

    fn is_short(&self) -> bool {
        self.text.len() <= SAMPLE_BYTES / 2
    }

    fn copies(&self, count: usize) -> Vec<u8> {
        let mut copy = self.text.clone();
        // In little-endian UTF-16, a line end's second byte is 0.
        if !copy.ends_with(b"\n") && !copy.ends_with(b"\n\0") {
            copy.push(b'\n');
        }
        copy.repeat(count)
    }

    /// Puts the fields in the clean layout. A text that was cut inside a field stays as it is.
    fn tidy(&mut self, solver: Solver) {
        let mut clean = Vec::new();
        let scratch = Cursor::new(Vec::new());
        let tidied = Tidy::from(solver).write(&self.text[..], &mut clean, scratch);
        if tidied.is_err() || clean.is_empty() {
            return;
        }
        tell(format_args!(
            "nearcount: the fields of {} are timed in the clean layout, so that copies can be joined",
            self.name
        ));
        if !self.can_solve(&clean) {
            // A bare grid has been given a header, so the text must tell its format anew.
            self.format = Format::AUTO;
        }
        self.text = clean;
    }

    fn can_solve(&self, text: &[u8]) -> bool {
        self.solver().solve_from(text, io::sink()).is_ok()
    }
}
