//! Who takes part in a race: the user's programs, and three yardsticks that nearcount supplies.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::time::Duration;

use crate::io::files::standard;
use crate::io::program::Program;
use crate::report::{Trouble, escape, failed};

/// `read` asks for this much at a time, which makes for few calls and still fits in the cache.
const READ_BYTES: usize = 128 << 10;

/// On AMD's Zen 3, the system takes several times as long to copy into a misaligned buffer.
#[repr(align(64))]
struct ReadBuffer([u8; READ_BYTES]);

pub struct Entrant {
    pub name: String,
    pub role: Role,
    pub program: Program,
    /// A paragraph on what it did wrong. An entrant that has one is out of the whole race.
    pub fault: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// `nearcount solve`, on every core or on one.
    Nearcount,
    /// Reads the input and answers nothing.
    Floor,
    /// One of the user's programs.
    Rival,
}

impl Entrant {
    fn new(name: &str, role: Role, program: Program) -> Self {
        Self {
            name: escape(name),
            role,
            program,
            fault: None,
        }
    }

    /// `fault` says what it did, in words that follow its name.
    pub fn retire(&mut self, fault: &str) {
        self.fault = Some(format!("{} {fault}", self.name));
    }
}

/// `nearcount`, `nearcount -j 1` and `read`, in that order. Each is a run of this very executable.
pub fn yardsticks(solve_flags: &[String]) -> io::Result<Vec<Entrant>> {
    let executable = env::current_exe().map_err(failed("find its own executable", "nearcount"))?;
    let program = |words: &[&str], flags: &[String]| {
        let mut arguments: Vec<OsString> = words.iter().map(OsString::from).collect();
        arguments.extend(flags.iter().map(OsString::from));
        Program {
            name: executable.clone().into(),
            arguments,
            // The input may be of any size, and these can be trusted to end.
            timeout: Duration::MAX,
        }
    };
    let all_cores = program(&["solve"], solve_flags);
    let one_core = program(&["solve", "-j", "1"], solve_flags);
    let read = program(&["race", "--only-read"], &[]);
    Ok(vec![
        Entrant::new("nearcount", Role::Nearcount, all_cores),
        Entrant::new("nearcount -j 1", Role::Nearcount, one_core),
        Entrant::new("read", Role::Floor, read),
    ])
}

/// Splits the words after the first `--` into programs, at each further `--`.
pub fn programs(words: &[OsString], timeout: Duration) -> Result<Vec<Entrant>, Trouble> {
    let mut entrants = Vec::new();
    if words.is_empty() {
        return Ok(entrants);
    }
    for command in words.split(|word| word == "--") {
        let Some((name, arguments)) = command.split_first() else {
            let message = "each '--' must be followed by a program";
            return Err(Trouble::Other(message.to_owned()));
        };
        let program = Program {
            name: name.clone(),
            arguments: arguments.to_vec(),
            timeout,
        };
        let line = command.join(OsStr::new(" "));
        entrants.push(Entrant::new(&line.to_string_lossy(), Role::Rival, program));
    }
    Ok(entrants)
}

/// The whole work of the entrant `read`.
pub fn only_read() -> io::Result<()> {
    let mut stdin = standard(io::stdin())?;
    let mut buffer = Box::new(ReadBuffer([0; READ_BYTES]));
    while stdin.read(&mut buffer.0)? > 0 {}
    Ok(())
}
