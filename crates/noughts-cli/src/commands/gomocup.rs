use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use noughts::{Effort, Level, Player, classic};

use crate::exit::Exit;
use crate::gomocup::Brain;
use crate::options::ResourceArgs;

/// Play five in a row for a Gomocup manager, such as Piskvork
#[derive(clap::Args, Default)]
#[command(after_help = "\
A copy of this program named pbrain-noughts does the same with no arguments.

Examples:
  printf 'START 15\\nTURN 7,7\\n' | noughts gomocup
  noughts match 'gomocup:noughts gomocup' gomocup:./pbrain-other")]
pub struct Args {
    /// Make the choices repeatable, where the manager sets max_node and no time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How far it sees, from 1 to 10 [default: 10]
    #[arg(long, value_name = "1-10", value_parser = noughts_host::limits::strength)]
    strength: Option<u8>,
    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (sender, lines) = mpsc::sync_channel(1024);
    let has_ended = Arc::new(AtomicBool::new(false));
    let (told, watched) = (has_ended.clone(), has_ended);
    // `END` must be heard in the middle of a search, which then gives its move at once.
    thread::spawn(move || {
        for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            let line =
                String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_string();
            if line.eq_ignore_ascii_case("END") || sender.send(line).is_err() {
                return told.store(true, Ordering::Relaxed);
            }
        }
    });
    let player = Player::new(Level::Expert, args.seed.unwrap_or_else(classic::random_seed));
    let mut brain = Brain::new(
        player.watch(move |_| {
            if watched.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }),
        Effort { strength: args.strength, ..args.resources.effort() },
    );
    for answer in lines.iter().filter_map(|line| brain.hear(&line)) {
        writeln!(io::stdout(), "{answer}")?;
    }
    Ok(Exit::Answered)
}
