use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{OsStringValueParser, TypedValueParser};
use noughts::classic::{Console, Dialogue, Terminal};
use noughts::{Game, Level, Mark, Swap2};
use noughts_host::files::saved::{Form, SaveFile};

use crate::exit::Exit;
use crate::input::{self, ReadArgs, Wanted};
use crate::item::Origin;
use crate::options::{LookArgs, ThinkArgs, with_cure};
use crate::setup::Setup;
use crate::{interrupt, output, shield, tui};

/// Play a game (the default command)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  noughts play --level expert --as o
  noughts play --strength 4 --size 15
  noughts play --strength 4 --rule exact --swap2
  noughts play --two-player --size 15 -k 5 --save game.txt
  noughts play --from XO./.X./... --as o
  noughts play --two-player --resume game.txt")]
pub struct Args {
    /// How well the computer plays: easy, hard or expert
    #[arg(long, conflicts_with = "two_player")]
    level: Option<Level>,
    /// Your side, x or o [default: x]
    #[arg(long = "as", value_name = "SIDE", conflicts_with = "two_player")]
    side: Option<Mark>,
    /// Play against another person
    #[arg(long, conflicts_with = "strength")]
    two_player: bool,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    look: LookArgs,
    /// Begin with swap2, on 15x15 by default. With --as x, you put down the first three marks
    #[arg(long, conflicts_with_all = ["from", "resume", "first", "to_move"])]
    swap2: bool,
    /// Ask and answer line by line, as a screen reader needs
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    thinking: ThinkArgs,
    /// Write the game to this file after each move; as SGF or psq if its name ends so
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Start from this board or game, or from the one in this file
    #[arg(long, value_name = "BOARD|GAME|FILE", allow_hyphen_values = true, value_parser = OsStringValueParser::new().map(shield::unshield))]
    from: Option<OsString>,
    /// Carry on a saved game, and keep saving it
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    resume: Option<PathBuf>,
}

pub fn run(mut args: Args) -> anyhow::Result<Exit> {
    args.reading.rules = args.reading.rules.for_swap2(args.swap2);
    let look = args.look.with_rows(&mut args.reading.rows);
    let game = first_game(&args)?;
    let swap2 = args.swap2.then(|| Swap2::new(game.rules())).transpose();
    let setup = Setup {
        game,
        swap2: swap2.map_err(|error| with_cure(error.into()))?,
        level: args.thinking.level(args.level)?,
        person: (!args.two_player).then(|| args.side.unwrap_or(Mark::X)),
        seed: args.thinking.seed(),
        effort: args.thinking.effort(),
        look,
    };
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let is_full_screen =
        !args.plain && !is_dumb && io::stdin().is_terminal() && io::stdout().is_terminal();
    if is_full_screen {
        interrupt::take_note()?
    } else {
        interrupt::leave_politely()?
    }
    let save = save_file(&args, &setup.game)?;
    if is_full_screen {
        return tui::run(setup, save);
    }
    let Setup { game, level, person, seed, effort, look, swap2 } = setup;
    let dialogue = Dialogue::new(game, seed).level(level).person(person).effort(effort);
    dialogue.rows(look.rows).swap2(swap2).run(&mut Saving(save))?;
    Ok(Exit::Answered)
}

fn first_game(args: &Args) -> anyhow::Result<Game> {
    let options = args.reading.options(Wanted::Games)?;
    let (origin, failure) = match (&args.resume, &args.from) {
        (Some(path), _) => {
            (Origin::File(path.clone().leak()), format!("cannot resume {}", path.display()))
        }
        (_, Some(start)) => (Origin::of(1, start, &options), "cannot start from that".into()),
        (None, None) => (args.reading.empty_board()?, "cannot start".into()),
    };
    input::one_game(origin, options).context(failure)
}

/// A resumed game is saved where it was, unless that is a file of some other kind.
fn save_file(args: &Args, game: &Game) -> anyhow::Result<Option<SaveFile>> {
    let (path, form) = match (&args.save, &args.resume) {
        (Some(path), _) => (path, Form::named_by(path)),
        (None, Some(path)) => {
            let Some(form) = Form::of_saved_game(path) else {
                let path = path.display();
                output::remark(format_args!(
                    "note: {path} is not one of our saved games, so it is left alone. To save, add --save FILE"
                ));
                return Ok(None);
            };
            (path, form)
        }
        (None, None) => return Ok(None),
    };
    form.text_of(game, args.reading.rows)?;
    SaveFile::claim(path, form, args.reading.rows).map(Some)
}

struct Saving(Option<SaveFile>);

impl Console for Saving {
    type Error = anyhow::Error;

    fn say(&mut self, text: &str) -> anyhow::Result<()> {
        Ok(Terminal.say(text)?)
    }

    fn ask(&mut self, prompt: &str) -> anyhow::Result<Option<String>> {
        Ok(Terminal.ask(prompt)?)
    }

    fn record(&mut self, game: &Game) -> anyhow::Result<()> {
        let saved = self.0.as_ref().map_or(Ok(()), |file| file.write(game));
        saved.map_err(|error| anyhow::anyhow!("{error:#}. The game so far is {game}"))
    }
}
