//! Tests of the `nearcount` command, each in a folder of its own.
#![cfg(unix)]

mod archives;
mod ends;
mod family;
mod files;
mod folders;
mod generate;
mod hints;
mod judges;
mod line_ends;
mod public;
mod race;
mod related;
mod rights;
mod selftest;
mod slips;
mod solve;
mod split;
mod stress;
mod stress_input;
mod terminal;
mod threads;
mod tools;

use std::fs;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};
use std::time::Duration;

use signal_hook::consts::SIGINT;

const INPUT: &str = include_str!("../../data/minesweeper.in");
const ANSWER: &str = include_str!("../../data/minesweeper.ans");

/// Far longer than any command here takes, on the busiest machine.
const DEADLINE: Duration = Duration::from_secs(150);

struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    /// It holds the Minesweeper sample as `a.in` and `a.ans`, and a faulty `bad.in`.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder
            .write("a.in", INPUT)
            .write("a.ans", ANSWER)
            .write("bad.in", "1 1\n*\n2 2\n*.\n*\n");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// Starts a shell command, with the `nearcount` under test first on its path.
    fn start(&self, script: &str) -> Child {
        heed_interrupts();
        let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_nearcount"))
            .parent()
            .unwrap();
        Command::new("sh")
            .args(["-c", script])
            .env(
                "PATH",
                format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()),
            )
            .current_dir(self.0.path())
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn run(&self, script: &str) -> Ran {
        finish(self.start(script))
    }

    #[track_caller]
    fn expect(&self, status: i32, script: &str) -> Ran {
        let ran = self.run(script);
        assert_eq!(ran.status, status, "{script}: {ran:?}");
        ran
    }
}

/// Tests that run in a script's background ignore `SIGINT`, and so would the commands that they
/// start. A handler is not inherited, so with one in place those get the default.
fn heed_interrupts() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let always = Arc::new(AtomicBool::new(true));
        signal_hook::flag::register_conditional_default(SIGINT, always).unwrap();
    });
}

#[track_caller]
fn finish(child: Child) -> Ran {
    let id = child.id();
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
    let output = receiver.recv_timeout(DEADLINE).unwrap_or_else(|_| {
        Command::new("sh")
            .args(["-c", &format!("kill -KILL -{id}")])
            .status()
            .unwrap();
        panic!("the command hangs");
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// The rest of a block of code in a page of the manual, from these words on.
#[track_caller]
fn example<'a>(page: &'a str, opening: &str) -> &'a str {
    let rest = &page[page.find(opening).unwrap()..];
    &rest[..rest.find("```").unwrap()]
}

fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

/// Waits for something that another process is about to do.
#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    for _ in 0..6000 {
        std::thread::sleep(Duration::from_millis(10));
        if is_done() {
            return;
        }
    }
    panic!("it never happened");
}
