//! Runs the user's program on one input, within limits of time and output.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use nearcount::judge::Run;

use crate::io::interrupt::{Cleanup, Guard};
use crate::report::{escape, failed};

/// How often to look whether the program has ended. The end of its output is noticed at once.
const PAUSE: Duration = Duration::from_millis(5);

/// A longer wait between two looks means that we were stopped, by Ctrl-Z. The program is not charged for it.
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

/// How much of its standard error to keep. The reason for a crash comes last.
const COMPLAINT_BYTES: usize = 2000;
const COMPLAINT_LINES: usize = 20;

pub struct Program<'a> {
    pub name: &'a OsString,
    pub arguments: &'a [OsString],
    pub timeout: Duration,
}

impl Program<'_> {
    /// Every path that its name or an argument may stand for.
    pub fn files(&self) -> Vec<PathBuf> {
        let search_path = std::env::var_os("PATH").unwrap_or_default();
        let found = std::env::split_paths(&search_path).map(|folder| folder.join(self.name));
        found
            .chain(
                [self.name]
                    .into_iter()
                    .chain(self.arguments)
                    .map(PathBuf::from),
            )
            .collect()
    }

    pub fn run(&self, input: &[u8]) -> io::Result<Run> {
        let mut command = Command::new(self.name);
        command
            .args(self.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own, the program can be ended together with its children.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let (mut child, _on_interrupt) =
            Guard::make(|| command.spawn(), |child| Cleanup::Kill(child.id()))
                .map_err(|error| self.with_hint(error))
                .map_err(failed("run", &escape(&self.name.to_string_lossy())))?;
        let run = self.watch(&mut child, input);
        end(&mut child);
        run
    }

    /// Beginners name the source, or leave out `./`.
    fn with_hint(&self, error: io::Error) -> io::Error {
        let (path, name) = (Path::new(self.name), escape(&self.name.to_string_lossy()));
        let compile = |compiler: &str| {
            format!(
                "compile it first, as in '{compiler} {name} -o solution', and end with '-- ./solution'"
            )
        };
        let hint = match path.extension().and_then(|extension| extension.to_str()) {
            Some("c") => compile("cc"),
            Some("cpp" | "cc" | "cxx") => compile("c++"),
            Some("rs") => compile("rustc"),
            Some("py") => format!("end with '-- python3 {name}'"),
            Some("js") => format!("end with '-- node {name}'"),
            Some("java") => format!("end with '-- java {name}'"),
            Some("go") => {
                format!(
                    "compile it first, as in 'go build -o solution {name}', and end with '-- ./solution'"
                )
            }
            _ if path.is_file()
                && error.kind() == io::ErrorKind::NotFound
                && path.components().count() == 1 =>
            {
                format!("a program in this folder is named './{name}'")
            }
            _ => return error,
        };
        io::Error::new(error.kind(), format!("{error}; {hint}"))
    }

    fn watch(&self, child: &mut Child, input: &[u8]) -> io::Result<Run> {
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::Error::other("the program has no pipes"));
        };
        // No answer is more than four times as long as its input.
        let (limit, input) = (4 * input.len() + (1 << 20), input.to_vec());
        // Each pipe has a thread, so that a program that never reads or never ends blocks nothing.
        in_background(move || stdin.write_all(&input).is_ok())?;
        let coming = in_background(move || read_up_to(stdout, limit as u64 + 1))?;
        let complaint = in_background(move || read_ending(stderr))?;

        let cut_short = |ending: Run, output: Option<Vec<u8>>| {
            Run::WithOutput(
                Box::new(ending),
                output
                    .or_else(|| coming.recv_timeout(20 * PAUSE).ok())
                    .unwrap_or_default(),
            )
        };
        let (mut output, mut status): (Option<Vec<u8>>, Option<ExitStatus>) = (None, None);
        let (mut last_look, mut spent) = (Instant::now(), Duration::ZERO);
        while spent < self.timeout {
            match coming.recv_timeout(PAUSE) {
                Ok(bytes) if bytes.len() > limit => {
                    return Ok(Run::WithOutput(Box::new(Run::Flooded), bytes));
                }
                Ok(bytes) => output = Some(bytes),
                Err(RecvTimeoutError::Disconnected) => thread::sleep(PAUSE / 50),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if status.is_none() {
                // Children that it left behind would hold its output open.
                status = child.try_wait()?.inspect(|_| end(child));
            }
            match (status, &mut output) {
                (Some(status), _) if !status.success() => {
                    let complaint = complaint.recv_timeout(20 * PAUSE).unwrap_or_default();
                    let lines: Vec<String> = String::from_utf8_lossy(&complaint)
                        .lines()
                        .map(escape)
                        .collect();
                    let lines = &lines[lines.len().saturating_sub(COMPLAINT_LINES)..];
                    return Ok(cut_short(
                        Run::Crashed {
                            status: status.to_string(),
                            complaint: lines.join("\n"),
                        },
                        output,
                    ));
                }
                (Some(_), Some(output)) => return Ok(Run::Finished(std::mem::take(output))),
                _ => {}
            }
            spent += std::mem::replace(&mut last_look, Instant::now())
                .elapsed()
                .min(LONGEST_PAUSE);
        }
        end(child);
        Ok(cut_short(Run::TimedOut, output))
    }
}

fn end(child: &mut Child) {
    #[cfg(unix)]
    crate::io::interrupt::unix::kill_group(child.id());
    let _ = child.kill();
    let _ = child.wait();
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Receiver<T>> {
    let (sender, receiver) = channel();
    thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    Ok(receiver)
}

fn read_up_to(pipe: impl Read, limit: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.take(limit).read_to_end(&mut bytes);
    bytes
}

fn read_ending(mut pipe: impl Read) -> Vec<u8> {
    let mut ending = Vec::new();
    while pipe
        .by_ref()
        .take(1 << 16)
        .read_to_end(&mut ending)
        .is_ok_and(|len| len > 0)
    {
        ending.drain(..ending.len().saturating_sub(COMPLAINT_BYTES));
    }
    ending
}
