//! The command line as a whole. Each command declares its own options.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::commands::{Command, gomocup, play};
use crate::shield::shield_boards;

/// Play, referee and solve noughts and crosses, on any board with k in a row.
#[derive(Parser)]
#[command(name = "noughts", bin_name = "noughts", version, args_conflicts_with_subcommands = true)]
#[command(
    max_term_width = 100,
    after_help = "\
Examples:
  noughts                          Play a game
  noughts check XO./.X./O.X        Say who has won
  noughts move X../.O./..X         Ask for a move, and why
  noughts solve 7x7k5              Prove the result of five in a row on 7x7
  noughts analyze X../.../...      Show where every move leads
  noughts review a1 b2 c3 c1       Find the move that lost
  noughts study --size 15          Open an analysis board
  noughts audit 'run:./bot'        Find a game that beats your own player
  noughts grade tictactoe.py       Test a student's solution on every position

A cell is a column letter and a row number: a1 is top left.
A board is its rows from the top, joined by /. A game is its rules and moves: 3x3k3 b2 a1 c3."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Command, clap::Error> {
    let arguments: Vec<_> = arguments.into_iter().collect();
    // Piskvork knows an engine by this prefix, and passes no arguments.
    if let [program] = &arguments[..]
        && let Some(name) = Path::new(program).file_name()
        && name.to_string_lossy().to_lowercase().starts_with("pbrain-")
    {
        return Ok(Command::Gomocup(gomocup::Args::default()));
    }
    let cli = Cli::try_parse_from(shield_boards(arguments, &Cli::command()))?;
    Ok(cli.command.unwrap_or(Command::Play(cli.play)))
}

/// A command's help, as the error for calling it with nothing to do.
pub fn usage_of(name: &str) -> clap::Error {
    let mut program = Cli::command();
    program.build();
    let help =
        program.find_subcommand_mut(name).map(clap::Command::render_help).unwrap_or_default();
    clap::Error::raw(ErrorKind::MissingRequiredArgument, format!("nothing to read\n\n{help}"))
}
