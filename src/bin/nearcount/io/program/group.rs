//! Starts a program as the leader of a group, so that it can be ended together with its children.
//!
//! The group is a process group on Unix, and a job object on Windows. Either way, Ctrl-C does not
//! reach the program, so it cannot pass for a crash.

#[cfg(unix)]
pub use unix::Group;
#[cfg(windows)]
pub use windows::Group;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, ExitStatus};
    use std::sync::{Arc, Once};
    use std::time::Instant;

    use rustix::io::retry_on_intr;
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
    use signal_hook::consts::SIGCHLD;

    use crate::io::interrupt::unix::kill_group;
    use crate::io::interrupt::{Cleanup, Guard};

    pub struct Group {
        pub started: Instant,
        leader: Child,
        on_interrupt: Guard,
    }

    impl Group {
        pub fn start(mut command: Command) -> io::Result<Self> {
            // If the caller has set this signal to be ignored, the system throws away the status of
            // every child. Any handler undoes that.
            static HEED_CHILDREN: Once = Once::new();
            HEED_CHILDREN.call_once(|| _ = signal_hook::flag::register(SIGCHLD, Arc::default()));

            command.process_group(0);
            let started = Instant::now();
            let (leader, on_interrupt) =
                Guard::make(|| command.spawn(), |leader| Cleanup::Kill(leader.id()))?;
            Ok(Self {
                started,
                leader,
                on_interrupt,
            })
        }

        /// Returns a function that sleeps until the leader exits. It does not reap the leader.
        pub fn exit(&self) -> impl FnOnce() + Send + use<> {
            let leader = Pid::from_child(&self.leader);
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            move || _ = retry_on_intr(|| waitid(WaitId::Pid(leader), options))
        }

        /// Kills whatever is left, and returns the leader's status.
        pub fn end(mut self) -> io::Result<ExitStatus> {
            kill_group(self.leader.id());
            // The leader is free to have moved to another group.
            let _ = self.leader.kill();
            // Once the leader is reaped, its number may go to a stranger. So that comes last.
            drop(self.on_interrupt);
            self.leader.wait()
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::any::Any;
    use std::io;
    use std::process::{Command, ExitStatus};
    use std::sync::{Arc, Mutex, PoisonError};
    use std::time::Instant;

    use process_wrap::std::{
        ChildWrapper, CommandWrap, CreationFlags, JobObject, JobObjectChild, JobObjectHandle,
        KillOnDrop,
    };

    use crate::io::interrupt;

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    type Leader = Mutex<Box<dyn ChildWrapper>>;

    pub struct Group {
        pub started: Instant,
        leader: Arc<Leader>,
        job: JobObjectHandle,
    }

    impl Group {
        pub fn start(command: Command) -> io::Result<Self> {
            // Without a handler of ours, Wine would give a run that Ctrl-C ended status 0.
            interrupt::listen_once();
            // With `KillOnDrop`, the system ends the job when this process ends, as by Ctrl-C.
            let leader = CommandWrap::from(command)
                .wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP))
                .wrap(KillOnDrop)
                .wrap(JobObject)
                .spawn()?;
            // The program was held back until now. To release it, `spawn` lists every thread on
            // the system, which takes 10 ms or more, and is no part of the program's time.
            let started = Instant::now();

            let outermost: &dyn Any = leader.as_ref();
            let Some(in_job) = outermost.downcast_ref::<JobObjectChild>() else {
                return Err(io::Error::other("it could not be put in a job object"));
            };
            Ok(Self {
                started,
                job: in_job.job_handle().clone(),
                leader: Arc::new(Mutex::new(leader)),
            })
        }

        /// Returns a function that sleeps until the leader exits.
        pub fn exit(&self) -> impl FnOnce() + Send + use<> {
            let leader = Arc::clone(&self.leader);
            move || _ = wait_for(&leader)
        }

        /// Kills whatever is left, and returns the leader's status.
        pub fn end(self) -> io::Result<ExitStatus> {
            let _ = self.job.terminate(1);
            wait_for(&self.leader)
        }
    }

    /// Waits for the leader alone. The outer wrapper would wait for its children too.
    fn wait_for(leader: &Leader) -> io::Result<ExitStatus> {
        let mut leader = leader.lock().unwrap_or_else(PoisonError::into_inner);
        leader.inner_mut().wait()
    }
}
