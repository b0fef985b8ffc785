//! Leaves nothing behind when the user presses Ctrl-C or the command is told to end.
//!
//! A thread waits for the signal, runs the cleanup of every [`Guard`] that is alive, and ends the
//! process. A command that has something left to say calls [`defer`], and ends by itself.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::report::tell;
#[cfg(unix)]
use unix::listen;
#[cfg(windows)]
use windows::listen;

pub enum Cleanup {
    Delete(PathBuf),
    /// Says what is left unfinished.
    Tell(String),
    /// Kills the process group that has this leader.
    #[cfg(unix)]
    Kill(u32),
}

/// The cleanup of each living guard, by the guard's number.
static PENDING: Mutex<BTreeMap<u64, Cleanup>> = Mutex::new(BTreeMap::new());

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Signals this soon after the first are taken for copies of it. `timeout` sends each one twice.
const ECHO: Duration = Duration::from_secs(1);

/// While this lives, an interrupt runs its cleanup.
pub struct Guard {
    number: u64,
}

impl Guard {
    /// Makes something, and names its cleanup. An interrupt cannot fall between the two.
    pub fn make<T, E>(
        make: impl FnOnce() -> Result<T, E>,
        cleanup: impl FnOnce(&T) -> Cleanup,
    ) -> Result<(T, Self), E> {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(0);

        listen_once();
        let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
        let mut pending = pending();
        let made = make()?;
        pending.insert(number, cleanup(&made));
        Ok((made, Self { number }))
    }

    /// Names another cleanup. If an interrupt is running the old one, this never returns.
    pub fn change(&self, cleanup: Cleanup) {
        pending().insert(self.number, cleanup);
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        pending().remove(&self.number);
    }
}

/// From now on, an interrupt only sets the flag that this returns. The command must watch it, and
/// end soon after. If it does not, a later interrupt still ends the process.
pub fn defer() -> &'static AtomicBool {
    IS_DEFERRED.store(true, Ordering::SeqCst);
    listen_once();
    &IS_INTERRUPTED
}

/// Whether an interrupt has come since [`defer`].
pub fn has_come() -> bool {
    IS_INTERRUPTED.load(Ordering::SeqCst)
}

fn pending() -> MutexGuard<'static, BTreeMap<u64, Cleanup>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, an interrupt goes to this module.
pub fn listen_once() {
    static STARTED: Once = Once::new();
    STARTED.call_once(listen);
}

/// `end_process` ends the process in the way that the system expects of an interrupted program.
fn on_interrupt(end_process: impl FnOnce()) {
    static FIRST: OnceLock<Instant> = OnceLock::new();

    let first = FIRST.get_or_init(Instant::now);
    if IS_DEFERRED.load(Ordering::SeqCst) && first.elapsed() < ECHO {
        IS_INTERRUPTED.store(true, Ordering::SeqCst);
        return;
    }
    // The lock is held to the end, so that nothing new is begun.
    let pending = pending();
    for cleanup in pending.values() {
        match cleanup {
            Cleanup::Delete(path) => _ = std::fs::remove_file(path),
            Cleanup::Tell(message) => tell(format_args!("nearcount: {message}")),
            #[cfg(unix)]
            Cleanup::Kill(leader) => unix::kill_group(*leader),
        }
    }
    end_process();
}

#[cfg(unix)]
pub mod unix {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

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
        let Ok(mut signals) = Signals::new::<_, i32>([]) else {
            return;
        };
        let handle = signals.handle();
        let listener = std::thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                super::on_interrupt(|| _ = emulate_default_handler(signal));
            }
        });
        // A handler cannot be taken back, and with no thread behind it, it would swallow its signal.
        if listener.is_ok() {
            for signal in heeded_signals() {
                let _ = handle.add_signal(signal);
            }
        }
    }

    /// A signal that the caller has set to be ignored must stay so. `nohup` does that to a
    /// hang-up, and a script's `&` to Ctrl-C.
    fn heeded_signals() -> Vec<i32> {
        let Some(ignored) = ignored_signals() else {
            // Without knowing, take only the usual two, so that `nohup` still works.
            return vec![SIGINT, SIGTERM];
        };
        let mut signals = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM];
        signals.retain(|signal| ignored & (1 << (signal - 1)) == 0);
        signals
    }

    /// Returns a bit for each signal, from 1 up. Only Linux tells this to a safe program.
    fn ignored_signals() -> Option<u64> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let mask = status
            .lines()
            .find_map(|line| line.strip_prefix("SigIgn:"))?;
        u64::from_str_radix(mask.trim(), 16).ok()
    }
}

#[cfg(windows)]
mod windows {
    /// Shells know by this status that Ctrl-C ended a program.
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();

    pub(super) fn listen() {
        let _ = ctrlc::set_handler(|| {
            super::on_interrupt(|| std::process::exit(STATUS_CONTROL_C_EXIT));
        });
    }
}
