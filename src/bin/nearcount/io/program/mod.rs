//! Runs a user's program with no shell, within limits of time and output.
//!
//! `group` starts it and ends it together with its children, and `task` runs the threads that wait
//! for it and empty its pipes. `complaint` and `hint` word what went wrong.

mod complaint;
mod group;
mod hint;
mod task;

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use nearcount::judge::{Failure, Run};

use crate::io::input::temporary_copy;
use crate::io::line_ends::{CRLF_IS_CLEAN, CrlfAsLf};
use crate::report::{failed, name_of};
use group::Group;

/// A program's pipes close when it is ended. This is how long to wait for that, in case it has
/// handed them to a process outside its group.
const PIPE_GRACE: Duration = Duration::from_secs(1);

pub struct Program {
    pub name: OsString,
    pub arguments: Vec<OsString>,
    pub timeout: Duration,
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

    /// Runs the program on a fresh file that holds `input`, and collects its output.
    pub fn run(&self, input: &[u8]) -> io::Result<Run> {
        let stdin = temporary_copy(input, "the program's input")?;
        let (keep_output, outputs) = channel();
        let ending = self.watch(stdin, move |stdout| {
            let mut output = Vec::new();
            let _ = stdout.read_to_end(&mut output);
            let _ = keep_output.send(output);
        });
        let ending = ending.map_err(failed("run", &name_of(self.name.as_ref())))?;
        let output = outputs.try_recv().unwrap_or_default();
        Ok(match ending {
            Ok(()) => Run::Finished(output),
            Err(failure) => Run::Failed(failure, output),
        })
    }

    /// Runs the program, and has `read_output` read its output as it comes.
    pub fn watch<T: Send + 'static>(
        &self,
        stdin: File,
        read_output: impl FnOnce(&mut (dyn Read + Send)) -> T + Send + 'static,
    ) -> io::Result<Result<T, Failure>> {
        let (stdout, stdout_end) = io::pipe()?;
        let (stderr, stderr_end) = io::pipe()?;
        let (send_reading, readings) = channel();
        let (send_complaint, complaints) = channel();
        let (send_end, ends) = channel();

        // Each pipe has a thread, so that a program that fills one of them blocks nothing. A flood
        // of output gives no reading.
        task::start(send_complaint, move || complaint::read(stderr))?;
        let mut stdout = stdout.take(flood_len(stdin.metadata()?.len()));
        let send_early_end = send_end.clone();
        task::start(send_reading, move || {
            let reading = if CRLF_IS_CLEAN {
                read_output(&mut CrlfAsLf::new(&mut stdout))
            } else {
                read_output(&mut stdout)
            };
            // A pipe that closed early would kill the program, and that would pass for a crash.
            let _ = io::copy(&mut stdout, &mut io::sink());
            if stdout.limit() == 0 {
                let _ = send_early_end.send(Instant::now());
                return None;
            }
            Some(reading)
        })?;

        let group = self.start(stdin, stdout_end.into(), stderr_end.into())?;
        let mut ending = self.finish(group, send_end, &ends)?;
        if let Err(Failure::Crash { complaint, .. }) = &mut ending {
            *complaint = task::wait(&complaints, PIPE_GRACE)?.unwrap_or_default();
        }
        // After a success the output decides the verdict, and judging it may take a while yet.
        let patience = match ending {
            Ok(_) => self.timeout.max(PIPE_GRACE),
            Err(_) => PIPE_GRACE,
        };
        Ok(match (ending, task::wait(&readings, patience)?) {
            (_, Some(None)) => Err(Failure::Flood),
            (Err(failure), _) => Err(failure),
            (Ok(_), Some(Some(reading))) => Ok(reading),
            // The program has ended, but something that it started still holds its output open.
            (Ok(_), None) => Err(Failure::TimeOut(self.timeout)),
        })
    }

    /// Times one run, from start to exit, with everything that it writes thrown away.
    pub fn time(&self, stdin: File) -> io::Result<Result<Duration, Failure>> {
        let (send_end, ends) = channel();
        let group = self.start(stdin, Stdio::null(), Stdio::null())?;
        self.finish(group, send_end, &ends)
    }

    fn start(&self, stdin: File, stdout: Stdio, stderr: Stdio) -> io::Result<Group> {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        Group::start(command).map_err(|error| hint::added_to(error, self.name.as_ref()))
    }

    /// Waits until the program exits, its time is up, or another thread sends an end. Then it ends
    /// the whole group, and returns the program's time.
    ///
    /// A thread sleeps until the exit, so the time is exact, as it would not be with polling.
    fn finish(
        &self,
        group: Group,
        send_end: Sender<Instant>,
        ends: &Receiver<Instant>,
    ) -> io::Result<Result<Duration, Failure>> {
        let started = group.started;
        let wait_for_exit = group.exit();
        let waiting = task::start(send_end, move || {
            wait_for_exit();
            Instant::now()
        });
        let end = waiting.and_then(|()| task::wait(ends, self.timeout));
        let status = group.end()?;
        Ok(match end? {
            None => Err(Failure::TimeOut(self.timeout)),
            Some(end) if status.success() => Ok(end - started),
            Some(_) => Err(Failure::Crash {
                status: status.to_string(),
                complaint: String::new(),
            }),
        })
    }
}

/// An output of this length is a flood, since no answer is four times as long as its input. The
/// extra MiB lets a wordy program on a small input be shown as wrong, and not as a flood.
fn flood_len(input_len: u64) -> u64 {
    4 * input_len + (1 << 20) + 1
}
