use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;

use noughts::training::{Trainee, Tuning};
use noughts::{Cell, Limits, Rules};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::record::Record;
use crate::{openings, weights};

/// The boards, and each one's share of the games.
const BOARDS: [(&str, u32); 6] =
    [("15x15k5", 80), ("20x20k5", 4), ("9x9k5", 5), ("5x5k4", 3), ("4x9k4", 3), ("3x3k3", 1)];
/// A search meets far worse moves than a game does, and must learn to judge them too.
const SLIPS: f64 = 0.04;
/// A game that lasts this long is as good as drawn.
const LONGEST: usize = 110;

/// Print games of the engine against itself
#[derive(clap::Args)]
pub struct Args {
    weights: PathBuf,
    #[arg(long)]
    games: u64,
    /// For each move
    #[arg(long)]
    nodes: u64,
    #[arg(long)]
    seed: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let network = weights::network(&args.weights)?;
    (0..args.games).into_par_iter().try_for_each_init(HashMap::new, |engines, number| {
        let mut chance = ChaCha8Rng::seed_from_u64(args.seed << 32 | number);
        let rules: Rules =
            BOARDS.choose_weighted(&mut chance, |it| it.1).expect("there are boards").0.parse()?;
        let new = || Trainee::new(rules, Some(network.clone()), Tuning::default());
        let record = play(rules, engines.entry(rules).or_insert_with(new), args.nodes, &mut chance);
        Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&record)?)?)
    })
}

fn play(rules: Rules, engine: &mut Trainee, nodes: u64, chance: &mut ChaCha8Rng) -> Record {
    engine.forget();
    let mut game = openings::balanced(rules, engine, nodes / 8, 300, chance);
    let mut searches = vec![None; game.moves().len()];
    while game.moves().len() < LONGEST
        && let Some((best, score, _)) =
            engine.search(game.position(), Limits::default().nodes(nodes))
    {
        searches.push(Some((best.to_string(), score)));
        let is_near =
            |it: &Cell| it.row().abs_diff(best.row()).max(it.col().abs_diff(best.col())) <= 2;
        let slip = chance
            .random_bool(SLIPS)
            .then(|| game.position().legal_moves().filter(is_near).choose(chance));
        game.play(slip.flatten().unwrap_or(best)).expect("it is legal");
    }
    Record { game: game.to_string(), searches }
}
