//! Ctrl-C, and the signals that ask a program to end.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::exit::Exit;

/// Leaves at once, with the shell's prompt on a line of its own.
pub fn leave_politely() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        let _ = writeln!(io::stdout(), "\nGoodbye.");
        std::process::exit(Exit::Interrupted as i32);
    })?)
}

static HAPPENED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static WAITING: AtomicBool = AtomicBool::new(false);

/// Lets the program wind up by itself, which it must look out for.
pub fn take_note() -> anyhow::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGQUIT, HAPPENED.clone())?;
    Ok(ctrlc::set_handler(|| {
        pretend();
        if WAITING.load(Ordering::Relaxed) {
            std::process::exit(Exit::Interrupted as i32);
        }
    })?)
}

/// The same items. While waiting for one nothing can look out, so a signal ends the program.
pub fn while_waiting<T>(mut items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        WAITING.store(true, Ordering::Relaxed);
        let item = items.next();
        WAITING.store(false, Ordering::Relaxed);
        item
    })
}

/// Winds the program up as Ctrl-C would.
pub fn pretend() {
    HAPPENED.store(true, Ordering::Relaxed);
}

pub fn happened() -> bool {
    HAPPENED.load(Ordering::Relaxed)
}
