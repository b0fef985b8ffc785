//! Runs a user's program with no shell, within limits of time and output.
//!
//! `process` starts it and waits for it, `group` ends it together with its children, and `task`
//! runs the threads that serve its pipes. `complaint` and `hint` word what went wrong.

mod complaint;
mod group;
mod hint;
mod process;
mod task;

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use nearcount::judge::Run;

use crate::io::line_ends::{CRLF_IS_CLEAN, CrlfAsLf};
use crate::report::{failed, name_of};
use process::{Exit, Process};
use task::Task;

/// A program's pipes close when it is ended. This is how long to wait for that, in case it has
/// handed them to a process outside its group.
const PIPE_GRACE: Duration = Duration::from_secs(1);

pub struct Program {
    pub name: OsString,
    pub arguments: Vec<OsString>,
    pub timeout: Duration,
}

/// How a run went wrong, whatever the program wrote.
pub enum Mishap {
    Crashed { status: String, complaint: String },
    TimedOut,
    Flooded,
}

impl From<Mishap> for Run {
    fn from(mishap: Mishap) -> Self {
        match mishap {
            Mishap::Crashed { status, complaint } => Self::Crashed { status, complaint },
            Mishap::TimedOut => Self::TimedOut,
            Mishap::Flooded => Self::Flooded,
        }
    }
}

/// What came of one run. `T` is what the caller wanted of it, such as its output or its time.
pub enum Watched<T> {
    Finished(T),
    Failed { mishap: Mishap, output: Option<T> },
}

impl Program {
    /// Every path that its name or an argument may stand for.
    pub fn files(&self) -> Vec<PathBuf> {
        let search_path = env::var_os("PATH").unwrap_or_default();
        let mut folders: Vec<PathBuf> = env::split_paths(&search_path).collect();
        // The empty path is the current folder.
        folders.push(PathBuf::new());
        // Windows also looks beside the program that asks, and tries the name with `.exe` added.
        if cfg!(windows)
            && let Ok(own_path) = env::current_exe()
        {
            folders.push(own_path.with_file_name(""));
        }
        let mut with_suffix = self.name.clone();
        with_suffix.push(env::consts::EXE_SUFFIX);

        let mut files: Vec<PathBuf> = self.arguments.iter().map(PathBuf::from).collect();
        for folder in folders {
            files.push(folder.join(&self.name));
            files.push(folder.join(&with_suffix));
        }
        files
    }

    /// Pipes `input` to the program, and collects its output.
    pub fn run(&self, input: &[u8]) -> io::Result<Run> {
        let (stdin, mut feed) = io::pipe()?;
        let bytes = input.to_vec();
        // The program need not read all of it, so a failure to write is no concern.
        Task::start(move || feed.write_all(&bytes))?;

        let watched = self.watch(stdin.into(), input.len() as u64, |stdout| {
            let mut output = Vec::new();
            let _ = stdout.read_to_end(&mut output);
            output
        });
        let watched = watched.map_err(failed("run", &name_of(self.name.as_ref())))?;
        Ok(match watched {
            Watched::Finished(output) => Run::Finished(output),
            Watched::Failed { mishap, output } => {
                Run::WithOutput(Box::new(mishap.into()), output.unwrap_or_default())
            }
        })
    }

    /// Runs the program, and has `read_output` read its output as it comes. `input_len` sets how
    /// much output counts as a flood.
    pub fn watch<T: Send + 'static>(
        &self,
        stdin: Stdio,
        input_len: u64,
        read_output: impl FnOnce(&mut (dyn Read + Send)) -> T + Send + 'static,
    ) -> io::Result<Watched<T>> {
        let (stdout, stdout_end) = io::pipe()?;
        let (stderr, stderr_end) = io::pipe()?;
        let process = self.start(stdin, stdout_end.into(), stderr_end.into())?;

        // Each pipe has a thread, so that a program that fills one of them blocks nothing.
        let complaint = Task::start(move || complaint::read(stderr))?;
        let group = process.group();
        let reading = Task::start(move || {
            let mut limited = stdout.take(flood_len(input_len));
            let output = if CRLF_IS_CLEAN {
                read_output(&mut CrlfAsLf::new(&mut limited))
            } else {
                read_output(&mut limited)
            };
            // A pipe that closed early would kill the program, and that would pass for a crash.
            let _ = io::copy(&mut limited, &mut io::sink());
            let is_flood = limited.limit() == 0;
            if is_flood {
                group.kill();
            }
            Reading { output, is_flood }
        })?;

        let exit = process.wait(self.timeout)?;
        // After a success the output decides the verdict, and judging it may take a while yet.
        let patience = if exit.is_success() {
            self.timeout.max(PIPE_GRACE)
        } else {
            PIPE_GRACE
        };
        let reading = reading.wait(patience);
        let mishap = if reading.as_ref().is_some_and(|reading| reading.is_flood) {
            Some(Mishap::Flooded)
        } else {
            mishap_of(&exit, || complaint.wait(PIPE_GRACE).unwrap_or_default())
        };
        let output = reading.map(|reading| reading.output);
        Ok(match (mishap, output) {
            (None, Some(output)) => Watched::Finished(output),
            (Some(mishap), output) => Watched::Failed { mishap, output },
            // The program has ended, but something that it started still holds its output open.
            (None, None) => Watched::Failed {
                mishap: Mishap::TimedOut,
                output: None,
            },
        })
    }

    /// Times one run on a file, from start to exit, with everything that it writes thrown away.
    pub fn time(&self, input: File) -> io::Result<Watched<Duration>> {
        let process = self.start(input.into(), Stdio::null(), Stdio::null())?;
        let exit = process.wait(self.timeout)?;
        Ok(match mishap_of(&exit, String::new) {
            None => Watched::Finished(exit.elapsed),
            Some(mishap) => Watched::Failed {
                mishap,
                output: None,
            },
        })
    }

    fn start(&self, stdin: Stdio, stdout: Stdio, stderr: Stdio) -> io::Result<Process> {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        Process::start(command).map_err(|error| hint::added_to(error, self.name.as_ref()))
    }
}

struct Reading<T> {
    output: T,
    is_flood: bool,
}

/// An output of this length is a flood, since no answer is four times as long as its input. The
/// extra MiB lets a wordy program on a small input be shown as wrong, and not as a flood.
fn flood_len(input_len: u64) -> u64 {
    4 * input_len + (1 << 20) + 1
}

fn mishap_of(exit: &Exit, complaint: impl FnOnce() -> String) -> Option<Mishap> {
    if exit.is_late {
        Some(Mishap::TimedOut)
    } else if exit.status.success() {
        None
    } else {
        Some(Mishap::Crashed {
            status: exit.status.to_string(),
            complaint: complaint(),
        })
    }
}
