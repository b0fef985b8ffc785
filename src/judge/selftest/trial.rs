//! Gives one text to a kernel, and compares what comes of it with what should.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::report::THREADS;
use crate::error::{Error, Remedy};
use crate::format::Format;
use crate::format::rules::Rules;
use crate::grid::Edge;
use crate::judge::cases::field::Field;
use crate::judge::cases::spelling::Spelling;
use crate::kernel::Kernel;
use crate::solver::{Solver, Summary};
use crate::stream::Input;
use crate::stream::pace::{BLOCK_SIZE, LEAST_BLOCK_SIZE};

/// How a text is read.
#[derive(Clone, Copy)]
pub struct Reading {
    pub rules: Rules,
    pub read_size: usize,
}

impl Reading {
    /// Keeps to the sizes that a solver can have.
    pub fn new(rules: Rules, read_size: usize) -> Self {
        let read_size = read_size.clamp(LEAST_BLOCK_SIZE, BLOCK_SIZE);
        Self { rules, read_size }
    }

    /// Of one file, in the largest blocks.
    pub fn usual(format: Format) -> Self {
        Self::new(Solver::new().format(format).rules, BLOCK_SIZE)
    }

    pub fn with_read_size(self, bytes: usize) -> Self {
        Self::new(self.rules, bytes)
    }

    pub fn in_usual_blocks(self) -> Self {
        self.with_read_size(BLOCK_SIZE)
    }

    /// The scalar kernel, on one thread.
    pub fn reference(self) -> Solver {
        let mut solver = Solver::new().threads(1).with_block_size(self.read_size);
        solver.rules = self.rules;
        solver.kernel(Kernel::SCALAR)
    }
}

/// What the project's own tests put in the place of [`Solver::solve_from`], to plant a bug.
#[cfg(feature = "unstable-internals")]
pub type StandIn = fn(&Solver, Input<'_>, &mut (dyn Write + Send)) -> Result<Summary, Error>;

/// A way to run the code under test.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub kernel: Kernel,
    pub threads: usize,
    #[cfg(feature = "unstable-internals")]
    pub stand_in: Option<StandIn>,
}

impl Setup {
    /// Each kernel of this CPU, on each count of threads.
    pub fn all() -> Vec<Self> {
        let mut setups = Vec::new();
        for kernel in Kernel::available() {
            for threads in THREADS {
                setups.push(Self {
                    kernel,
                    threads,
                    #[cfg(feature = "unstable-internals")]
                    stand_in: None,
                });
            }
        }
        setups
    }

    /// The scalar kernel is slow, and so is starting threads for a short text.
    pub fn is_quick(self) -> bool {
        self.kernel != Kernel::SCALAR && self.threads == 1
    }

    pub fn solve(
        self,
        reading: Reading,
        input: Input<'_>,
        output: &mut (dyn Write + Send),
    ) -> Conclusion {
        let solver = reading
            .reference()
            .kernel(self.kernel)
            .threads(self.threads);
        let solve = || {
            #[cfg(feature = "unstable-internals")]
            if let Some(stand_in) = self.stand_in {
                return stand_in(&solver, input, output);
            }
            solver.solve_from(input, output)
        };
        // A panic is a bug like any other, and its input must not be lost.
        match catch_unwind(AssertUnwindSafe(solve)) {
            Ok(result) => Conclusion::of(&result),
            Err(_) => Conclusion::Panicked,
        }
    }
}

/// How solving ended.
#[derive(Clone, PartialEq, Eq)]
pub enum Conclusion {
    Solved {
        ignored_line: Option<u64>,
    },
    /// With this message, and these remedies.
    Refused(String, Vec<Remedy>),
    Panicked,
}

impl Conclusion {
    pub fn refused(error: &Error) -> Self {
        Self::Refused(error.to_string(), error.remedies().to_vec())
    }

    pub fn of(result: &Result<Summary, Error>) -> Self {
        match result {
            Ok(summary) => Self::Solved {
                ignored_line: summary.ignored_line,
            },
            Err(error) => Self::refused(error),
        }
    }
}

/// All that comes of solving a text.
#[derive(Clone, PartialEq, Eq)]
pub struct Response {
    pub answer: Vec<u8>,
    pub conclusion: Conclusion,
}

impl Response {
    /// To a text that has no fault, and nothing after its last field.
    pub fn solved(answer: Vec<u8>) -> Self {
        let conclusion = Conclusion::Solved { ignored_line: None };
        Self { answer, conclusion }
    }

    /// To any text, by the scalar kernel.
    pub fn by_reference(reading: Reading, text: &[u8]) -> Self {
        let respond = |reading: Reading| {
            let mut answer = Vec::new();
            let result = reading.reference().solve_from(text, &mut answer);
            let conclusion = Conclusion::of(&result);
            Self { answer, conclusion }
        };
        // The reference's blocks end elsewhere, so that a bug at a block's end is not in both responses.
        let response = respond(reading.in_usual_blocks());
        let is_solved = matches!(response.conclusion, Conclusion::Solved { .. });
        if is_solved || reading.read_size == BLOCK_SIZE {
            return response;
        }
        // How many rows of a faulty field get out may depend on the cuts.
        respond(reading)
    }
}

/// A text, and how to read it.
#[derive(Clone)]
pub struct Trial {
    pub text: Vec<u8>,
    pub reading: Reading,
    /// How the text was written, as far as that is known.
    pub spelling: Spelling,
}

impl Trial {
    pub fn new(fields: &[Field], spelling: Spelling, mut reading: Reading) -> Self {
        let suited = spelling.suited_to(reading.rules.format, fields);
        reading.rules.is_concatenated |= suited.is_joined();
        Self {
            text: suited.input(reading.rules.format, fields),
            reading,
            spelling,
        }
    }

    /// Returns the first setup's failure to respond as expected, if any has one.
    pub fn run(&self, setups: &[Setup], expected: &Response) -> Result<(), Box<Miss>> {
        for &setup in setups {
            let mut answer = Vec::with_capacity(expected.answer.len());
            let conclusion = setup.solve(self.reading, self.text[..].into(), &mut answer);
            let found = Response { answer, conclusion };
            if found != *expected {
                return Err(Box::new(Miss {
                    trial: self.clone(),
                    setup,
                    edge: None,
                    expected: expected.clone(),
                    found,
                }));
            }
        }
        Ok(())
    }

    /// Does what [`run`](Self::run) does, for a text whose right response is not known.
    pub fn run_against_reference(&self, setups: &[Setup]) -> Result<(), Box<Miss>> {
        self.run(setups, &Response::by_reference(self.reading, &self.text))
    }
}

/// A trial that went wrong.
pub struct Miss {
    pub trial: Trial,
    pub setup: Setup,
    /// If it was a [`Grid`](crate::Grid) of the text's field that went wrong, its edge.
    pub edge: Option<Edge>,
    pub expected: Response,
    pub found: Response,
}
