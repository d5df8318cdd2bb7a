use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::{Context, bail, ensure};
use clap::builder::{OsStringValueParser, TypedValueParser};
use noughts::{Reader, Variations};

use crate::exit::Exit;
use crate::input::{ReadArgs, Wanted};
use crate::item::{Item, Origin};
use crate::options::{LookArgs, ResourceArgs};
use crate::{advice, interrupt, output, shield, tui};

/// Think about a position on an analysis board, with variations and the engine's best lines
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  noughts study --size 15 --stones
  noughts study '15x15k5 renju h8 i9 j10'
  noughts study games.sgf")]
pub struct Args {
    /// A board, a game, a link, or a file of games to choose from [default: an empty board]
    #[arg(value_name = "BOARD|GAME|FILE", value_hint = clap::ValueHint::FilePath,
          value_parser = OsStringValueParser::new().map(shield::unshield))]
    start: Option<OsString>,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<Exit> {
    let look = args.look.with_rows(&mut args.reading.rows);
    let games = games(&args).context("cannot study that")?;
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "an analysis board needs a terminal. For text, use noughts analyze"
    );
    interrupt::take_note()?;
    tui::study(games, look, args.resources.effort())
}

/// At least one. Any that cannot be read is named.
fn games(args: &Args) -> anyhow::Result<Vec<Variations>> {
    let mut options = args.reading.options(Wanted::Games)?;
    options.is_for_study = true;
    let given = args.start.as_ref().map(|it| Origin::of(1, it, &options));
    let origin = given.map_or_else(|| args.reading.empty_board(), Ok)?;
    let mut reader = Reader::new(origin.open()?, options);
    let (mut games, mut faults) = (Vec::new(), Vec::new());
    for item in reader.by_ref().map(|entry| Item { entry, origin }) {
        match item.entry.variations() {
            Ok(tree) => games.push(tree),
            Err(error) => faults.push(format!("{}: {}", item.source(), item.reason(error))),
        }
    }
    reader.take_notes().iter().for_each(advice::note);
    if games.is_empty() {
        bail!(faults.swap_remove(0));
    }
    faults.iter().for_each(output::complain);
    Ok(games)
}
