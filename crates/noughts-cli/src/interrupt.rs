//! Ctrl-C, and the signals that ask a program to end.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::exit::Exit;

/// Leaves at once, with the shell's prompt on a line of its own.
pub fn leave_politely() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        let _ = writeln!(io::stdout(), "\nGoodbye.");
        std::process::exit(Exit::Interrupted as i32);
    })?)
}

static HAPPENED: AtomicBool = AtomicBool::new(false);

/// Lets the program wind up by itself. A second signal ends it at once.
pub fn take_note() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        if HAPPENED.swap(true, Ordering::Relaxed) {
            std::process::exit(Exit::Interrupted as i32);
        }
    })?)
}

/// Winds the program up as Ctrl-C would.
pub fn pretend() {
    HAPPENED.store(true, Ordering::Relaxed);
}

pub fn happened() -> bool {
    HAPPENED.load(Ordering::Relaxed)
}
