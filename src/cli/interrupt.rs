//! Ctrl-C: end the process at once, but between two writes, and with no draft file left behind.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use crate::batch::lock;

/// How long a write may take to finish. One that is stuck on a full pipe is not waited for.
const GRACE: Duration = Duration::from_millis(300);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WRITING: Mutex<()> = Mutex::new(());
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

pub(crate) fn install() {
    // This fails only where no handler can be set, and there the default still ends the process.
    let _ = ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Ordering::SeqCst);
        let start = Instant::now();
        while WRITING.try_lock().is_err() && start.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        if let Some(draft) = lock(&DRAFT).take() {
            let _ = fs::remove_file(draft);
        }
        process::exit(130);
    });
}

/// Holds off Ctrl-C while the guard lives. After Ctrl-C it never returns.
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

/// Has Ctrl-C delete the file at `path`.
pub(crate) fn remove_on_interrupt(path: PathBuf) {
    *lock(&DRAFT) = Some(path);
}
