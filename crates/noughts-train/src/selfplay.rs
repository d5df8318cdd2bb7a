//! Games of the engine against itself.

use std::collections::HashMap;

use noughts::training::{Trainee, Tuning};
use noughts::{Cell, Limits, Position, Rules};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::lesson::Record;
use crate::openings;
use crate::parameters::Networks;

/// The boards, and each one's share of the games. Those on small boards are soon over.
const BOARDS: [(&str, u32); 12] = [
    ("15x15k5", 120),
    ("20x20k5", 6),
    ("11x11k5", 4),
    ("9x9k5", 6),
    ("15x15k5 exact", 18),
    ("15x15k5 renju", 36),
    ("3x3k3", 4),
    ("4x4k4", 1),
    ("5x5k4", 4),
    ("6x6k4", 4),
    ("4x9k4", 4),
    ("9x9k4", 2),
];
/// A search meets far worse moves than a game does, and must learn to judge them too. So this share of
/// the moves are drawn from the policy, flattened by this temperature.
const SLIPS: f64 = 0.07;
const SLIP_TEMPERATURE: f32 = 1.8;
/// A game that lasts this long is as good as drawn.
const LONGEST: usize = 130;
/// An opening may favour a side by this score, judged with this part of a move's nodes.
const OPENING_MARGIN: i32 = 300;
const NODES_FOR_OPENING: u64 = 8;

/// Each game follows from the seed and its own number, whichever thread plays it.
pub fn games(networks: &Networks, count: u32, nodes: u64, seed: u32) -> Vec<Record> {
    let game = |engines: &mut HashMap<Rules, Trainee>, number: u32| {
        let mut chance = ChaCha8Rng::seed_from_u64(u64::from(seed) << 32 | u64::from(number));
        let (board, _) = BOARDS.choose_weighted(&mut chance, |it| it.1).expect("there are boards");
        let rules: Rules = board.parse().expect("the boards are well written");
        // So short a search gains little from corrections.
        let tuning = Tuning { corrects: false, ..Tuning::default() };
        let new = || Trainee::new(rules, Some(networks.of(rules)), tuning);
        play(rules, engines.entry(rules).or_insert_with(new), nodes, &mut chance)
    };
    (0..count).into_par_iter().map_init(HashMap::new, game).collect()
}

fn play(rules: Rules, engine: &mut Trainee, nodes: u64, chance: &mut ChaCha8Rng) -> Record {
    engine.forget();
    let mut game =
        openings::balanced(rules, engine, nodes / NODES_FOR_OPENING, OPENING_MARGIN, chance);
    let (mut searches, limits) =
        (vec![None; game.moves().len()], Limits::default().nodes(nodes).timeout(None).threads(1));
    while game.moves().len() < LONGEST
        && let Some((best, score, _)) = engine.search(game.position(), limits)
    {
        searches.push(Some((best.to_string(), score)));
        let slip = chance.random_bool(SLIPS).then(|| slip(game.position(), engine, chance));
        game.play(slip.flatten().unwrap_or(best)).expect("it is legal");
    }
    Record { game: game.to_string(), searches }
}

fn slip(position: &Position, engine: &mut Trainee, chance: &mut ChaCha8Rng) -> Option<Cell> {
    let (_, moves) = engine.glance(position);
    let drawn = moves.choose_weighted(chance, |(_, appeal)| (appeal / SLIP_TEMPERATURE).exp());
    drawn.ok().map(|&(cell, _)| cell)
}
