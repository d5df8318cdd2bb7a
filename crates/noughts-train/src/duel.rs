use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Context;
use noughts::training::{Network, Trainee, Tuning};
use noughts::{Agent, Cell, Limits, Match, NoMove, Position, Rules};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{openings, weights};

/// Play one version of the engine against another, from balanced openings
#[derive(clap::Args)]
pub struct Args {
    /// What differs from the built-in engine, such as weights=new.bin,futility=80; or - for nothing
    #[arg(value_parser = version)]
    a: Version,
    #[arg(value_parser = version)]
    b: Version,
    #[arg(long, default_value = "15x15k5")]
    rules: Rules,
    #[arg(long, default_value_t = 400)]
    games: usize,
    /// For each move
    #[arg(long, default_value_t = 10)]
    milliseconds: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Clone)]
struct Version {
    network: Option<Arc<Network>>,
    tuning: Tuning,
}

fn version(text: &str) -> anyhow::Result<Version> {
    let (mut network, mut tuning) = (None, serde_json::to_value(Tuning::default())?);
    for setting in text.split(',').filter(|&it| it != "-") {
        match setting.split_once('=').context("write NAME=VALUE")? {
            ("weights", path) => network = Some(weights::network(Path::new(path))?),
            (name, value) => tuning[name] = value.parse::<i32>()?.into(),
        }
    }
    Ok(Version { network, tuning: serde_json::from_value(tuning)? })
}

struct Duellist<'a> {
    engine: Trainee,
    limits: Limits,
    /// Its nodes, and the microseconds that they took.
    work: &'a [AtomicU64; 2],
}

impl Agent for Duellist<'_> {
    fn play(&mut self, position: &Position) -> Result<Cell, NoMove> {
        let start = Instant::now();
        let (cell, _, nodes) = self.engine.search(position, self.limits).ok_or(NoMove::Stop)?;
        self.work[0].fetch_add(nodes, Relaxed);
        self.work[1].fetch_add(start.elapsed().as_micros() as u64, Relaxed);
        Ok(cell)
    }

    fn start(&mut self, _: u64) {
        self.engine.forget();
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let engine = |it: &Version| Trainee::new(args.rules, it.network.clone(), it.tuning);
    let (mut judge, mut chance) = (engine(&args.b), ChaCha8Rng::seed_from_u64(args.seed));
    let openings = (0..args.games.div_ceil(2))
        .map(|_| openings::balanced(args.rules, &mut judge, 2000, 120, &mut chance));
    let contest = Match::new(args.rules).games(args.games).openings(openings);
    let limits = Limits::default().timeout(Duration::from_millis(args.milliseconds));
    let work: [[AtomicU64; 2]; 2] = Default::default();
    let a = || Duellist { engine: engine(&args.a), limits, work: &work[0] };
    let b = || Duellist { engine: engine(&args.b), limits, work: &work[1] };
    print!("{}", contest.play(a, b));
    let [a, b] = work.map(|[nodes, time]| nodes.into_inner() as f64 / time.into_inner() as f64);
    println!("Million nodes a second: A {a:.2}, B {b:.2}.");
    Ok(())
}
