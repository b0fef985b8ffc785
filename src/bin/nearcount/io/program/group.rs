//! Starts a program as the leader of a group, so that it can be ended together with its children.
//!
//! The group is a process group on Unix, and a job object on Windows. Either way, a `Leader` is the
//! program itself, and a `Group` is a handle with which any thread can kill them all.

#[cfg(unix)]
pub use unix::{Group, Leader};
#[cfg(windows)]
pub use windows::{Group, Leader};

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, ExitStatus};

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    use crate::io::interrupt::{Cleanup, Guard};

    pub struct Leader {
        child: Child,
        /// The terminal sends Ctrl-C only to our own group, so it has to be passed on.
        _on_interrupt: Guard,
    }

    impl Leader {
        pub fn start(mut command: Command) -> io::Result<Self> {
            command.process_group(0);
            let (child, _on_interrupt) =
                Guard::make(|| command.spawn(), |child| Cleanup::Kill(child.id()))?;
            Ok(Self {
                child,
                _on_interrupt,
            })
        }

        pub fn group(&self) -> Group {
            Group(Pid::from_child(&self.child))
        }

        pub fn wait(&mut self) -> io::Result<ExitStatus> {
            self.child.wait()
        }
    }

    pub struct Group(Pid);

    impl Group {
        pub fn kill(&self) {
            let _ = kill_process_group(self.0, Signal::KILL);
            // The leader is free to have moved to another group.
            let _ = kill_process(self.0, Signal::KILL);
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::any::Any;
    use std::io;
    use std::process::{Command, ExitStatus};

    use process_wrap::std::{
        ChildWrapper, CommandWrap, JobObject, JobObjectChild, JobObjectHandle, KillOnDrop,
    };

    use crate::io::interrupt;

    pub struct Leader {
        child: Box<dyn ChildWrapper>,
        job: JobObjectHandle,
    }

    impl Leader {
        pub fn start(command: Command) -> io::Result<Self> {
            // Without a handler of ours, Wine would give a run that Ctrl-C ended status 0.
            interrupt::listen_once();
            // With `KillOnDrop`, the system ends the job when this process ends, as by Ctrl-C.
            let child = CommandWrap::from(command)
                .wrap(KillOnDrop)
                .wrap(JobObject)
                .spawn()?;
            let outermost: &dyn Any = child.as_ref();
            let Some(in_job) = outermost.downcast_ref::<JobObjectChild>() else {
                return Err(io::Error::other("it could not be put in a job object"));
            };
            let job = in_job.job_handle().clone();
            Ok(Self { child, job })
        }

        pub fn group(&self) -> Group {
            Group(self.job.clone())
        }

        /// Waits for the leader alone. The outer wrapper would wait for its children too.
        pub fn wait(&mut self) -> io::Result<ExitStatus> {
            self.child.inner_mut().wait()
        }
    }

    pub struct Group(JobObjectHandle);

    impl Group {
        pub fn kill(&self) {
            let _ = self.0.terminate(1);
        }
    }
}
