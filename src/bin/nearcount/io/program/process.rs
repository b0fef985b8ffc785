//! A running program, which is waited for with no delay and never outlives its time.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

use crate::io::program::group::{Group, Leader};
use crate::io::program::task::receive;

/// Dropping this ends the program and its children.
pub struct Process {
    leader: Leader,
    started: Instant,
}

pub struct Exit {
    pub status: ExitStatus,
    pub elapsed: Duration,
    /// Whether the program was killed for taking too long.
    pub is_late: bool,
}

impl Exit {
    pub fn is_success(&self) -> bool {
        self.status.success() && !self.is_late
    }
}

impl Process {
    pub fn start(command: Command) -> io::Result<Self> {
        let started = Instant::now();
        let leader = Leader::start(command)?;
        Ok(Self { leader, started })
    }

    pub fn group(&self) -> Group {
        self.leader.group()
    }

    /// Waits for the program to end, and then ends any children that it has left behind.
    ///
    /// This thread sleeps until the system wakes it, so the time is exact, as it would not be with
    /// polling. Meanwhile a watchdog thread kills the program if it runs for too long.
    pub fn wait(mut self, timeout: Duration) -> io::Result<Exit> {
        let group = self.group();
        let (announce_exit, exits) = channel();
        let watchdog = thread::Builder::new().spawn(move || {
            let is_late = receive(&exits, timeout).is_none();
            if is_late {
                group.kill();
            }
            is_late
        })?;

        let status = self.leader.wait();
        let elapsed = self.started.elapsed();
        let _ = announce_exit.send(());
        let is_late = watchdog.join().unwrap_or(false);
        Ok(Exit {
            status: status?,
            elapsed,
            is_late,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group().kill();
        let _ = self.leader.wait();
    }
}
