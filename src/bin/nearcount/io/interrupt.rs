//! Leaves nothing behind when the user presses Ctrl-C or the command is told to end.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg_attr(not(unix), expect(dead_code))]
pub enum Cleanup {
    Delete(PathBuf),
    /// The process group that has this leader.
    Kill(u32),
}

/// The command has one draft or one program at a time.
static PENDING: Mutex<Option<Cleanup>> = Mutex::new(None);

fn pending() -> MutexGuard<'static, Option<Cleanup>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, an interrupt runs its cleanup.
pub struct Guard(());

impl Guard {
    /// Makes something, and names its cleanup. An interrupt cannot fall between the two.
    pub fn make<T, E>(
        make: impl FnOnce() -> Result<T, E>,
        cleanup: impl FnOnce(&T) -> Cleanup,
    ) -> Result<(T, Self), E> {
        #[cfg(unix)]
        unix::listen();
        let mut pending = pending();
        let made = make()?;
        *pending = Some(cleanup(&made));
        Ok((made, Self(())))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        *pending() = None;
    }
}

#[cfg(unix)]
pub mod unix {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    use super::{Cleanup, pending};

    pub fn kill_group(leader: u32) {
        if let Some(leader) = Pid::from_raw(leader.cast_signed()) {
            let _ = kill_process_group(leader, Signal::KILL);
        }
    }

    /// Makes a write past `ulimit -f` fail like any other, where it would kill the process.
    pub fn survive_file_size_limit() {
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false)));
    }

    pub(super) fn listen() {
        static STARTED: std::sync::Once = std::sync::Once::new();
        STARTED.call_once(|| {
            let heeded = heeded_signals();
            let wanted = [SIGHUP, SIGQUIT]
                .into_iter()
                .filter(|&signal| heeded >> (signal - 1) & 1 == 1);
            let Ok(mut signals) =
                signal_hook::iterator::Signals::new(wanted.chain([SIGINT, SIGTERM]))
            else {
                return;
            };
            let _ = std::thread::Builder::new()
                .spawn(move || signals.forever().for_each(clean_up_and_end));
        });
    }

    /// A bit for each signal, from 1 up, that is known not to be ignored. A hang-up that `nohup` has set
    /// aside must stay so, and only Linux tells a safe program that.
    fn heeded_signals() -> u64 {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored = status
            .lines()
            .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        ignored.map_or(0, |ignored| !ignored)
    }

    fn clean_up_and_end(signal: i32) {
        // Held to the end, so that nothing new is begun.
        let pending = pending();
        match &*pending {
            Some(Cleanup::Delete(path)) => _ = std::fs::remove_file(path),
            Some(Cleanup::Kill(leader)) => kill_group(*leader),
            None => {}
        }
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}
