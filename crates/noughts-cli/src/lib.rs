//! The `noughts` program, as a function, so that the Python package can carry it too.

mod advice;
mod arena;
mod args;
mod commands;
mod exit;
mod feed;
mod gomocup;
mod input;
mod interrupt;
mod item;
mod options;
mod output;
mod row;
mod setup;
mod shield;
mod solving;
mod spinner;
mod style;
mod tui;

use std::ffi::OsString;
use std::io;

use clap::CommandFactory;
use exit::Exit;
use input::NothingToRead;

/// Runs the program on these arguments, its own name first, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = args::parse(arguments).map_err(anyhow::Error::from);
    let exit = command.and_then(|command| commands::run(command, args::Cli::command));
    exit.unwrap_or_else(|error| report(&error)) as u8
}

fn report(error: &anyhow::Error) -> Exit {
    if let Some(NothingToRead(command)) = error.downcast_ref() {
        return report(&args::usage_of(command).into());
    }
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // Help goes to a pipe that may be closed, and there is nowhere to say so.
        let _ = usage.print();
        return if usage.use_stderr() { Exit::Usage } else { Exit::Answered };
    }
    if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) {
        return Exit::Answered;
    }
    output::complain(format_args!("{error:#}"));
    Exit::Usage
}
