//! Ctrl-C and other signals: end the process at once, but between two writes, and with no draft
//! file left behind.
//!
//! At first the signal's handler ends the process itself. A handler can neither wait for a write
//! nor remove a file, so [`watch`] hands the signals to a thread once either may be needed.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, io, process, thread};

#[cfg(unix)]
use signal_hook::consts::signal::*;

use crate::report::batch::lock;

/// How long a write may take to finish. One that is stuck on a full pipe is not waited for.
const GRACE: Duration = Duration::from_millis(300);

const EXIT_CODE_OF_CTRL_C: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WRITING: Mutex<()> = Mutex::new(());
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static IS_INSTALLED: AtomicBool = AtomicBool::new(false);

#[cfg(unix)]
static IS_UNWATCHED: AtomicBool = AtomicBool::new(true);

/// Has a signal end the process.
pub(crate) fn install() -> io::Result<()> {
    if IS_INSTALLED.swap(true, Ordering::SeqCst) { Ok(()) } else { set_handlers() }
}

/// On the thread that writes, a handler runs only between two system calls, or during one that is
/// stuck.
#[cfg(unix)]
fn set_handlers() -> io::Result<()> {
    use signal_hook::flag::{register_conditional_default, register_conditional_shutdown};

    for signal in caught_signals() {
        match signal {
            SIGINT => register_conditional_shutdown(signal, EXIT_CODE_OF_CTRL_C, &IS_UNWATCHED),
            _ => register_conditional_default(signal, &IS_UNWATCHED),
        }?;
    }
    Ok(())
}

/// Starts the thread that waits for a write and removes the draft, unless it runs already.
#[cfg(unix)]
pub(crate) fn watch() -> io::Result<()> {
    if !IS_UNWATCHED.load(Ordering::SeqCst) {
        return Ok(());
    }
    let mut signals = signal_hook::iterator::Signals::new(caught_signals())?;
    thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        clean_up();
        if signal != SIGINT {
            // The parent sees which signal ended the process, just as without a handler.
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        process::exit(EXIT_CODE_OF_CTRL_C);
    })?;
    IS_UNWATCHED.store(false, Ordering::SeqCst);
    Ok(())
}

#[cfg(unix)]
fn caught_signals() -> impl Iterator<Item = i32> {
    // A handler would undo `nohup`. Where that cannot be seen, a hang-up is left as it is.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];
    fatal.into_iter().filter(move |signal| ignored >> (signal - 1) & 1 == 0)
}

/// A bit for each signal that the process ignores, from signal 1 up. Only Linux lists them.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

#[cfg(not(unix))]
fn set_handlers() -> io::Result<()> {
    let handler = || {
        clean_up();
        process::exit(EXIT_CODE_OF_CTRL_C);
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// The handler has a thread of its own from the start.
#[cfg(not(unix))]
pub(crate) fn watch() -> io::Result<()> {
    Ok(())
}

fn clean_up() {
    INTERRUPTED.store(true, Ordering::SeqCst);
    let start = Instant::now();
    while WRITING.try_lock().is_err() && start.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
    for draft in lock(&DRAFTS).drain(..) {
        let _ = fs::remove_file(draft);
    }
}

/// Holds off a signal while the guard lives, for up to [`GRACE`]. After one it never returns.
pub(crate) fn hold_off() -> MutexGuard<'static, ()> {
    let guard = lock(&WRITING);
    if !INTERRUPTED.load(Ordering::SeqCst) {
        return guard;
    }
    drop(guard);
    loop {
        thread::park();
    }
}

/// Holds off a signal for as long as it takes, while the draft is put in its place.
pub(crate) fn hold_off_to_the_end() -> impl Sized {
    (hold_off(), lock(&DRAFTS))
}

/// Has a signal delete the file at `path`.
pub(crate) fn remove_on_interrupt(path: PathBuf) {
    let mut drafts = lock(&DRAFTS);
    drafts.retain(|draft| draft.exists());
    drafts.push(path);
}
