//! The text that `bench` times: about 32 MiB, generated or made from the user's input.

use std::io::{self, Cursor, Read};
use std::path::Path;

use nearcount::judge::{Generator, Tidy};
use nearcount::{Format, Solver};

use crate::io::input::InputFile;
use crate::report::{Trouble, tell};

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

    pub fn read(path: &Path, format: Format) -> Result<Self, Trouble> {
        let input = InputFile::open(path)?;
        let mut text = Vec::new();
        (&input).take(SAMPLE_BYTES as u64).read_to_end(&mut text)?;

        // The whole input must be good. After that, a sample that ends inside a field is no concern.
        let summary = solver_for(format)
            .solve(text.chain(&input), io::sink())
            .map_err(|error| Trouble::in_input(&input.name, &error))?;
        if summary.fields == 0 {
            let message = format!("{}: there are no fields to time", input.name);
            return Err(Trouble::Other(message));
        }

        let mut sample = Self {
            name: input.name,
            input_len: text.len(),
            text,
            format: summary.format.unwrap_or(format),
        };
        // Timing a short input would mostly time the start of threads.
        if sample.text.len() <= SAMPLE_BYTES / 2 {
            sample.make_repeatable()?;
            let copies = SAMPLE_BYTES / sample.text.len();
            sample.text = sample.text.repeat(copies.max(1));
        }
        Ok(sample)
    }

    pub fn solver(&self) -> Solver {
        solver_for(self.format)
    }

    /// Changes the text as little as it takes for copies of it to make one input.
    fn make_repeatable(&mut self) -> Result<(), Trouble> {
        // In little-endian UTF-16, a line end's second byte is 0.
        let ends_its_line = self.text.ends_with(b"\n") || self.text.ends_with(b"\n\0");
        let mut ended = self.text.clone();
        if !ends_its_line {
            ended.push(b'\n');
        }
        if self.can_solve(&ended.repeat(2)) {
            self.text = ended;
            return Ok(());
        }

        tell(format_args!(
            "nearcount: {} cannot be joined to itself as it is spelled, so it is timed in the clean layout",
            self.name
        ));
        let mut clean = Vec::new();
        Tidy::from(self.solver()).write(&self.text[..], &mut clean, Cursor::new(Vec::new()))?;
        if !self.can_solve(&clean) {
            // A bare grid has been given a header, so the text must tell its format anew.
            self.format = Format::AUTO;
        }
        self.text = clean;
        Ok(())
    }

    fn can_solve(&self, text: &[u8]) -> bool {
        self.solver().solve_from(text, io::sink()).is_ok()
    }
}

/// A repeated input is several files joined.
fn solver_for(format: Format) -> Solver {
    Solver::new().format(format).concatenated(true)
}
