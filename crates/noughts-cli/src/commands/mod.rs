//! One file for each command.

mod check;
mod choose;
mod completions;
pub mod play;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Check(check::Args),
    Move(choose::Args),
    Completions(completions::Args),
}

pub fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Check(args) => check::run(args),
        Command::Move(args) => choose::run(args),
        Command::Completions(args) => completions::run(args),
    }
}
