//! Random openings, anywhere on the board.

use noughts::training::Trainee;
use noughts::{Cell, Game, Limits, Rules};
use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

/// A few moves near each other that the engine scores within `margin`, if such can soon be found.
pub fn balanced(
    rules: Rules,
    judge: &mut Trainee,
    nodes: u64,
    margin: i32,
    chance: &mut ChaCha8Rng,
) -> Game {
    let mut game = Game::new(rules);
    for _ in 0..30 {
        game = random(rules, chance);
        let found = judge.search(game.position(), Limits::default().nodes(nodes).threads(1));
        if found.is_some_and(|(_, score, _)| score.abs() <= margin) {
            break;
        }
    }
    game
}

/// Longer lines need more of a start, or nearly every game is a quiet draw.
fn most_marks(rules: Rules) -> usize {
    (rules.size().area() / 8).clamp(1, if rules.k() > 5 { 16 } else { 7 })
}

fn random(rules: Rules, chance: &mut ChaCha8Rng) -> Game {
    let mut game = Game::new(rules);
    let centre = rules.size().cells().choose(chance).expect("a board has cells");
    let reach = chance.random_range(2..=4);
    let is_near = |it: &Cell| it.distance(centre) <= reach;
    for _ in 0..chance.random_range(1..=most_marks(rules)) {
        let cell = game.position().legal_moves().filter(is_near).choose(chance);
        cell.into_iter().for_each(|cell| game.play(cell).expect("it is legal"));
    }
    game
}
