//! One version of the engine against another.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Context;
use noughts::training::{Family, Network, Trainee, Tuning};
use noughts::{Agent, Cell, Limits, Match, NoMove, Position, Rules, Standing};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{files, openings};

/// An opening may favour a side by this score, judged with so many nodes.
const OPENING_MARGIN: i32 = 120;
const NODES_FOR_OPENING: u64 = 500;
/// Self-play's openings come from the stream 0.
const OPENING_STREAM: u64 = 1;

/// Play one version of the engine against another, from balanced openings
#[derive(clap::Args)]
pub struct Args {
    /// What differs from the built-in engine, such as weights=FOLDER,futility=80; or - for nothing
    a: String,
    b: String,
    #[arg(long, default_value = "15x15k5")]
    rules: Rules,
    #[arg(long, default_value_t = 400)]
    games: usize,
    /// For each move
    #[arg(long, default_value_t = 10)]
    milliseconds: u64,
    /// Stop once it is clear whether A is nearer this many Elo better than B, or level
    #[arg(long, value_name = "ELO")]
    sprt: Option<f64>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub struct Version {
    /// `None` for the one that is built in.
    pub network: Option<Arc<Network>>,
    pub tuning: Tuning,
}

impl Version {
    fn parse(text: &str, rules: Rules) -> anyhow::Result<Version> {
        let (mut network, mut tuning) = (None, serde_json::to_value(Tuning::default())?);
        for setting in text.split(',').filter(|&it| it != "-") {
            match setting.split_once('=').context("write NAME=VALUE")? {
                ("weights", folder) => {
                    network = Some(files::read_network(Path::new(folder), Family::of(rules))?);
                }
                (name, value) => tuning[name] = value.parse()?,
            }
        }
        Ok(Version { network, tuning: serde_json::from_value(tuning)? })
    }

    fn engine(&self, rules: Rules) -> Trainee {
        Trainee::new(rules, self.network.clone(), self.tuning)
    }
}

#[derive(Default)]
struct Work {
    nodes: AtomicU64,
    microseconds: AtomicU64,
}

struct Duellist<'a> {
    engine: Trainee,
    limits: Limits,
    work: &'a Work,
}

impl Agent for Duellist<'_> {
    fn play(&mut self, position: &Position) -> Result<Cell, NoMove> {
        let start = Instant::now();
        let (cell, _, nodes) = self.engine.search(position, self.limits).ok_or(NoMove::Stop)?;
        self.work.nodes.fetch_add(nodes, Relaxed);
        self.work.microseconds.fetch_add(start.elapsed().as_micros() as u64, Relaxed);
        Ok(cell)
    }

    fn start(&mut self, _: u64) {
        self.engine.forget();
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let versions = [Version::parse(&args.a, args.rules)?, Version::parse(&args.b, args.rules)?];
    let mut contest = contest(args.rules, &versions[1], args.games, args.seed);
    if let Some(elo) = args.sprt {
        contest = contest.sprt(0.0, elo);
    }
    let limits = Limits::default().timeout(Duration::from_millis(args.milliseconds));
    let (standing, [a, b]) = play(&contest, args.rules, &versions, limits);
    println!("{standing}Million nodes a second: A {a:.2}, B {b:.2}.");
    Ok(())
}

/// From openings that the judge finds balanced.
pub fn contest(rules: Rules, judge: &Version, games: usize, seed: u64) -> Match {
    let (mut judge, mut chance) = (judge.engine(rules), ChaCha8Rng::seed_from_u64(seed));
    chance.set_stream(OPENING_STREAM);
    let opening =
        |_| openings::balanced(rules, &mut judge, NODES_FOR_OPENING, OPENING_MARGIN, &mut chance);
    Match::new(rules).games(games).openings((0..games.div_ceil(2)).map(opening))
}

/// Also returns each one's millions of nodes a second.
pub fn play(
    contest: &Match,
    rules: Rules,
    versions: &[Version; 2],
    limits: Limits,
) -> (Standing, [f64; 2]) {
    let (work, limits) = (<[Work; 2]>::default(), limits.threads(1));
    let duellist =
        |at: usize| Duellist { engine: versions[at].engine(rules), limits, work: &work[at] };
    let standing = contest.play(|| duellist(0), || duellist(1));
    (standing, work.map(|it| it.nodes.into_inner() as f64 / it.microseconds.into_inner() as f64))
}
