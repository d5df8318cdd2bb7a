//! The command line as a whole. Each command declares its own options.

use std::ffi::OsString;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use noughts::{Rules, Size};

use crate::commands::{Command, play};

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

#[derive(clap::Args, Clone, Copy)]
pub struct RulesArgs {
    /// The board's size, each side from 1 to 26; 4 means 4x4
    #[arg(long, value_name = "ROWSxCOLS")]
    pub size: Option<Size>,
    /// How many in a row win [default: the shorter side, kept between 3 and 5]
    #[arg(short, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=26))]
    pub k: Option<usize>,
}

impl RulesArgs {
    pub fn resolve(self) -> anyhow::Result<Rules> {
        Rules::new(self.size.unwrap_or(Size::CLASSIC), self.k)
            .map_err(|error| anyhow::anyhow!("{error}. Give another -k or --size"))
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct ThinkArgs {
    /// Make the computer's choices repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The longest that the expert takes over a move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds, allow_negative_numbers = true)]
    pub think: Duration,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| *seconds >= 0.0);
    let seconds = seconds.ok_or("write a number of seconds that is not negative, such as 0.5")?;
    Duration::try_from_secs_f64(seconds.abs()).map_err(|_| "that is too long: write fewer seconds")
}

pub fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("write a whole number, 1 or more")
}

pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Command, clap::Error> {
    let cli = Cli::try_parse_from(shield_boards(arguments))?;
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

/// No real argument can hold this character.
const SHIELD: &str = "\0";

/// Keeps boards such as `----X----` from being taken for options.
fn shield_boards(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.into_iter().collect();
    let program = Cli::command();
    let Some(command) = arguments.get(1).and_then(|name| program.find_subcommand(name)) else {
        return arguments;
    };
    let takes_value = |word: &OsString| {
        command.get_opts().any(|option| {
            option.get_long().is_some_and(|long| *word == *format!("--{long}"))
                || option.get_short().is_some_and(|short| *word == *format!("-{short}"))
        })
    };
    let reads_boards = command.get_opts().any(|option| option.get_id() == "marks");
    for index in 2..arguments.len() {
        let text = arguments[index].to_string_lossy();
        let has_words =
            text.contains(|c: char| c.is_alphabetic() && !"xob".contains(c.to_ascii_lowercase()));
        let is_board = text.starts_with('-')
            && text.len() > 2
            && (!has_words || text.contains('/') && !text.contains('='));
        if reads_boards && is_board && !takes_value(&arguments[index - 1]) {
            arguments[index] = format!("{SHIELD}{text}").into();
        }
    }
    arguments
}

pub fn unshield(argument: OsString) -> OsString {
    argument
        .to_str()
        .and_then(|text| text.strip_prefix(SHIELD))
        .map_or(argument.clone(), OsString::from)
}
