//! Varied openings, so that players that never vary still play different games.

use std::collections::HashSet;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::players::Reach;
use crate::{Cell, Game, Level, Limits, Outcome, Player, Rules, Solver};

/// How many are drawn before one that is not new, or not fair, will do.
const DRAWS: usize = 30;
/// The greatest estimate for either side.
const FAIR: f64 = 0.3;
/// How far from the centre a move may be, in rows and in columns.
const REACH: usize = 3;

/// A few random moves near the centre. Where it can, it avoids repeats, and openings that a short
/// search finds lopsided, since those say nothing about the players.
pub(super) fn varied(rules: Rules, seed: u64) -> impl Iterator<Item = Game> + Send {
    let (mut chance, mut seen) = (ChaCha8Rng::seed_from_u64(seed), HashSet::new());
    let nodes = 50_000 / rules.size().area() as u64;
    let mut solver =
        Solver::new(Limits::default().timeout(None).nodes(nodes).threads(1).memory(16));
    let mut judge = Player::new(Level::Expert, 0).nodes(2000);
    std::iter::repeat_with(move || {
        let mut best = ((true, true), Game::new(rules));
        for _ in 0..DRAWS {
            let game = random_opening(rules, &mut chance);
            let is_lopsided = if Reach::of(game.position()) == Reach::Within {
                matches!(solver.solve(game.position()).result(), Some(Outcome::Win(_)))
            } else {
                judge.estimates(game.position(), 1).iter().any(|it| it.score().abs() > FAIR)
            };
            let faults = (is_lopsided, seen.contains(&game.position().key()));
            if faults < best.0 {
                best = (faults, game);
            }
            if faults == (false, false) {
                break;
            }
        }
        seen.insert(best.1.position().key());
        best.1
    })
}

fn random_opening(rules: Rules, chance: &mut ChaCha8Rng) -> Game {
    let size = rules.size();
    let is_central = |cell: &Cell| {
        cell.row().abs_diff(size.rows() / 2) <= REACH
            && cell.col().abs_diff(size.cols() / 2) <= REACH
    };
    let lengths = if size.area() > 25 { 2..=4 } else { 0..=(size.area() as u32 / 3).min(4) };
    let mut game = Game::new(rules);
    for _ in 0..chance.random_range(lengths) {
        let position = *game.position();
        let goes_on = |cell: &Cell| position.play(*cell).is_ok_and(|it| it.outcome().is_none());
        if let Some(cell) = position.legal_moves().filter(is_central).filter(goes_on).choose(chance)
        {
            game.play(cell).expect("it is legal");
        }
    }
    game
}
