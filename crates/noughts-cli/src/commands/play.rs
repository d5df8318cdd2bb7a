use noughts::classic::{self, Dialogue, Terminal};
use noughts::{Game, Level, Mark};

use crate::args::RulesArgs;
use crate::exit::Exit;
use crate::interrupt;

/// Play a game (the default command)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  noughts play --level hard --as o
  noughts play --two-player --size 15 -k 5")]
pub struct Args {
    /// How well the computer plays: easy or hard
    #[arg(long, conflicts_with = "two_player")]
    level: Option<Level>,
    /// Your side, x or o; X moves first [default: x]
    #[arg(long = "as", value_name = "SIDE", conflicts_with = "two_player")]
    side: Option<Mark>,
    /// Play against another person
    #[arg(long)]
    two_player: bool,
    #[command(flatten)]
    rules: RulesArgs,
    /// Make the computer's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let game = Game::new(args.rules.resolve()?);
    let person = (!args.two_player).then(|| args.side.unwrap_or(Mark::X));
    interrupt::leave_politely()?;
    Dialogue::new(game, args.seed.unwrap_or_else(classic::random_seed))
        .level(args.level)
        .person(person)
        .run(&mut Terminal)?;
    Ok(Exit::Answered)
}
