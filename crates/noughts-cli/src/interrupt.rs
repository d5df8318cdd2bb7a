//! Ctrl-C, and the signals that ask a program to end.

use std::io::{self, Write};

use crate::exit::Exit;

/// Leaves at once, with the shell's prompt on a line of its own.
pub fn leave_politely() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        let _ = writeln!(io::stdout(), "\nGoodbye.");
        std::process::exit(Exit::Interrupted as i32);
    })?)
}
