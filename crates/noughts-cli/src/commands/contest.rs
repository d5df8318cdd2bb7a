use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use noughts::faces::arena::{Matched, Played, Rated};
use noughts::{Match, Outcome, PlayedGame, Standing, classic, letter_of};
use noughts_host::entrant::{self, Entrant, Lineup};
use noughts_host::files::scoresheet::{self, Scoresheet};
use noughts_host::limits::positive;

use crate::arena::{self, ConditionArgs, PLAYERS};
use crate::exit::Exit;
use crate::options::{RulesArgs, with_cure};
use crate::{advice, interrupt, output, style};

const EXAMPLES: &str = "\
Examples:
  noughts match 'run:python3 bot.py' hard --games 1000
  noughts match easy hard expert:strength=2 expert:strength=4 --size 6 -k 4
  noughts match expert:nodes=8000 expert:nodes=2000 --size 15 --sprt
  noughts match expert gomocup:./pbrain-other --openings openings.txt --save games.txt";

/// Play two or more players against each other, and rate them
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYERS}\n\n{EXAMPLES}"))]
pub struct Args {
    /// The player whose results are given
    a: Entrant,
    /// Its opponent
    b: Entrant,
    /// More players. Every two then have a match, and all get a rating
    #[arg(conflicts_with = "sprt")]
    others: Vec<Entrant>,
    #[command(flatten)]
    rules: RulesArgs,
    /// How many games for each two players; each opening is played from both sides [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = positive)]
    games: Option<usize>,
    /// Play on from the games or boards in this file [default: varied openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Begin each game with swap2, on 15x15 by default
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
    /// Stop once it is clear which of two Elo differences is nearer the truth [default: 0,20; for a
    /// negative one, write --sprt=-10,0]
    #[arg(long, value_name = "LOW,HIGH", num_args = 0..=1, default_missing_value = "0,20", value_parser = hypotheses)]
    sprt: Option<(f64, f64)>,
    /// Make the openings and the levels' choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<usize>,
    /// Write the games to this file, one a line; as SGF if its name ends so
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print a JSON object for each game, and last one for the match
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conditions: ConditionArgs,
}

fn hypotheses(text: &str) -> Result<(f64, f64), &'static str> {
    let elo = |text: &str| text.trim().parse().unwrap_or(f64::NAN);
    let (low, high) = text.split_once(',').unwrap_or_default();
    entrant::hypotheses(elo(low), elo(high))
}

impl Args {
    fn players(&self) -> Vec<&Entrant> {
        [&self.a, &self.b].into_iter().chain(&self.others).collect()
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let contest = plan(&args)?;
    let conditions = args.conditions.conditions()?;
    let mut sheet = args
        .save
        .as_deref()
        .map(|path| Scoresheet::create(path, args.openings.as_deref()))
        .transpose()?;
    let players = args.players();
    let matches = players.len() * (players.len() - 1) / 2;
    let (mut progress, mut failure) = (Progress::new(matches * contest.most_games()), Ok(()));
    let watcher = |played: &PlayedGame, standing: &Standing| {
        progress.show(played, standing);
        failure = sheet.as_mut().map_or(Ok(()), |sheet| sheet.add(played));
        if args.json && failure.is_ok() {
            failure = progress.bar.suspend(|| print_json(&Played::new(played)));
        }
        if failure.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let seat = |place: usize| players[place].seat(&conditions);
    let names = Vec::from_iter(players.iter().map(|it| style::harmless(&it.to_string())));
    let (json, text) = if let [a, b] = &names[..] {
        let standing = contest.play_watched(|| seat(0), || seat(1), watcher);
        (serde_json::to_string(&Matched::new(&standing)), format!("A: {a}\nB: {b}\n\n{standing}"))
    } else {
        let ratings = contest.round_robin(&names, seat, watcher);
        (serde_json::to_string(&Rated::new(&ratings)), ratings.to_string())
    };
    progress.bar.finish_and_clear();
    failure.and(conditions.halt.check())?;
    write!(io::stdout(), "{}", if args.json { json? + "\n" } else { text })?;
    Ok(if interrupt::happened() { Exit::Interrupted } else { Exit::Answered })
}

fn plan(args: &Args) -> anyhow::Result<Match> {
    let lineup = Lineup::new(args.players(), args.rules.named().for_swap2(args.swap2));
    let read = |path| scoresheet::openings(path, lineup.rules, advice::flag);
    let (openings, notes) = args.openings.as_deref().map(read).transpose()?.unwrap_or_default();
    notes.iter().for_each(advice::note);
    let contest = lineup.plan(openings, args.sprt).map_err(with_cure)?;
    let contest =
        if args.swap2 { contest.swap2().map_err(|it| with_cure(it.into()))? } else { contest };
    let seed = args.seed.unwrap_or_else(classic::random_seed);
    Ok(contest.games(args.games).seed(seed).threads(args.threads))
}

fn print_json(fields: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(fields)?)?)
}

/// A bar on a terminal, and elsewhere a line now and then.
struct Progress {
    bar: ProgressBar,
    last_line: Instant,
    causes: HashSet<String>,
}

impl Progress {
    const MOST_CAUSES: usize = 5;

    fn new(games: usize) -> Progress {
        let bar = arena::progress_bar(Some(games), "{bar:24} {pos}/{len} games  {msg}");
        Progress { bar, last_line: Instant::now(), causes: HashSet::new() }
    }

    fn show(&mut self, played: &PlayedGame, standing: &Standing) {
        self.bar.inc(1);
        let (games, [a, b]) = (self.bar.position(), played.players().map(letter_of));
        if let Some(forfeit) = played.forfeit()
            && self.causes.len() < Progress::MOST_CAUSES
            && self.causes.insert(forfeit.reason().into())
        {
            let loser = if played.result() == Outcome::Win(played.side_of_a()) { &b } else { &a };
            self.bar.suspend(|| {
                output::remark(format_args!("{loser} forfeits game {games}: {forfeit}."))
            });
        }
        let tally = format!(
            "{a} won {}, drew {} and lost {} against {b}",
            standing.wins(),
            standing.draws(),
            standing.losses()
        );
        if self.bar.is_hidden() && self.last_line.elapsed() > Duration::from_secs(10) {
            self.last_line = Instant::now();
            output::remark(format_args!("After {games} games, {tally}."));
        }
        self.bar.set_message(tally);
    }
}
